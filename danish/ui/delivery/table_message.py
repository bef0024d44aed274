"""The one public message of a game, always edited towards the latest state."""

import logging
import time
from collections.abc import Callable

import discord

from danish.storage import StorageError
from danish.ui.core.errors import DISCORD_ERRORS, Fault, fault_of
from danish.ui.core.reply import Reply, Sent, now
from danish.ui.core.screen import Screen

from .outbox import RETRIES, Blocked, Outbox, Post, new_nonce
from .table_renderer import TableRenderer

log = logging.getLogger(__name__)

# Discord slows edits to a message that is an hour old.
OLDEST = 3300


class TableMessage:
    def __init__(self, outbox: Outbox, finished: Callable[[], None]) -> None:
        self._outbox = outbox
        self._finished = finished
        self._renderer = TableRenderer(outbox)
        self._post = Post(outbox.saved.table_id) if outbox.saved.table_id else None
        self._chat_then = 0
        self._shown: object = None
        self._frozen = False  # the message is there, and takes no more edits
        self._nonce: str | None = None  # of a post that may or may not have arrived
        self._working = False
        self._answering = 0
        self._last_edit = -float("inf")

    def refresh(self) -> None:
        if not self._working and (self._due or self._outbox.table.ending):
            self._working = True
            self._outbox.shared.spawn(self._work())

    @property
    def unsent(self) -> bool:
        """Whether there is no message yet, and none on its way."""
        return not (self._post or self._nonce or self._answering)

    async def answer(self, reply: Reply) -> None:
        """Make the table this interaction's answer. A picture follows by edit."""
        self._answering += 1
        try:
            while True:
                wanted, screen = self._wanted(), await self._renderer.draw(picture=False)
                try:
                    sent = await reply.send(screen, public=True)
                    break
                except discord.HTTPException as error:
                    # `send` has already tried it plain.
                    rejected = fault_of(error) is Fault.REJECTED
                    if not (rejected and self._renderer.simplify(screen.plain())):
                        raise
            if sent.public:
                self._shown = None if self._renderer.pictured else wanted
                self._replace(Post(sent.id, sent))
        finally:
            self._answering -= 1
            self.refresh()

    def renew(self, sent: Sent) -> None:
        """An acknowledged click on the table gives a fresh token for it."""
        if self._post and self._post.id == sent.id:
            self._post = Post(sent.id, sent)

    def deleted(self, message_id: int) -> None:
        if self._post and self._post.id == message_id:
            self._post = self._shown = None
            self.refresh()

    def _wanted(self) -> object:
        outbox = self._outbox
        return outbox.table, outbox.news.deadline, outbox.saved.locked

    @property
    def _due(self) -> bool:
        return not (self._answering or self._outbox.gone) and self._shown != self._wanted()

    async def _work(self) -> None:
        """Publish until the table is up to date. If that fails, the next change tries again."""
        outbox, failures = self._outbox, 0
        try:
            while self._due and failures <= len(RETRIES):
                if not (self._post and self._post.by_token):
                    await outbox.wait_for_route()
                await outbox.shared.traffic.wait_to_edit(self._last_edit)
                fault = await self._attempt() if self._due else None
                failures = failures + 1 if fault else 0
                if fault is Fault.PASSING:
                    await outbox.back_off(failures)
                elif fault is Fault.LOCKED or (fault is Fault.FORBIDDEN and failures > 1):
                    break
        except Blocked:
            pass
        finally:
            self._working = False
        if outbox.table.ending and not self._answering:
            self._finished()

    async def _attempt(self) -> Fault | None:
        """Send the latest table once. Gives the fault, unless a plainer table should cure it."""
        outbox, wanted = self._outbox, self._wanted()
        try:
            screen = await self._renderer.draw(picture=True)
        except StorageError:
            return Fault.PASSING
        self._last_edit = time.monotonic()
        post = self._post
        try:
            await self._send(screen, wanted)
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            if fault in (Fault.PASSING, Fault.FORBIDDEN) and self._renderer.drop_picture(screen):
                return None
            await outbox.react_to(error)
            if fault is Fault.REJECTED:
                if not self._renderer.simplify(screen):
                    log.error("Game %d: Discord rejects the plainest table", outbox.table.id)
                    self._shown = wanted
                return None
            if post and post is self._post:
                self._frozen |= fault is Fault.FROZEN
                if fault is Fault.MESSAGE_GONE:
                    self.deleted(post.id)
            return fault
        return None

    async def _send(self, screen: Screen, wanted: object) -> None:
        outbox, post = self._outbox, self._post
        if post and not self._needs_reposting(post):
            await outbox.edit(post, screen)
            if self._post and self._post.id == post.id:
                self._shown = wanted
            return
        # A repeated nonce may bring back the earlier attempt, which shows an earlier table.
        shown = None if self._nonce else wanted
        self._nonce = self._nonce or new_nonce()
        self._replace(await outbox.post(screen, self._nonce))
        self._shown = shown

    def _needs_reposting(self, post: Post) -> bool:
        outbox = self._outbox
        if outbox.blocked and not outbox.prefers_tokens:
            return False
        age = now() - discord.utils.snowflake_time(post.id).timestamp()
        stranded = not post.by_token and outbox.prefers_tokens
        return self._frozen or stranded or age > OLDEST or outbox.buried(self._chat_then)

    def _replace(self, post: Post) -> None:
        outbox, old = self._outbox, self._post
        self._post, self._chat_then = post, outbox.chat
        self._frozen, self._nonce = False, None
        outbox.remember(table_id=post.id)
        if old:
            outbox.shared.spawn(outbox.delete(old))
