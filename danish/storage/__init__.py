"""Everything that outlives the process, in one SQLite file."""

from .archive import every_game
from .errors import StorageError, UnusableDatabase
from .files import back_up, inspect_database, require_database
from .finished import FinishedGame, Finisher, RatingChange
from .store import Store

__all__ = [
    "FinishedGame",
    "Finisher",
    "RatingChange",
    "StorageError",
    "Store",
    "UnusableDatabase",
    "back_up",
    "every_game",
    "inspect_database",
    "require_database",
]
