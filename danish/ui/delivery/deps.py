"""What delivery needs from the rest of the bot, whose features decide how a game looks."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from discord.ext.commands import AutoShardedBot

from danish.engine import Move
from danish.games import Changed, Games, Table
from danish.i18n import Catalog
from danish.storage import Store
from danish.storage.messages import Messages
from danish.storage.write_behind import WriteBehindBuffer
from danish.tasks import Spawn
from danish.ui.core.metrics import Metrics
from danish.ui.core.preferences import PeopleOptions
from danish.ui.core.screen import Button, Notice, Screen

from .traffic import Traffic

log = logging.getLogger(__name__)


class HandOverlay(NamedTuple):
    """What one answer adds to a hand."""

    note: str = ""
    choices: Sequence[Move] = ()  # These are offered in place of all the legal moves.
    hinted: Move | None = None
    picked: int | None = None  # This is the first of two cards to swap.
    missing: Sequence[str] = ()  # Permissions that the bot lacks.
    buttons: Sequence[Button] = ()  # These go under a private game.
    board: bool = False  # The table is not directly above, so the hand shows the position.
    png: bytes | None = None  # This is the picture of it.
    lasting: bool = False  # Redraws keep it until the next move.


class Screens(Protocol):
    async def table(self, news: Changed, png: bytes | None) -> Screen:
        """The public message. Raises StorageError."""

    def picture(self, table: Table, words: Catalog) -> bytes: ...

    async def hand(
        self, news: Changed, user_id: int, words: Catalog, overlay: HandOverlay
    ) -> Screen: ...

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


@dataclass(frozen=True)
class DeliveryDeps:
    bot: AutoShardedBot
    games: Games
    store: Store
    message_ids: WriteBehindBuffer[Messages]
    screens: Screens
    people_options: PeopleOptions
    traffic: Traffic
    metrics: Metrics
    now: Callable[[], float]
    spawn: Spawn
    #: How many interactions are being answered, by channel id and user id.
    being_answered: Counter[tuple[int, int]] = field(default_factory=Counter)

    def picture(self, table: Table, words: Catalog) -> bytes | None:
        """None if the bot is too busy, or the drawing fails.

        It takes about a millisecond, and a thread of its own would cost more than it frees.
        """
        try:
            if self.traffic.spare_a_picture():
                return self.screens.picture(table, words)
            self.metrics.shed("pictures")
        except Exception:
            log.exception("Game %d: the picture failed, so the table is text", table.id)
        return None
