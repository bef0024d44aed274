"""Answering one interaction within Discord's three seconds, whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeVar

import discord

from danish.games import Channel
from danish.i18n import catalog_for

from .discord_time import made_at
from .errors import CONNECTION_ERRORS, DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, describe, fault_of
from .metrics import Metrics
from .screen import Message, Notice, Picture, Screen

log = logging.getLogger(__name__)
T = TypeVar("T")
#: What a message can do without.
Extra = Literal["picture", "emojis", "names"]

# Half a minute short of Discord's fifteen, so that no request dies on the way.
TOKEN_LIFE = 870
_REFUSALS = (Fault.REJECTED, Fault.FORBIDDEN)


@dataclass(frozen=True)
class ReplyDeps:
    now: Callable[[], float]
    metrics: Metrics


@dataclass(slots=True)
class Token:
    """An interaction's right to send and edit. Held in memory only."""

    interaction: discord.Interaction[Any]
    expires: float
    deps: ReplyDeps

    @property
    def life(self) -> float:
        return self.expires - self.deps.now()

    async def follow_up(self, message: Message, *, public: bool) -> "Sent":
        send, fields = self.interaction.followup.send, message.fields(editing=False)
        # Tried once, since a follow-up has no nonce to stop it arriving twice.
        sent = await self.use(lambda: send(wait=True, ephemeral=not public, **fields), again=False)
        return Sent(sent.id, self, original=False, public=not sent.flags.ephemeral)

    async def use(self, request: Callable[[], Awaitable[T]], *, again: bool = True) -> T:
        """Make a request. If Discord does not know the token, its life ends there."""
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT):
                return await request()
        except TimeoutError:
            raise
        except CONNECTION_ERRORS:
            # discord.py retries what Discord answers, but not a dropped connection.
            if not again:
                raise
            return await self.use(request, again=False)
        except discord.HTTPException as error:
            if fault_of(error) is Fault.TOKEN_DEAD:
                self.expires = 0
            raise


@dataclass(frozen=True, slots=True)
class Sent:
    """A message that a token can edit."""

    id: int
    token: Token
    original: bool
    public: bool

    async def edit(self, message: Message) -> None:
        interaction = self.token.interaction
        edit: Callable[..., Awaitable[object]] = interaction.edit_original_response
        if not self.original:
            edit = partial(interaction.followup.edit_message, self.id)
        await self.token.use(lambda: edit(**message.fields(editing=True)))

    async def delete(self) -> None:
        interaction = self.token.interaction
        if self.original:
            await self.token.use(interaction.delete_original_response)
        else:
            await self.token.use(partial(interaction.followup.delete_message, self.id))

    async def discard(self) -> None:
        """Delete it if that is possible."""
        if self.token.life > 0:
            with suppress(*DISCORD_ERRORS):
                await self.delete()


