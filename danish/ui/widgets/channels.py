"""Where a server allows games to be played."""

import discord

from danish.games import Refused
from danish.ui.routing.context import Context


def existing(ctx: Context, channels: tuple[int, ...]) -> tuple[int, ...]:
    """Leave out deleted channels, which must not be the only ones where games are allowed."""
    guild = ctx.interaction.guild
    if guild is None or not guild.channels:
        return channels
    return tuple(filter(guild.get_channel, channels))


async def check_allowed_here(ctx: Context, *, joining: bool = False) -> None:
    """A table that was open before its channel was barred may finish, but takes no queue."""
    allowed = existing(ctx, (await ctx.settings.of(ctx.server_id)).channels)
    channel, live = ctx.interaction.channel, ctx.games.at(ctx.place)
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    finishing = live and (live.phase == "lobby" or live.seat_of(ctx.user_id) is not None)
    if allowed and not {ctx.place.id, parent} & {*allowed} and not (joining and finishing):
        listed = [f"<#{channel_id}>" for channel_id in allowed]
        raise Refused("wrong_channel", channels=ctx.words.any_of(listed))
