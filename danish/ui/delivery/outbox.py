"""Public messages in one game's channel, by whichever route is open."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from danish.games import Changed, Channel, Games
from danish.storage import StorageError, Store
from danish.storage.messages import Messages
from danish.storage.write_behind import WriteBehindBuffer
from danish.ui.core.errors import DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, describe, fault_of
from danish.ui.core.metrics import Metrics
from danish.ui.core.reply import Sent, Token
from danish.ui.core.screen import Message

from .permissions import Permissions
from .screens import Screens
from .traffic import Traffic

log = logging.getLogger(__name__)

BURIED_UNDER = 8
#: Seconds before each new try, after discord.py's own have failed.
RETRIES = (1, 6, 12, 20)
# A reconnection moves every deadline a little, which is not worth an edit to every table.
_DEADLINE_SLACK = 3
_ARCHIVED = 50083
# A token with less life than this is not worth a new table.
_FRESH_TOKEN = 300


@dataclass(frozen=True)
class DeliveryDeps:
    """What the messages of all games have in common."""

    bot: commands.AutoShardedBot
    games: Games
    store: Store
    message_ids: WriteBehindBuffer[Messages]
    screens: Screens
    traffic: Traffic
    metrics: Metrics
    now: Callable[[], float]
    spawn: Callable[[Coroutine[Any, Any, None]], None]


class Post(NamedTuple):
    """A message of ours that is meant for the whole channel."""

    id: int
    sent: Sent | None = None

    @property
    def by_token(self) -> Sent | None:
        return self.sent if self.sent and self.sent.token.life > 0 else None


class Blocked(Exception):
    """No route is open until somebody next clicks."""


class Outbox:
    """Posts, edits and deletes in one game's channel, and knows what stands in the way."""

    def __init__(
        self, shared: DeliveryDeps, news: Changed, saved: Messages, changed: Callable[[], None]
    ) -> None:
        """`changed` is called when a message has arrived, or has failed to."""
        assert isinstance(news.table.place, Channel)
        self.shared = shared
        self.place = news.table.place
        self._take_up(news)
        self.saved = saved
        self.changed = changed
        self.permissions = Permissions(self.place)
        self.chat = 0  # messages that others have sent
        self.token: Token | None = None  # of the latest interaction here
        self.failing = False  # the last request met an outage
        self.dropped_click = False  # the bot was too busy for one, so somebody could not move
        self.forced_private = False  # Discord showed the last public message to one person only
        self.channel_deleted = False  # as a failed write has shown
        self._latest = news
        self._waits: set[asyncio.Timeout] = set()
        self._turns = 0  # on the channel route, already waited for

    def follow(self, news: Changed | None = None) -> None:
        """Take up the latest announcement, or else bring the last one's deadline up to date."""
        news = self._latest = news or self._latest
        if news.stopped and not (news.unsaved or self.saved.locked):
            # A message that gets through starts the clock, so it shows the deadline from then.
            deadline = news.time_left and self.shared.now() + news.time_left
            news = replace(news, stopped=False, deadline=deadline)
        moved = abs((news.deadline or 0) - (self.news.deadline or 0)) > _DEADLINE_SLACK
        if news.table is not self.table or news.stopped != self.news.stopped or moved:
            self._take_up(news)

    @property
    def gone(self) -> bool:
        return self.table.ending == "gone"

    @property
    def blocked(self) -> bool:
        """Whether the channel route is closed."""
        return self.permissions.closed or self.saved.locked

    @property
    def prefers_tokens(self) -> bool:
        """Whether a token is at hand, and the channel route is closed or crowded."""
        life = self.token.life if self.token else 0
        return life > 0 if self.blocked else life > _FRESH_TOKEN and self.shared.traffic.crowded

    def buried(self, chat_then: int) -> bool:
        return self.chat - chat_then >= BURIED_UNDER

    def report(self, error: BaseException | None) -> None:
        """Note how a request for this game went."""
        self.failing = error is not None and fault_of(error) is Fault.PASSING
        self.changed()

    def offer(self, token: Token) -> None:
        """Take the token of an answered interaction, which ends any wait in `wait_for_route`."""
        self.token = token
        while self._waits:
            self._waits.pop().reschedule(0)

    async def wait_for_route(self) -> None:
        """Wait out a long queue for the channel route, as after a restart, before drawing."""
        if self.blocked or self.prefers_tokens or not self.shared.traffic.crowded:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as wait:
                self._waits.add(wait)
                try:
                    await self.shared.traffic.channel_request()
                    self._turns += 1
                finally:
                    self._waits.discard(wait)

    async def post(self, message: Message, nonce: str) -> Post:
        """On the channel route, retrying with the same nonce cannot post twice."""
        if self.token and self.prefers_tokens:
            with _unless_spent():
                sent = await self.token.follow_up(message, public=True)
                self.forced_private = not sent.public
                if sent.public or self.blocked:
                    return Post(sent.id, sent)
            self.token = None
        async with self._route() as route:
            return Post((await route.send(nonce=nonce, **message.fields(editing=False))).id)

    async def edit(self, post: Post, message: Message) -> None:
        if sent := post.by_token:
            with _unless_spent():
                return await sent.edit(message)
        async with self._route() as route:
            await route.get_partial_message(post.id).edit(**message.fields(editing=True))
        return None

    async def delete(self, post: Post) -> None:
        """A message that cannot be deleted is only clutter."""
        with suppress(Blocked, *DISCORD_ERRORS):
            if not self.gone and (sent := post.by_token):
                with _unless_spent():
                    return await sent.delete()
            async with self._route() as route:
                await route.get_partial_message(post.id).delete()
        return None

    async def react_to(self, error: BaseException, *, posting: bool) -> Fault:
        """Do what a failed write means for the whole game."""
        fault, code = fault_of(error), getattr(error, "code", 0)
        log.warning("Game %d: a message failed (%s)", self.table.id, describe(error))
        # A post reopens an archived thread, unless it is locked too.
        if fault is Fault.LOCKED or (posting and code == _ARCHIVED):
            self.set_locked(True)
            return Fault.LOCKED
        if fault in (Fault.FORBIDDEN, Fault.CHANNEL_GONE):
            self.permissions.refused(code)
        if fault is Fault.CHANNEL_GONE:
            self.token, self.channel_deleted = None, True
            with suppress(StorageError):  # it will close as unreachable instead
                await self.shared.games.close(self.place)
        self.report(error)
        return fault

    async def back_off(self, failures: int) -> None:
        if self.shared.traffic.pace and failures <= len(RETRIES):
            await asyncio.sleep(RETRIES[failures - 1])

    def set_locked(self, locked: bool) -> None:
        if locked != self.saved.locked:
            self.remember(locked=locked)
            self.follow()
            self.changed()

    def remember(self, **facts: Any) -> None:
        """Save what a restart must know of the messages."""
        self.saved = self.saved._replace(**facts)
        self.shared.message_ids.save(self.table.id, self.saved)

    def _take_up(self, news: Changed) -> None:
        self.news = news  # as the messages should show it
        self.table = table = news.table
        self.turn = f"{table.phase} {table.move_count}"  # names what the table is waiting for

    @asynccontextmanager
    async def _route(self) -> AsyncIterator[discord.PartialMessageable]:
        if self.blocked or self.gone:
            raise Blocked
        if self._turns:
            self._turns -= 1
        else:
            await self.shared.traffic.channel_request()
        async with asyncio.timeout(REQUEST_TIMEOUT):
            yield self.shared.bot.get_partial_messageable(
                self.place.id, guild_id=self.place.guild_id
            )


def new_nonce() -> str:
    return secrets.token_hex(8)


@contextmanager
def _unless_spent() -> Iterator[None]:
    """If the token proves dead or used up, carry on below."""
    try:
        yield
    except discord.HTTPException as error:
        if fault_of(error) not in (Fault.TOKEN_DEAD, Fault.NO_FOLLOW_UPS):
            raise
