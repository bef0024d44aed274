"""Public messages in one game's channel, by whichever route is open."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from danish.games import Changed, Channel, Games, Table
from danish.storage import StorageError, Store, messages
from danish.storage.messages import Messages
from danish.ui.core.errors import DISCORD_ERRORS, Fault, describe, fault_of
from danish.ui.core.reply import Sent, Token
from danish.ui.core.screen import Message

from .screens import Screens
from .traffic import Traffic

log = logging.getLogger(__name__)

BURIED_UNDER = 8
#: Seconds before each new try, after discord.py's own have failed.
RETRIES = (1, 6, 12, 30, 60)
# A reconnection moves every deadline a little, which is not worth an edit to every table.
_DEADLINE_SLACK = 3
_NO_ACCESS = 50001
# A token with less life than this is not worth a new table.
_FRESH_TOKEN = 300


@dataclass(frozen=True)
class Shared:
    """What the messages of all games have in common."""

    bot: discord.Client
    games: Games
    store: Store
    screens: Screens
    traffic: Traffic
    spawn: Callable[[Coroutine[Any, Any, None]], None]


class Post(NamedTuple):
    """A public message of ours."""

    id: int
    sent: Sent | None = None

    @property
    def by_token(self) -> Sent | None:
        return self.sent if self.sent and self.sent.token.life > 0 else None


class Blocked(Exception):
    """No route is open until somebody next clicks."""


class Outbox:
    """Posts, edits and deletes in one game's channel, and knows what stands in the way."""

    def __init__(self, shared: Shared, news: Changed, saved: Messages) -> None:
        assert isinstance(news.table.place, Channel)
        self.shared = shared
        self.place = news.table.place
        self.news = news  # the latest, also once the game has ended
        self.saved = saved
        self.chat = 0  # messages that others have sent
        self.missing: tuple[str, ...] = ()  # permissions
        self.token: Token | None = None  # of the latest interaction here
        self._denied = False  # whether one of those closes the channel route
        self._refused: str | None = None  # the permission that a failed write points to
        self._waits: set[asyncio.Timeout] = set()
        self._turns = 0  # on the channel route, already waited for

    def follow(self, news: Changed) -> None:
        moved = abs((news.deadline or 0) - (self.news.deadline or 0)) > _DEADLINE_SLACK
        if news.table is not self.table or (moved and not news.stopped):
            self.news = news

    @property
    def table(self) -> Table:
        return self.news.table

    @property
    def gone(self) -> bool:
        return self.table.ending == "gone"

    @property
    def blocked(self) -> bool:
        """Whether the channel route is closed."""
        return bool(self._refused or self.saved.locked or self._denied)

    @property
    def prefers_tokens(self) -> bool:
        """Whether a token is at hand, and the channel route is closed or crowded."""
        life = self.token.life if self.token else 0
        return life > 0 if self.blocked else life > _FRESH_TOKEN and self.shared.traffic.crowded

    def buried(self, chat_then: int) -> bool:
        return self.chat - chat_then >= BURIED_UNDER

    def check(self, permissions: discord.Permissions) -> None:
        """Learn from an interaction what the bot may do here."""
        needed = ["view_channel", self._send_permission]
        needed += ["attach_files"] * self.table.setup.pictures
        self._denied = any(not getattr(permissions, name) for name in needed[:2])
        missing = [name for name in needed if not getattr(permissions, name)]
        # Some refusals, such as a private thread's, do not show among the permissions.
        self.missing = (
            (*missing, self._refused) if self._refused and not self._denied else (*missing,)
        )
        self._refused = None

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
        """Retrying with the same nonce cannot post twice."""
        if self.token and self.prefers_tokens:
            with _unless_dead():
                sent = await self.token.follow_up(message, public=True)
                if sent.public:
                    return Post(sent.id, sent)
                self.token = None
        route = await self._route()
        return Post((await route.send(nonce=nonce, **message.fields(editing=False))).id)

    async def edit(self, post: Post, message: Message) -> None:
        if sent := post.by_token:
            with _unless_dead():
                return await sent.edit(message)
        route = await self._route()
        await route.get_partial_message(post.id).edit(**message.fields(editing=True))
        return None

    async def delete(self, post: Post) -> None:
        """A message that cannot be deleted is only clutter."""
        with suppress(Blocked, *DISCORD_ERRORS):
            if not self.gone and (sent := post.by_token):
                with _unless_dead():
                    return await sent.delete()
            await (await self._route()).get_partial_message(post.id).delete()
        return None

    async def react_to(self, error: BaseException) -> Fault:
        """Do what a failed write means for the whole game."""
        fault = fault_of(error)
        log.warning("Game %d: a message failed (%s)", self.table.id, describe(error))
        if fault is Fault.FORBIDDEN:
            unseen = getattr(error, "code", None) == _NO_ACCESS
            self._refused = "view_channel" if unseen else self._send_permission
        elif fault is Fault.LOCKED:
            self.remember(locked=True)
        elif fault is Fault.CHANNEL_GONE:
            self._refused, self.token = "view_channel", None
            with suppress(StorageError):  # it will lapse instead
                await self.shared.games.close(self.place)
        return fault

    async def back_off(self, failures: int) -> None:
        if self.shared.traffic.pace and failures <= len(RETRIES):
            await asyncio.sleep(RETRIES[failures - 1])

    def remember(self, **facts: Any) -> None:
        """Save what a restart must know of the messages."""
        self.saved = self.saved._replace(**facts)
        if "locked" in facts:
            self.shared.games.set_reachable(self.table.id, not self.saved.locked)
        self.shared.spawn(self._save())

    async def _save(self) -> None:
        with suppress(StorageError):
            await self.shared.store.write(messages.save, self.table.id, self.saved)

    @property
    def _send_permission(self) -> str:
        return "send_messages_in_threads" if self.place.thread else "send_messages"

    async def _route(self) -> discord.PartialMessageable:
        if self.blocked or self.gone:
            raise Blocked
        if self._turns:
            self._turns -= 1
        else:
            await self.shared.traffic.channel_request()
        return self.shared.bot.get_partial_messageable(self.place.id, guild_id=self.place.guild_id)


def new_nonce() -> str:
    return secrets.token_hex(8)


@contextmanager
def _unless_dead() -> Iterator[None]:
    """If the token proves dead, carry on below."""
    try:
        yield
    except discord.HTTPException as error:
        if fault_of(error) is not Fault.TOKEN_DEAD:
            raise
