"""What only a server's managers can change: channels, the loser's title and the season."""

from dataclasses import replace

from discord import ui

from danish.games import Refused
from danish.games.setup import LONGEST_TITLE
from danish.ui.core.context import Context, control
from danish.ui.core.names import tidy
from danish.ui.core.screen import control_id

from .channels import existing
from .screens import season_question, server_screen


def check_manager(ctx: Context) -> None:
    """Admins can open a command to anyone, and a button has no permission of its own."""
    if not ctx.manager:
        raise Refused("managers_only")


async def show_server(ctx: Context, note: str = "") -> None:
    check_manager(ctx)
    settings = await ctx.games.settings.of(ctx.guild_id)
    settings = replace(settings, channels=existing(ctx, settings.channels))
    season = await ctx.store.season(ctx.guild_id)
    await ctx.show(server_screen(settings, season, ctx.words, note))


@control("channels")
async def set_channels(ctx: Context, *chosen: str) -> None:
    check_manager(ctx)
    channels = tuple(map(int, chosen))
    await ctx.games.settings.change(ctx.guild_id, channels=channels)
    await show_server(ctx)


@control("ask_loser")
async def ask_loser(ctx: Context) -> None:
    check_manager(ctx)
    words = ctx.words
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="title",
        placeholder=words("result.shithead"),
        required=False,
        max_length=LONGEST_TITLE,
    )
    form = ui.Modal(title=words("settings.rename"), custom_id=control_id("loser"))
    form.add_item(
        ui.Label(
            text=words("settings.loser_label"),
            description=words("settings.loser_help"),
            component=field,
        )
    )
    form.stop()
    await ctx.ask(form)


@control("loser")
async def set_loser(ctx: Context, title: str) -> None:
    check_manager(ctx)
    loser = tidy(title, LONGEST_TITLE)
    await ctx.games.settings.change(ctx.guild_id, loser=loser)
    await show_server(ctx)


@control("ask_season")
async def ask_season(ctx: Context, season: int) -> None:
    check_manager(ctx)
    await ctx.show(season_question(season, ctx.words))


@control("season")
async def start_season(ctx: Context, after: int) -> None:
    check_manager(ctx)
    season = await ctx.store.new_season(ctx.guild_id, after)
    await show_server(ctx, ctx.words("settings.season_begun", n=season))
