"""How a table is drawn: in full, or for a while without whatever has just failed."""

import logging
from dataclasses import replace
from functools import partial
from typing import Literal

from danish.games import Table
from danish.i18n import catalog_for
from danish.render import Label, draw_table
from danish.ui.core.names import names_of
from danish.ui.core.reply import now
from danish.ui.core.screen import Picture, Screen
from danish.ui.lobby.lobby_screen import lobby_screen
from danish.ui.play.result_screen import result_screen
from danish.ui.play.table_screen import table_screen

from .channel import Channel

log = logging.getLogger(__name__)

# Long enough that a table does not flicker between two looks.
PLAINER_FOR = 60

Extra = Literal["picture", "emojis", "names"]


class TableRenderer:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._back_at: dict[Extra, float] = {}

    @property
    def pictured(self) -> bool:
        table = self._channel.table
        allowed = "attach_files" not in self._channel.missing and self._has("picture")
        return table.setup.pictures and table.phase == "play" and allowed

    async def draw(self, *, picture: bool) -> Screen:
        """The latest table. Raises StorageError."""
        channel = self._channel
        stage, table, deadline = channel.stage, channel.table, channel.deadline
        words = catalog_for(table.setup.language)
        if not self._has("names"):
            table = _nameless(table)
        if table.ending:
            changes = await stage.rooms.house.store.rating_changes(table.id)
            screen = result_screen(table, changes, stage.emojis, words)
        elif table.phase == "lobby":
            screen = lobby_screen(table, words)
        else:
            png = await self._picture(table) if picture and self.pictured else None
            screen = table_screen(table, deadline, png, stage.emojis, words)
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
        return extra not in self._back_at or now() >= self._back_at[extra]

    def _drop(self, extra: Extra) -> bool:
        had = self._has(extra)
        self._back_at[extra] = now() + PLAINER_FOR
        return had

    async def _picture(self, table: Table) -> bytes | None:
        traffic, words = self._channel.stage.traffic, catalog_for(table.setup.language)
        labels = [
            Label(name, player.username or name, bool(player.level), player.presence != "here")
            for name, player in zip(names_of(table.players, words), table.players, strict=True)
        ]
        try:
            if traffic.spare_a_picture():
                return await traffic.paint(
                    partial(draw_table, table.position.public, labels, words)
                )
        except Exception:
            log.exception("Game %d: the picture failed, so the table is text", table.id)
        self._drop("picture")
        return None


def _nameless(table: Table) -> Table:
    players = (replace(p, name=f"#{seat + 1}") for seat, p in enumerate(table.players))
    return replace(table, players=tuple(players), queue=(), setup=replace(table.setup, loser=""))
