"""A public thread for each table. Discord is slow to make them, so they are used again."""

import asyncio
import logging
from contextlib import suppress

import discord

from danish.games import Channel, Games
from danish.i18n import catalog_for
from danish.tournaments.runner import NoThreads
from danish.tournaments.tournament import Tournament, Trouble
from danish.ui.core.errors import DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, describe, fault_of

log = logging.getLogger(__name__)

_TOO_MANY_THREADS = 160006
_UNKNOWN_MEMBER = 10007
_TROUBLES: dict[Fault, Trouble] = {Fault.FORBIDDEN: "forbidden", Fault.PASSING: "outage"}


async def find_threads(
    bot: discord.Client, games: Games, tournament: Tournament, count: int
) -> list[int]:
    """The ids of this many threads that are free for a game. Raises NoThreads."""
    try:
        return await _find(bot, games, tournament, count)
    except DISCORD_ERRORS as error:
        log.warning("Tournament %d has no thread for a table (%s)", tournament.id, describe(error))
        if getattr(error, "code", None) == _TOO_MANY_THREADS:
            raise NoThreads("too_many") from None
        raise NoThreads(_TROUBLES.get(fault_of(error), "refused")) from None


async def has_left(bot: discord.Client, guild_id: int, user_id: int) -> bool:
    """Without the members intent, Discord tells us only when asked. Raises NoThreads."""
    try:
        async with asyncio.timeout(REQUEST_TIMEOUT):
            await (bot.get_guild(guild_id) or await bot.fetch_guild(guild_id)).fetch_member(user_id)
    except DISCORD_ERRORS as error:
        if fault_of(error) is Fault.PASSING:
            raise NoThreads("outage") from None
        return getattr(error, "code", None) == _UNKNOWN_MEMBER
    return False


async def _find(bot: discord.Client, games: Games, tournament: Tournament, count: int) -> list[int]:
    channel_id, words = tournament.channel_id, catalog_for(tournament.setup.language)
    channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise NoThreads("refused")
    # Asked of Discord, since the cache is empty just after a start.
    ours = {
        thread.id: thread
        for thread in await channel.guild.active_threads()
        if thread.parent_id == channel_id and bot.user and thread.owner_id == bot.user.id
    }
    # Those made just before a kill or a refusal were never saved, and are known by their names.
    spare = [thread for thread in ours.values() if thread.id not in tournament.threads]

    found = []
    for number in range(1, count + 1):
        name = words("tournament.table", n=number)
        known = [thread for thread in spare if thread.name == name]
        for thread_id in tournament.threads[number - 1 : number]:
            with suppress(discord.NotFound):
                saved = ours.get(thread_id) or await bot.fetch_channel(thread_id)
                known = [saved, *known] if isinstance(saved, discord.Thread) else known
        free = (each for each in known if not (each.locked or games.at(Channel(each.id))))
        thread = next(free, None) or await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=60
        )
        found.append(thread.id)
    return found
