"""How a table is drawn: in full, or for a while without whatever has just failed."""

import logging
import time
from dataclasses import replace
from typing import Literal

from danish.games import Table
from danish.i18n import Catalog, catalog_for
from danish.ui.core.screen import Picture, Screen

from .outbox import DeliveryDeps, Outbox

log = logging.getLogger(__name__)

# Long enough that a table does not flicker between two looks.
PLAINER_FOR = 60
#: The same after the bot has been too busy to draw, which passes sooner than a fault.
TEXT_FOR = 15

Extra = Literal["picture", "emojis", "names"]


class TableRenderer:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._back_at: dict[Extra, float] = {}

    @property
    def pictured(self) -> bool:
        table = self._outbox.table
        return table.setup.pictures and table.phase == "play" and self._has("picture")

    async def draw(self, *, picture: bool) -> Screen:
        """The latest table. Raises StorageError."""
        outbox, news = self._outbox, self._outbox.news
        if not self._has("names"):
            news = replace(news, table=_nameless(news.table))
        png = self._picture(news.table) if picture and self.pictured else None
        screen = await outbox.shared.screens.table(news, png, locked=outbox.saved.locked)
        return screen if self._has("emojis") else screen.plain()

    def drop_picture(self, failed: Screen) -> bool:
        """False if it had none."""
        return any(isinstance(part, Picture) for part in failed.parts) and self._drop("picture")

    def simplify(self, rejected: Screen) -> bool:
        """False if nothing is left to drop. Names go last: AutoMod may object to one."""
        return (
            self.drop_picture(rejected)
            or (rejected.plain() != rejected and self._drop("emojis"))
            or self._drop("names")
        )

    def _has(self, extra: Extra) -> bool:
        return extra not in self._back_at or time.monotonic() >= self._back_at[extra]

    def _drop(self, extra: Extra, seconds: float = PLAINER_FOR) -> bool:
        had = self._has(extra)
        self._back_at[extra] = time.monotonic() + seconds
        return had

    def _picture(self, table: Table) -> bytes | None:
        png = draw_picture(self._outbox.shared, table, catalog_for(table.setup.language))
        if png is None:
            self._drop("picture", TEXT_FOR)
        return png


def draw_picture(shared: DeliveryDeps, table: Table, words: Catalog) -> bytes | None:
    """None if the bot is too busy, or the drawing fails.

    It takes about a millisecond, and a thread of its own would cost more than it frees.
    """
    try:
        if shared.traffic.spare_a_picture():
            return shared.screens.picture(table, words)
        shared.metrics.shed("pictures")
    except Exception:
        log.exception("Game %d: the picture failed, so the table is text", table.id)
    return None


def _nameless(table: Table) -> Table:
    players = (replace(p, name=f"#{seat + 1}") for seat, p in enumerate(table.players))
    return replace(
        table, players=tuple(players), queue=(), missing=(), setup=replace(table.setup, loser="")
    )