async def send_or_simplify(
    send: Callable[[Any], Awaitable[T]],
    message: Message,
    note_dropped: Callable[[Extra], None] = lambda _: None,
) -> T:
    """If Discord refuses a message, send it without its pictures, and then without emojis too."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        fault, parts = fault_of(error), message.parts if isinstance(message, Screen) else ()
        text = [part for part in parts if not isinstance(part, Picture)]
        if isinstance(message, Screen) and len(text) < len(parts) and fault in _REFUSALS:
            note_dropped("picture")
            message = replace(message, parts=text)
        elif fault is Fault.REJECTED and message.plain() != message:
            note_dropped("emojis")
            message = message.plain()
        else:
            raise
        log.warning("Discord refused a message (%s), so it is made plainer", describe(error))
    return await send_or_simplify(send, message, note_dropped)


class Reply:
    def __init__(self, interaction: discord.Interaction[Any], deps: ReplyDeps) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.words = catalog_for(interaction.locale.value)
        self.place = _place_of(interaction)
        self.server_id = self.place.server_id  # None in a DM, and on a server without the app
        self._made_at = made_at(interaction.id)
        self.token = Token(interaction, self._made_at + TOKEN_LIFE, deps)
        self.answered = False
        self.new_messages: list[tuple[Sent, Message]] = []
        self.deferred_on: Sent | None = None  # It acknowledged a click on this, and can edit it.
        self._lock = asyncio.Lock()
        self._thinking = False  # A private placeholder is waiting to be filled.
        self._unsure = False  # Discord had a first response already, and we do not know which

    @property
    def age(self) -> float:
        """Seconds since the person clicked."""
        return max(self.token.deps.now() - self._made_at, 0)

    @property
    def on_private_screen(self) -> bool:
        """Whether this is a click on a Screen that only its owner sees."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral and message.flags.components_v2

    async def send(self, message: Message | str, *, public: bool = False) -> Sent:
        """Answer with a new message, private unless told otherwise."""
        message = Notice(message) if isinstance(message, str) else message
        sent = await self._deliver(lambda message: self._send(message, public), message)
        self.new_messages.append((sent, message))
        return sent

    async def show(self, screen: Screen) -> Sent:
        """Answer privately: in place of the clicked screen if that is private, else anew."""
        if self.on_private_screen:
            try:
                return await self._deliver(self._update, screen)
            except discord.HTTPException as error:
                if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.FROZEN):
                    raise
        return await self.send(screen)

    async def ask(self, form: discord.ui.Modal) -> None:
        """Answer with a form. It must be the first answer, so nothing slow may come before."""
        async with self._lock:
            await self._respond(lambda: self.interaction.response.send_modal(form))

    async def acknowledge(self) -> None:
        """Buy time, or answer a click that needs no words."""
        async with self._lock:
            if not self.answered:
                await self._respond(lambda: self.interaction.response.defer(ephemeral=True))
                self._thinking = self.interaction.message is None and not self._unsure
                if self.interaction.message and not self._unsure:
                    self.deferred_on = self._clicked()

    def _clicked(self) -> Sent:
        """The clicked message, which this token can edit."""
        message = self.interaction.message
        assert message is not None
        return Sent(message.id, self.token, original=True, public=not message.flags.ephemeral)

    async def _deliver(self, send: Callable[[Any], Awaitable[Sent]], message: Message) -> Sent:
        async with self._lock:
            return await send_or_simplify(send, message)

    async def _send(self, message: Message, public: bool) -> Sent:
        if not self.answered:
            response = await self._respond(
                lambda: self.interaction.response.send_message(
                    ephemeral=not public, **message.fields(editing=False)
                )
            )
            if response and response.message_id:
                return Sent(response.message_id, self.token, True, not response.is_ephemeral())
        if self._unsure and (sent := await self._first_message(public)):
            await sent.edit(message)
            return sent
        if self._thinking:
            # The first message after a private placeholder is private, whatever it asks.
            filling = Notice("👇") if public else message
            edit = self.interaction.edit_original_response
            filled = await self.token.use(lambda: edit(**filling.fields(editing=True)))
            self._thinking = False
            if not public:
                return Sent(filled.id, self.token, original=True, public=False)
        return await self.token.follow_up(message, public=public)

    async def _first_message(self, public: bool) -> Sent | None:
        """What an earlier try of ours made, if it is seen by the right people."""
        self._unsure = False
        with suppress(discord.NotFound):
            first = await self.token.use(self.interaction.original_response)
            if first != self.interaction.message and first.flags.ephemeral != public:
                return Sent(first.id, self.token, original=True, public=public)
        return None

    async def _update(self, screen: Screen) -> Sent:
        edit = self.interaction.response.edit_message
        if self.answered or not await self._respond(lambda: edit(**screen.fields(editing=True))):
            await self._clicked().edit(screen)
        return self._clicked()

    async def _respond(
        self, respond: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> discord.InteractionCallbackResponse[Any] | None:
        """Make the one first response. None if Discord says that it has had one already."""
        self.token.deps.metrics.acknowledged(self.age)
        try:
            response = await self.token.use(respond)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.ANSWERED:
                raise
            log.warning("An interaction was answered twice: by a retry, or by a second bot")
            response, self._unsure = None, True
        self.answered = True
        return response


def _place_of(interaction: discord.Interaction[Any]) -> Channel:
    guild_id, thread = interaction.guild_id, isinstance(interaction.channel, discord.Thread)
    installed = interaction.is_guild_integration() or interaction.client.get_guild(guild_id or 0)
    return Channel(interaction.channel_id or 0, guild_id, thread, bool(guild_id and installed))
