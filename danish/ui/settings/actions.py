"""For a server's managers: the channels, the loser's title and forfeit, and the season."""

from dataclasses import replace

from danish.games import Refused
from danish.names import tidy
from danish.settings.calendar import SEASON_MONTHS, TURN_JOB
from danish.settings.setup import LONGEST_TITLE
from danish.standings import seasons
from danish.storage import activity, announcements, schedule, servers
from danish.ui.core.forms import Field, text_form
from danish.ui.core.screen import control_id
from danish.ui.routing.context import Context
from danish.ui.widgets.announcing import why_closed
from danish.ui.widgets.channels import existing
from danish.ui.widgets.time_zone import zone_form, zone_named

from .screens import ServerFacts, season_question, server_screen

_LONGEST_FORFEIT = 100


def check_manager(ctx: Context) -> None:
    """Admins can open a command to anyone, and a button has no permission of its own."""
    if ctx.server_id is None:
        raise Refused("settings_need_server")
    if not ctx.manager:
        raise Refused("managers_only")


async def show_server(ctx: Context, note: str = "", *, season_ended: bool = False) -> None:
    check_manager(ctx)
    settings = await ctx.settings.of(ctx.guild_id)
    settings = replace(settings, channels=existing(ctx, settings.channels))
    store, guild_id = ctx.store, ctx.guild_id
    season = await store.read(servers.season, guild_id)
    turn = await store.read(schedule.find, TURN_JOB, guild_id)
    trouble = await announcing_trouble(ctx, settings.announce_channel)
    offer = season_ended and bool(trouble or not settings.announce_channel)
    if offer:
        await ctx.services.standings.update(guild_id)
        offer = await store.browse(seasons.is_unposted, guild_id, season - 1)
    played = await store.browse(activity.recent, guild_id, ctx.services.now())
    facts = ServerFacts(season, turn.due_at if turn else None, offer, trouble, played)
    await ctx.show(server_screen(settings, facts, ctx.words, note))


async def announcing_trouble(ctx: Context, channel_id: int | None) -> str:
    """Why announcements are not reaching their channel. Empty if they are, or have none."""
    if channel_id is None:
        return ""
    why = why_closed(ctx.services.bot, ctx.guild_id, channel_id, ctx.words)
    if not why and await ctx.store.read(announcements.was_refused, ctx.guild_id, channel_id):
        why = ctx.words("announce.refused")
    return why and f"⚠️ {why}"


async def set_channels(ctx: Context, *chosen: str) -> None:
    check_manager(ctx)
    await ctx.settings.change(ctx.guild_id, channels=tuple(map(int, chosen)))
    await show_server(ctx)


async def ask_loser(ctx: Context) -> None:
    check_manager(ctx)
    words, title = ctx.words, (await ctx.settings.of(ctx.guild_id)).setup.loser
    label, hint = words("settings.loser_label"), words("settings.loser_help")
    field = Field("title", label, hint, LONGEST_TITLE, title, required=False)
    await ctx.ask(text_form(words("settings.rename"), control_id("loser"), field))


async def set_loser(ctx: Context, title: str) -> None:
    check_manager(ctx)
    await ctx.settings.change(ctx.guild_id, loser=tidy(title, LONGEST_TITLE))
    await show_server(ctx)


async def ask_forfeit(ctx: Context) -> None:
    check_manager(ctx)
    words, line = ctx.words, (await ctx.settings.of(ctx.guild_id)).forfeit
    label, hint = words("settings.forfeit_label"), words("settings.forfeit_help")
    field = Field("line", label, hint, _LONGEST_FORFEIT, line, required=False)
    await ctx.ask(text_form(words("settings.set_forfeit"), control_id("forfeit"), field))


async def set_forfeit(ctx: Context, line: str) -> None:
    check_manager(ctx)
    await ctx.settings.change(ctx.guild_id, forfeit=tidy(line, _LONGEST_FORFEIT))
    await show_server(ctx)


async def ask_zone(ctx: Context) -> None:
    check_manager(ctx)
    current = (await ctx.settings.of(ctx.guild_id)).time_zone
    await ctx.ask(zone_form(control_id("zone"), ctx.words, current))


async def set_zone(ctx: Context, text: str) -> None:
    check_manager(ctx)
    await ctx.settings.change(ctx.guild_id, time_zone=zone_named(text))
    ctx.services.schedule.wake()  # The season's last midnight has moved.
    await show_server(ctx)


async def set_turns(ctx: Context, length: str) -> None:
    check_manager(ctx)
    if length not in SEASON_MONTHS:
        raise Refused("stale")
    await ctx.settings.change(ctx.guild_id, season_months=SEASON_MONTHS[length])
    ctx.services.schedule.wake()
    await show_server(ctx)


async def ask_season(ctx: Context, season: int) -> None:
    check_manager(ctx)
    await ctx.show(season_question(season, ctx.words))


async def start_season(ctx: Context, after: int) -> None:
    check_manager(ctx)
    season = await ctx.store.write(seasons.end, ctx.guild_id, after, ctx.services.now())
    ctx.services.schedule.wake()
    await show_server(ctx, ctx.words("settings.season_begun", n=season), season_ended=True)
