"""Public messages in one game's channel, by whichever route is open."""

import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord

from danish.rooms import Refused, Room, Rooms, Table
from danish.storage import StorageError

from ..deck import Deck
from ..faults import DISCORD_ERRORS, Fault, describe, fault_of
from ..reply import Sent, Token
from ..screen import Message
from .traffic import Traffic

log = logging.getLogger(__name__)

BURIED_UNDER = 8
# A token with less life than this is not worth a new table.
_FRESH_TOKEN = 300


@dataclass(frozen=True)
class Stage:
    """What every publisher works with."""

    bot: discord.Client
    rooms: Rooms
    deck: Deck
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


class Channel:
    def __init__(self, stage: Stage, room: Room, table: Table) -> None:
        self.stage = stage
        self.room = room
        self.table = table  # the latest, also once it has ended
        self.chat = 0  # messages that others have sent
        self.missing: tuple[str, ...] = ()  # permissions
        self.token: Token | None = None  # of the latest interaction here
        self._forbidden = False

    @property
    def blocked(self) -> bool:
        return self._forbidden or self.table.locked or bool({*self.missing} - {"attach_files"})

    @property
    def prefers_tokens(self) -> bool:
        """Whether a token is at hand, and the channel route is closed or crowded."""
        fresh = self.token is not None and self.token.life > _FRESH_TOKEN
        return fresh and (self.blocked or self.stage.traffic.tight)

    def buried(self, chat_then: int) -> bool:
        return self.chat - chat_then >= BURIED_UNDER

    def check(self, permissions: discord.Permissions) -> None:
        """Learn from an interaction what the bot may do here."""
        send = "send_messages_in_threads" if self.table.in_thread else "send_messages"
        needed = ["view_channel", send, *["attach_files"] * self.table.setup.pictures]
        self.missing = tuple(name for name in needed if not getattr(permissions, name))
        self.allow()

    def allow(self) -> None:
        """Try the channel route again."""
        self._forbidden = False

    async def post(self, message: Message, nonce: str) -> Post:
        """Retrying with the same nonce cannot post twice."""
        if self.token and self.prefers_tokens:
            with self._dropping(self.token):
                sent = await self.token.follow_up(message, public=True)
                if sent.public:
                    return Post(sent.id, sent)
                self.token = None
        route = await self._route()
        return Post((await route.send(nonce=nonce, **message.fields(editing=False))).id)

    async def edit(self, post: Post, message: Message) -> None:
        if sent := post.by_token:
            with self._dropping(sent.token):
                return await sent.edit(message)
        route = await self._route()
        await route.get_partial_message(post.id).edit(**message.fields(editing=True))
        return None

    async def delete(self, post: Post) -> None:
        """A message that cannot be deleted is only clutter."""
        with suppress(Blocked, *DISCORD_ERRORS):
            if sent := post.by_token:
                with self._dropping(sent.token):
                    return await sent.delete()
            await (await self._route()).get_partial_message(post.id).delete()
        return None

    async def react_to(self, error: BaseException) -> Fault:
        """Do what a failed write means for the whole game."""
        fault = fault_of(error)
        log.info("Game %d: a message failed (%s)", self.table.id, describe(error))
        if fault is Fault.FORBIDDEN:
            self._forbidden = True
        elif fault is Fault.LOCKED:
            await self.remember(locked=True)
        elif fault is Fault.CHANNEL_GONE:
            self._forbidden, self.token = True, None
            await self.stage.rooms.close(self.table.channel_id)
        return fault

    async def remember(self, **facts: Any) -> None:
        """Save with the table what a restart must know of its messages."""
        with suppress(Refused, StorageError):
            await self.room.change(lambda table: replace(table, **facts), self.table.id)

    async def _route(self) -> discord.PartialMessageable:
        if self.blocked:
            raise Blocked
        await self.stage.traffic.channel_request()
        table = self.table
        return self.stage.bot.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    @contextmanager
    def _dropping(self, token: Token) -> Iterator[None]:
        """If the token proves dead, never use it again, and carry on below."""
        try:
            yield
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.TOKEN_DEAD:
                raise
            token.expires = 0
