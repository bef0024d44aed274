"""What delivery asks of the features, which decide how a game looks."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from danish.engine import Move
from danish.games import Changed, Table
from danish.i18n import Catalog
from danish.ui.core.screen import Notice, Screen


class Focus(NamedTuple):
    """What one answer adds to a hand."""

    note: str = ""
    choices: Sequence[Move] = ()  # offered in place of all the legal moves
    hinted: Move | None = None
    picked: int | None = None  # the first of two cards to swap
    missing: Sequence[str] = ()  # the bot's permissions


class Screens(Protocol):
    async def table(self, news: Changed, png: bytes | None, *, locked: bool) -> Screen:
        """The public message. Raises StorageError."""

    def picture(self, table: Table) -> bytes:
        """The table as a PNG. It is called in another thread."""

    def hand(self, news: Changed, user_id: int, words: Catalog, focus: Focus) -> Screen: ...

    def hand_key(self, news: Changed, user_id: int) -> object:
        """A value that changes whenever `hand` would, and is far cheaper to make."""

    def alert(self, news: Changed, people: Sequence[int]) -> Notice: ...
