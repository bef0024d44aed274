"""Who may see a finished game: its players, and whoever can see the channel it was played in."""

import asyncio
from contextlib import suppress
from random import sample

import discord

from danish.games import Refused
from danish.storage import FinishedGame, StorageError, Viewer, archive, history
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.routing.context import Context

# An archived thread is not cached, so Discord is asked about it, once. These bound the wait.
_MOST_LOOKUPS = 10
_LOOKUP_TIMEOUT = 1.5


async def find_game(ctx: Context, game_id: int) -> FinishedGame:
    """A finished game that the caller may see. Raises Refused.

    A live game, a private one and another server's get the same refusal as one that never was.
    """
    game = await ctx.store.read(archive.find, game_id)
    if game and game.seat_of(ctx.user_id) is not None:
        return game
    if game is None or game.private or game.guild_id != ctx.server_id:
        raise Refused("game_not_found", id=game_id)
    if game.channel_id == ctx.interaction.channel_id:
        return game
    if ctx.server_id is None:
        raise Refused("game_not_found", id=game_id)
    if await _hidden(ctx, {game.channel_id or 0: await ctx.store.read(history.parent_of, game_id)}):
        raise Refused("game_in_hidden_channel", id=game_id)
    return game


async def own_game(ctx: Context, game_id: int) -> tuple[FinishedGame, int]:
    """A finished game, and the caller's seat in it. Raises Refused."""
    game = await find_game(ctx, game_id)
    if (seat := game.seat_of(ctx.user_id)) is None:
        raise Refused("review_not_yours", id=game_id)
    return game, seat


async def viewer_of(ctx: Context) -> Viewer:
    """Work out which games the caller may see listed."""
    if ctx.server_id is None:
        return Viewer(ctx.user_id, None)
    parents = await ctx.store.browse(history.channels, ctx.server_id)
    return Viewer(ctx.user_id, ctx.server_id, await _hidden(ctx, parents))


async def _hidden(ctx: Context, parents: dict[int, int | None]) -> list[int]:
    """Which of these channels the caller is not known to see, given their stored parents."""
    if ctx.interaction.permissions.administrator:
        return []
    elsewhere = [channel_id for channel_id in parents if channel_id != ctx.interaction.channel_id]
    guild, member = ctx.interaction.client.get_guild(ctx.guild_id), ctx.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return elsewhere
    unknown = [each for each in parents if parents[each] is None and not guild.get_channel(each)]
    if found := await _parents_of(ctx, guild, unknown):
        with suppress(StorageError):  # it only saves asking again
            await ctx.store.write(history.set_parents, guild.id, found)

    def sees(channel_id: int) -> bool:
        channel = guild.get_channel(found.get(channel_id) or parents[channel_id] or channel_id)
        return channel is not None and channel.permissions_for(member).view_channel

    return [channel_id for channel_id in elsewhere if not sees(channel_id)]


async def _parents_of(ctx: Context, guild: discord.Guild, channel_ids: list[int]) -> dict[int, int]:
    """The channel of each public thread, and 0 for a private or deleted one, as far as known."""
    found, refused = {}, ctx.services.refused_lookups

    async def look_up(channel_id: int) -> None:
        with suppress(*DISCORD_ERRORS):
            try:
                thread = guild.get_thread(channel_id) or await guild.fetch_channel(channel_id)
            except discord.NotFound:
                found[channel_id] = 0
            except (discord.Forbidden, discord.InvalidData):
                # This is not stored, since the bot may be let in later.
                refused.add(guild.id, channel_id)
            else:
                if isinstance(thread, discord.Thread):
                    found[channel_id] = 0 if thread.is_private() else thread.parent_id

    cached = [each for each in channel_ids if guild.get_thread(each)]
    others = [e for e in channel_ids if not (guild.get_thread(e) or refused.stands(guild.id, e))]
    # Suggestions are asked for at every keystroke, so they make do with what is known.
    typing = ctx.interaction.type is discord.InteractionType.autocomplete
    asked = [] if typing else sample(others, min(len(others), _MOST_LOOKUPS))
    with suppress(TimeoutError):
        async with asyncio.timeout(_LOOKUP_TIMEOUT):
            await asyncio.gather(*map(look_up, cached + asked))
    return found
