"""The private message that shows a review's progress, and then the review."""

import asyncio
from collections.abc import Awaitable, Callable

from danish.coach.queue import Job
from danish.storage import FinishedGame, archive
from danish.ui.core.reply import Sent
from danish.ui.core.screen import Screen
from danish.ui.delivery.live_message import PrivateMessage
from danish.ui.routing.context import Context
from danish.ui.widgets.spoilers import held_back

from .screens import ReviewPages, progress_screen


class ReviewMessage(PrivateMessage):
    """If an edit is lost, the Refresh button that stays on the message still works."""

    def __init__(self, ctx: Context, job: Job, seat: int, page: int) -> None:
        super().__init__(ctx.services.tasks.spawn)
        self._ctx, self._job, self._seat, self._page = ctx, job, seat, page

    async def send(self, game: FinishedGame, respond: Callable[[Screen], Awaitable[Sent]]) -> None:
        with self.held(), self._writing():
            self.sent = await respond(await self._draw(game))
        if not self._job.status.ended:
            self._job.listeners.append(self.refresh)

    def _wanted(self) -> object:
        return self._job.status

    async def _draw(self, game: FinishedGame | None = None) -> Screen:
        """After a wait the game is read again, since someone in it may have been erased."""
        ctx, job = self._ctx, self._job
        if (review := job.review) and (
            game := game or await ctx.store.read(archive.find, job.game_id)
        ):
            pictures = (await ctx.settings.of(ctx.server_id)).setup.pictures
            note = held_back(ctx, game)
            pages = ReviewPages(game, self._seat, review, pictures, ctx.emojis, ctx.words, note)
            return await asyncio.to_thread(pages.page, self._page)
        return progress_screen(job.game_id, job.status, ctx.words)
