"""What delivery asks of the features, which decide how a game looks."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from danish.engine import Move
from danish.games import Changed, Table
from danish.i18n import Catalog
from danish.ui.core.screen import Button, Notice, Screen


class HandOverlay(NamedTuple):
    """What one answer adds to a hand."""

    note: str = ""
    choices: Sequence[Move] = ()  # offered in place of all the legal moves
    hinted: Move | None = None
    picked: int | None = None  # the first of two cards to swap
    missing: Sequence[str] = ()  # the bot's permissions
    buttons: Sequence[Button] = ()  # more of them, under a private game
    lasting: bool = False  # kept by redraws until the next move, as a hint is


class Screens(Protocol):
    async def table(self, news: Changed, png: bytes | None, *, locked: bool) -> Screen:
        """The public message. Raises StorageError."""

    def picture(self, table: Table, words: Catalog) -> bytes:
        """The table as a PNG. It is called in another thread."""

    def hand(self, news: Changed, user_id: int, words: Catalog, overlay: HandOverlay) -> Screen: ...

    def hand_key(self, news: Changed, user_id: int) -> object:
        """A value that changes whenever `hand` would, and is far cheaper to make."""

    async def private(
        self,
        news: Changed,
        png: bytes | None,
        words: Catalog,
        overlay: HandOverlay,
        server_id: int | None,
    ) -> Screen:
        """A private game's one message, as seen on this server. Raises StorageError."""

    def alert(self, news: Changed, people: Sequence[int]) -> Notice: ...
