"""What only a server's managers can change: channels, the loser's title and the season."""

from dataclasses import replace

from discord import ui

from danish.rooms import Refused
from danish.rooms.setup import LONGEST_TITLE

from ..call import Call, control
from ..names import tidy
from ..screen import control_id
from ..screens.settings import season_question, server_screen


def check_manager(call: Call) -> None:
    """Admins can open a command to anyone, and a button has no permission of its own."""
    if not call.manager:
        raise Refused("managers_only")


def existing(call: Call, channels: tuple[int, ...]) -> tuple[int, ...]:
    """A deleted channel must not be the only one where games are allowed."""
    guild = call.interaction.guild
    if guild is None or not guild.channels:
        return channels
    return tuple(filter(guild.get_channel, channels))


async def show_server(call: Call, note: str = "") -> None:
    check_manager(call)
    settings = await call.host.settings(call.guild_id)
    settings = replace(settings, channels=existing(call, settings.channels))
    season = await call.host.store.season(call.guild_id)
    await call.show(server_screen(settings, season, call.words, note))


@control("channels")
async def set_channels(call: Call, *chosen: str) -> None:
    check_manager(call)
    channels = tuple(map(int, chosen))
    await call.host.change_settings(call.guild_id, lambda old: replace(old, channels=channels))
    await show_server(call)


@control("ask_loser")
async def ask_loser(call: Call) -> None:
    check_manager(call)
    words = call.words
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
    await call.ask(form)


@control("loser")
async def set_loser(call: Call, title: str) -> None:
    check_manager(call)
    loser = tidy(title, LONGEST_TITLE)
    await call.host.change_settings(
        call.guild_id, lambda old: replace(old, setup=replace(old.setup, loser=loser))
    )
    await show_server(call)


@control("ask_season")
async def ask_season(call: Call, season: int) -> None:
    check_manager(call)
    await call.show(season_question(season, call.words))


@control("season")
async def start_season(call: Call, after: int) -> None:
    check_manager(call)
    season = await call.host.store.new_season(call.guild_id, after)
    await show_server(call, call.words("settings.season_begun", n=season))
