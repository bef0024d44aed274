"""The private message that shows a review's progress, and then the review."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from danish.coach.queue import Job
from danish.storage import FinishedGame, archive
from danish.ui.core.errors import DISCORD_ERRORS, describe
from danish.ui.core.reply import Sent
from danish.ui.core.screen import Screen
from danish.ui.routing.context import Context
from danish.ui.widgets.spoilers import held_back

from .screens import ReviewPages, progress_screen

log = logging.getLogger(__name__)


class ReviewMessage:
    """If an edit is lost, the Refresh button that stays on the message still works."""

    def __init__(self, ctx: Context, job: Job, seat: int, page: int) -> None:
        self._ctx, self._job, self._seat, self._page = ctx, job, seat, page
        self._shown = job.status
        self._editing = asyncio.Lock()

    async def send(self, game: FinishedGame, respond: Callable[[Screen], Awaitable[Sent]]) -> None:
        sent = await respond(await self._screen(game))
        if not self._job.status.ended:
            self._job.listeners.append(lambda: self._ctx.services.tasks.spawn(self._update(sent)))
        await self._update(sent)

    async def _update(self, sent: Sent) -> None:
        async with self._editing:
            if self._shown == self._job.status or sent.token.life <= 0:
                return
            try:
                await sent.edit(await self._screen(None))
            except DISCORD_ERRORS as error:
                log.info("A review's message was not updated (%s)", describe(error))

    async def _screen(self, game: FinishedGame | None) -> Screen:
        """After a wait the game is read again, since someone in it may have been erased."""
        ctx, job = self._ctx, self._job
        status = self._shown = job.status
        if (review := job.review) and (
            game := game or await ctx.store.read(archive.find, job.game_id)
        ):
            pictures = (await ctx.settings.of(ctx.server_id)).setup.pictures
            note = held_back(ctx, game)
            pages = ReviewPages(game, self._seat, review, pictures, ctx.emojis, ctx.words, note)
            return await asyncio.to_thread(pages.page, self._page)
        return progress_screen(job.game_id, status, ctx.words)
