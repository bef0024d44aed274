"""A private game's one ephemeral message, edited through the token of the latest tap."""

import asyncio
from collections.abc import Callable

from danish.games import Changed, Table
from danish.i18n import Catalog
from danish.storage import StorageError
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.core.reply import TOKEN_LIFE, Reply, Sent
from danish.ui.core.screen import Screen

from .hands import delete_quietly, edit_or_simplify
from .outbox import DeliveryDeps
from .screens import HandOverlay
from .table_renderer import draw_picture


class PrivateMessage:
    """`expired` is called when it has not been tapped for as long as a token lives."""

    def __init__(self, shared: DeliveryDeps, news: Changed, expired: Callable[[], None]) -> None:
        self._shared = shared
        self._news = news
        self._expired = expired
        self._timer = asyncio.get_running_loop().call_later(TOKEN_LIFE, expired)
        self._last: tuple[Sent, Catalog, int | None] | None = None  # with its language and server
        self._shown: object = None
        self._lasting: tuple[object, HandOverlay] | None = None  # with the `_progress` it is for
        self._answering = 0
        self._pushing = False

    def follow(self, news: Changed) -> None:
        self._news = news
        if self._stale and not self._pushing:
            self._pushing = True
            self._shared.spawn(self._push())

    def pause(self) -> None:
        """Leave the next redraw to an answer that is being prepared. `resume` must follow."""
        self._answering += 1

    def resume(self) -> None:
        self._answering -= 1
        self.follow(self._news)

    async def answer(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        """Answer with the game: in place of the clicked screen, or else in a new message."""
        news, racing = self._news, self._pushing or self._answering > 1
        if overlay.lasting or overlay.hinted:
            self._lasting = _progress(news.table), overlay
        screen = await self._draw(news, reply.words, overlay, reply.server_id)
        sent = await (reply.send(screen) if anew else reply.show(screen))
        if self._last and self._last[0].id != sent.id:
            self._shared.spawn(delete_quietly(self._last[0]))
        self._last, self._shown = (
            (sent, reply.words, reply.server_id),
            None if racing else news.table,
        )
        self.close()
        if not news.table.ending:
            self._timer = asyncio.get_running_loop().call_later(TOKEN_LIFE, self._expired)
        self.follow(self._news)

    def close(self) -> None:
        self._timer.cancel()

    @property
    def _stale(self) -> bool:
        alive = self._last is not None and self._last[0].token.life > 0
        return alive and not self._answering and self._shown is not self._news.table

    async def _draw(
        self, news: Changed, words: Catalog, overlay: HandOverlay, server_id: int | None
    ) -> Screen:
        if overlay == HandOverlay() and self._lasting and self._lasting[0] == _progress(news.table):
            overlay = self._lasting[1]
        pictured = news.table.setup.pictures and news.table.phase == "play"
        png = draw_picture(self._shared, news.table, words) if pictured else None
        return await self._shared.screens.private(news, png, words, overlay, server_id)

    async def _push(self) -> None:
        try:
            while self._stale and self._last:
                (sent, words, server_id), news = self._last, self._news
                self._shown = news.table
                await edit_or_simplify(
                    sent, await self._draw(news, words, HandOverlay(), server_id)
                )
        except (StorageError, *DISCORD_ERRORS):
            pass  # no clock runs, and any button on the message redraws it
        finally:
            self._pushing = False


def _progress(table: Table) -> object:
    """Changes when the person has acted, and not when a computer has."""
    seat = table.players.index(table.opener)
    return table.opener.ready, sum(event.seat == seat for event in table.public.history)
