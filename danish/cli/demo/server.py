"""The demo's Discord server: its channels, some people, and the bot."""

import os
import sys
import threading
import webbrowser
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from danish.app import create_bot
from danish.config import Config
from danish.i18n import catalog_for
from danish.render.cards import card_emojis
from danish.tournaments.pairing import table_sizes

from ..stopping import until_stopped
from .live import LiveEnv, LivePreview, fit_phones
from .scene import MANAGER, NAMES, Lobby, Scene, Server
from .tournament import Evening

TOPIC = "/start · /join · /help"
WELCOME = f"""
The demo is at {{url}}

{{instructions}}

To use a command, type it, pick it from the list and press Send: try /help.
{MANAGER} manages the server, so /settings is hers. Ctrl-C ends the demo.
"""


async def serve(
    config: Config, scene: Scene, language: str, port: int | None, *, browse: bool
) -> None:
    bot = create_bot(config)
    env = LiveEnv(bot, settle_timeout=30)
    # SimCord makes ids from its clock, which always starts at the same moment. So what is built
    # before the clock is set has the same id at every start, as the saved games need, and
    # nothing made afterwards can take the id of something in them.
    server = _build_server(env, scene, language)
    emojis = install_emojis(env)
    env.backend.advance_clock(env.lag)
    _speak(env, language)

    async def play() -> None:
        await env.start()
        await scene.open(server)
        preview = env.preview(
            server.channel, viewers=server.people, layout="channel", assets=emojis, port=port
        )
        fit_phones(preview)
        async with preview:
            live = LivePreview(env, preview)
            print(WELCOME.format(url=preview.url, instructions=scene.instructions), flush=True)
            if browse:
                _open_browser(preview.url)
            await live.run(lambda: scene.tick(server))

    async def close() -> None:
        try:
            await env.shutdown()
        finally:
            await bot.close()  # SimCord never closes the bot.

    await until_stopped(play(), close)


def _build_server(env: simcord.Env, scene: Scene, language: str) -> Server:
    env.backend.bot_user.name = "Danish"
    guild = env.create_guild("Card club")
    club = guild.create_text_channel(Lobby.channel, topic=TOPIC)
    rights = discord.Permissions(manage_guild=True, manage_messages=True)
    manager = guild.create_role("Manager", permissions=rights)
    people = [
        guild.add_member(env.create_user(name), roles=[manager] * (name == MANAGER))
        for name in NAMES[: scene.people]
    ]
    env.backend.advance_clock(1)  # The next ids must not depend on the number of people.
    hall = guild.create_text_channel(Evening.channel, topic=TOPIC)
    # The bot takes up threads of its own that have a table's name. One that it made itself
    # would be gone at the next start, and the round with it.
    for number, _ in enumerate(table_sizes(Evening.people), 1):
        name = catalog_for(language)("tournament.table", n=number)
        env.backend.create_thread(hall.id, name, env.backend.bot_user.id, broadcast=False)
    return Server(env, guild, club if scene.channel == club.name else hall, people)


def install_emojis(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """SimCord drops the picture of an uploaded emoji, so the deck is put there beforehand."""
    pictures = {}
    for name, picture in card_emojis():
        emoji = env.backend.create_application_emoji(name)
        pictures[f"{CDN_BASE}/emojis/{emoji.id}.png"] = (f"{name}.png", picture)
    return pictures


def _speak(env: simcord.Env, language: str) -> None:
    """SimCord says that everyone speaks English, so its interactions are relabelled."""
    emit = env.backend.emit
    locale = next(each.value for each in discord.Locale if each.value.startswith(language))

    def relabel(event: str, payload: Any, *args: Any, **kwargs: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = locale
        emit(event, payload, *args, **kwargs)

    env.backend.emit = relabel  # type: ignore[method-assign]


def _open_browser(url: str) -> None:
    screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    # With no screen Python would start a text browser, which takes over the terminal.
    if screen or sys.platform in ("darwin", "win32"):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
