"""Posting a season's podium by hand, where no channel has been told of it."""

from danish.games import Refused
from danish.storage import announcements, servers
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.routing.context import Context
from danish.ui.widgets.standings import wording_for

from .drawing import draw_season


async def post_season(ctx: Context, season: int) -> None:
    guild_id = ctx.guild_id
    if not ctx.manager:
        raise Refused("managers_only")
    is_over = 0 < season < await ctx.store.read(servers.season, guild_id)
    wording = await wording_for(ctx, public=True)
    screen = await draw_season(ctx.services, guild_id, season, wording) if is_over else None
    if screen is None:
        raise Refused("no_podium")
    if not await ctx.store.write(announcements.claim_season, guild_id, season):
        raise Refused("podium_posted")
    try:
        sent = await ctx.send(screen, public=True)
    except DISCORD_ERRORS:
        await ctx.store.write(announcements.release_season, guild_id, season)
        raise
    if not sent.public:
        await ctx.store.write(announcements.release_season, guild_id, season)
