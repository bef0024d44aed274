"""Where a feature adds to screens that it does not own. It appends to these when imported."""

from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import NamedTuple

from danish.i18n import Catalog
from danish.storage import FinishedGame

from .context import Context
from .screen import Button


class PersonalData(NamedTuple):
    """Two database jobs, each given a user id."""

    export: Callable[[Connection, int], object]  # JSON, and empty if nothing is kept
    erase: Callable[[Connection, int], None]


#: More buttons under a replay.
REPLAY_BUTTONS: list[Callable[[Context, FinishedGame], list[Button]]] = []
#: More lines in /stats, for a user id and in the given language.
STATS_LINES: list[Callable[[Context, int, Catalog], Awaitable[list[str]]]] = []
#: Run after a game has been voided or restored, or a person erased.
HISTORY_CHANGED: list[Callable[[Context], Awaitable[None]]] = []
#: More for /privacy to export and erase, by its key in the exported file.
PERSONAL_DATA: dict[str, PersonalData] = {}
