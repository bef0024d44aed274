"""Everything that outlives the process, in one SQLite file."""

from .archive import every_game
from .errors import StorageError, UnusableDatabase
from .files import back_up, inspect_database, require_database
from .finished import FinishedGame, Finisher, RatingChange
from .history import Placing, Viewer
from .shards import Shards
from .store import Store

__all__ = [
    "FinishedGame",
    "Finisher",
    "Placing",
    "RatingChange",
    "Shards",
    "StorageError",
    "Store",
    "UnusableDatabase",
    "Viewer",
    "back_up",
    "every_game",
    "inspect_database",
    "require_database",
]
