"""The one public message of a game, always edited towards the latest state."""

import asyncio
import logging
import time
from collections.abc import Callable

import discord

from danish.games.clock import LONGEST_OUTAGE
from danish.storage import StorageError
from danish.ui.core.discord_time import made_at
from danish.ui.core.errors import DISCORD_ERRORS, Fault, fault_of
from danish.ui.core.reply import Reply, Sent
from danish.ui.core.screen import Screen

from .outbox import RETRIES, Blocked, Outbox, Post, new_nonce
from .table_renderer import TableRenderer

log = logging.getLogger(__name__)

# Discord slows edits to a message that is an hour old.
OLDEST = 3300
#: Seconds between tries for as long as an outage lasts.
KEEP_TRYING = 30
#: Seconds from a table's last post for which its ending waits for a tap, where only a tap can show
#: it. The game may have spent one LONGEST_OUTAGE of them waiting too.
ENDING_KEPT_FOR = 2 * LONGEST_OUTAGE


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
        self._failures = 0
        self._retry: asyncio.TimerHandle | None = None
        self.turn_shown: str | None = None  # the `Outbox.turn` that everyone can see
        self.stuck = False  # nothing more will be tried until somebody clicks

    def refresh(self) -> None:
        if not self._working and (self._due or self._outbox.table.ending):
            self._working = True
            self._outbox.shared.spawn(self._work())

    def resend(self) -> None:
        """Send the table although it has not changed, to learn when an outage is over."""
        self._shown = None
        self.refresh()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()

    @property
    def link(self) -> str | None:
        place = self._outbox.place
        where = f"{place.guild_id or '@me'}/{place.id}"
        return f"https://discord.com/channels/{where}/{self._post.id}" if self._post else None

    @property
    def unsent(self) -> bool:
        """Whether there is no message yet, and none on its way."""
        return not (self._post or self._nonce or self._answering)

    async def answer(self, reply: Reply) -> None:
        """Make the table this interaction's answer. A picture follows by edit."""
        self._answering += 1
        try:
            while True:
                self._outbox.follow()
                wanted, turn = self._wanted(), self._outbox.turn
                screen = await self._renderer.draw(picture=False)
                try:
                    sent = await reply.send(screen, public=True)
                    break
                except discord.HTTPException as error:
                    # `send` has already tried it plain.
                    rejected = fault_of(error) is Fault.REJECTED
                    if not (rejected and self._renderer.simplify(screen.plain())):
                        raise
            self._outbox.forced_private = not sent.public
            if sent.public or self._outbox.blocked:
                self._shown = None if self._renderer.pictured else wanted
                self._replace(Post(sent.id, sent))
                self._note_shown(turn)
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
        return outbox.news, outbox.saved.locked

    @property
    def _due(self) -> bool:
        return not (self._answering or self._outbox.gone) and self._shown != self._wanted()

    async def _work(self) -> None:
        """Send the table until it is up to date, or until there is no way to."""
        outbox, self.stuck = self._outbox, False
        self.close()
        try:
            while self._due:
                if not (self._post and self._post.by_token):
                    await outbox.wait_for_route()
                # In play the hands carry the game. A lobby or a result has only this message.
                await outbox.shared.traffic.wait_to_edit(
                    self._last_edit,
                    pictured=self._renderer.pictured,
                    urgent=outbox.table.phase in ("lobby", "over"),
                )
                fault = await self._attempt() if self._due else None
                self._failures = self._failures + 1 if fault else 0
                if fault is Fault.LOCKED or (fault is Fault.FORBIDDEN and self._failures > 1):
                    raise Blocked
                if self._failures > len(RETRIES):
                    self._retry = asyncio.get_running_loop().call_later(KEEP_TRYING, self.refresh)
                    return
                if fault is Fault.PASSING:
                    await outbox.back_off(self._failures)
        except Blocked:
            self.stuck, self._failures = True, 0
            outbox.changed()
        finally:
            self._working = False
        if outbox.table.ending and not self._answering:
            self._finish_or_wait()

    def _finish_or_wait(self) -> None:
        outbox = self._outbox
        table_id, table = outbox.saved.table_id, outbox.table
        posted_at = made_at(table_id) if table_id else table.started_at or 0
        wait = posted_at + ENDING_KEPT_FOR - outbox.shared.now()
        if self.stuck and wait > 1 and not outbox.channel_deleted:
            self._retry = asyncio.get_running_loop().call_later(wait, self.refresh)
        else:
            self._finished()

    async def _attempt(self) -> Fault | None:
        """Send the latest table once. Gives the fault, unless a plainer table should cure it."""
        outbox, post = self._outbox, self._post
        outbox.follow()
        wanted, turn = self._wanted(), outbox.turn
        if outbox.table.ending and not outbox.table.dealt:
            # A lobby that came to nothing is only clutter.
            self._shown, self._post = wanted, None
            if post:
                await outbox.delete(post)
            return None
        by_token = outbox.prefers_tokens or bool(
            post and post.by_token and not self._must_repost(post)
        )
        # A token needs no permission to attach a picture.
        may_attach = by_token or "attach_files" not in outbox.permissions.missing
        try:
            screen = await self._renderer.draw(picture=may_attach)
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
            fault = await outbox.react_to(error, posting=self._nonce is not None)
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
        self._note_shown(turn)
        return None

    def _note_shown(self, turn: str) -> None:
        self.turn_shown = None if self._outbox.forced_private else turn
        self._outbox.report(None)

    async def _send(self, screen: Screen, wanted: object) -> None:
        outbox, post = self._outbox, self._post
        if post and not self._must_repost(post):
            await outbox.edit(post, screen)
            if self._post and self._post.id == post.id:
                self._shown = wanted
            return
        # A repeated nonce may bring back the earlier attempt, which shows an earlier table.
        shown = None if self._nonce else wanted
        self._nonce = self._nonce or new_nonce()
        self._replace(await outbox.post(screen, self._nonce))
        self._shown = shown

    def _must_repost(self, post: Post) -> bool:
        outbox = self._outbox
        if outbox.blocked and not outbox.prefers_tokens:
            return False
        age = outbox.shared.now() - made_at(post.id)
        stranded = not post.by_token and outbox.prefers_tokens
        return self._frozen or stranded or age > OLDEST or outbox.buried(self._chat_then)

    def _replace(self, post: Post) -> None:
        outbox, old = self._outbox, self._post
        self._post, self._chat_then = post, outbox.chat
        self._frozen, self._nonce = False, None
        outbox.remember(table_id=post.id)
        if old:
            outbox.shared.spawn(outbox.delete(old))
