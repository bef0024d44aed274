"""Everything that outlives the process, in one SQLite file."""

from .archive import every_game
from .boards import Board, Measure, Row
from .errors import StorageError, UnusableDatabase
from .files import back_up, inspect_database, require_database
from .finished import FinishedGame, Finisher, RatingChange
from .history import History, Placing, Summary, Viewer
from .profiles import Career, HeadToHead, Profile
from .shards import Shards
from .store import Store

__all__ = [
    "Board",
    "Career",
    "FinishedGame",
    "Finisher",
    "HeadToHead",
    "History",
    "Measure",
    "Placing",
    "Profile",
    "RatingChange",
    "Row",
    "Shards",
    "StorageError",
    "Store",
    "Summary",
    "UnusableDatabase",
    "Viewer",
    "back_up",
    "every_game",
    "inspect_database",
    "require_database",
]
