"""Threads for games that must not hold a channel."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from danish.games import Channel, Refused
from danish.i18n import Catalog
from danish.storage import archive
from danish.ui.core.errors import DISCORD_ERRORS, Fault, fault_of
from danish.ui.routing.context import Context
from danish.ui.routing.services import Services

from .phrases import cut

_NEEDED = ("view_channel", "create_public_threads", "send_messages_in_threads")
_TOO_MANY_THREADS, _NAME_BLOCKED = 160006, 200001
_LONGEST_NAME = 100
# Discord can hold the request for nearly five minutes.
_LONGEST_WAIT = 330
# For this many seconds after a game, its thread is kept for a rematch.
_KEPT_FOR_REMATCH = 300

_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # The keys are channels.


def check_can_make_thread(channel: object, granted: discord.Permissions, words: Catalog) -> None:
    """Raises Refused with the cause, as far as it can be known without trying."""
    if not isinstance(channel, discord.TextChannel):
        raise Refused("no_threads_here")
    if missing := [words(f"permission.{name}") for name in _NEEDED if not getattr(granted, name)]:
        raise Refused("thread_forbidden", permissions=words.all_of(missing))


def check_thread_here(ctx: Context) -> None:
    if ctx.server_id is None:
        raise Refused("thread_needs_bot")
    check_can_make_thread(ctx.interaction.channel, ctx.interaction.app_permissions, ctx.words)


@asynccontextmanager
async def one_at_a_time(ctx: Context) -> AsyncIterator[None]:
    """Have a channel's taps wait for each other, so that two at once do not make two threads."""
    async with _queues.setdefault(ctx.place.id, asyncio.Lock()):
        yield


async def thread_for_lobby(ctx: Context, name: str) -> Channel:
    """A free thread of the caller's channel. Raises Refused with the cause, in an outage too."""
    guild, resting = ctx.interaction.guild, set()
    for thread in guild.threads if guild else ():
        if thread.parent_id == ctx.place.id and thread.name == name:
            last = await ctx.store.read(archive.latest, ctx.server_id, thread.id)
            if last and ctx.services.now() - last.ended_at < _KEPT_FOR_REMATCH:
                resting.add(thread.id)

    def suits(thread: discord.Thread) -> bool:
        return thread.name == name and thread.id not in resting

    try:
        return await free_thread(ctx.services, ctx.place.id, name, ctx.words, suits)
    except DISCORD_ERRORS:
        raise Refused("thread_outage") from None


async def free_thread(
    services: Services,
    channel_id: int,
    name: str,
    words: Catalog,
    suits: Callable[[discord.Thread], bool] | None = None,
) -> Channel:
    """An idle thread of ours that `suits`, by default one of this name, or else a new one.

    Raises Refused with the cause, or the error itself in an outage. It can take minutes.
    """
    name = cut(name, _LONGEST_NAME)
    try:
        async with asyncio.timeout(_LONGEST_WAIT):
            thread = await _find(services, channel_id, name, words, suits)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
        if fault_of(error) is Fault.FORBIDDEN:
            needed = words.all_of([words(f"permission.{name}") for name in _NEEDED])
            raise Refused("thread_forbidden", permissions=needed) from None
        full = error.code == _TOO_MANY_THREADS
        raise Refused("too_many_threads" if full else "thread_refused") from None
    return Channel(thread.id, thread.guild.id, thread=True)


async def _find(
    services: Services,
    channel_id: int,
    name: str,
    words: Catalog,
    suits: Callable[[discord.Thread], bool] | None,
) -> discord.Thread:
    bot = services.bot
    channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Refused("no_threads_here")
    if channel.guild.me:
        check_can_make_thread(channel, channel.permissions_for(channel.guild.me), words)
    await services.traffic.channel_request()
    # Discord is asked, since the cache is empty just after a start.
    for thread in await channel.guild.active_threads():
        ours = thread.parent_id == channel_id and bot.user and thread.owner_id == bot.user.id
        taken = services.games.at(Channel(thread.id)) or services.tournaments.at(thread.id)
        wanted = suits(thread) if suits else thread.name == name
        if ours and wanted and not (taken or thread.locked):
            return thread
    await services.traffic.channel_request()
    public = discord.ChannelType.public_thread
    try:
        return await channel.create_thread(name=name, type=public, auto_archive_duration=4320)
    except discord.HTTPException as error:
        if error.code != _NAME_BLOCKED:
            raise
    return await channel.create_thread(name="Danish", type=public, auto_archive_duration=4320)
