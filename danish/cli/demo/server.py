"""The demo's Discord server: one channel, a few people, and the bot."""

import os
import sys
import threading
import webbrowser

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from danish.app import create_bot
from danish.config import Config
from danish.render import card_emojis

from ..stopping import until_stopped
from .live import LiveEnv, LivePreview

MANAGER, *OTHERS = "Anna", "Marco", "Giulia", "Tom"
TOPIC = "Type /start to play, /help to learn"
WELCOME = f"""
The demo is at {{url}}

Type a command, pick it from the list, and press Send:
  /start  plays a computer.
  /help   teaches the game.
  /join   opens a lobby. To seat more people, change "Viewing as" and join again.

{MANAGER} manages the server, so /settings is hers. Ctrl-C ends the demo.
"""


async def serve(config: Config, port: int | None, *, browse: bool) -> None:
    bot = create_bot(config)
    env = LiveEnv(bot, settle_timeout=30)
    # SimCord makes ids from its clock, which always starts at the same moment. So what is built
    # before the clock is set has the same id at every start, as the saved games need, and
    # nothing made afterwards can take the id of something in them.
    channel, people = _build_server(env)
    emojis = _install_emojis(env)
    env.backend.advance_clock(env.lag)

    async def play() -> None:
        await env.start()
        async with env.preview(
            channel, viewers=people, layout="channel", assets=emojis, port=port
        ) as preview:
            live = LivePreview(env, preview)
            print(WELCOME.format(url=preview.url), flush=True)
            if browse:
                _open_browser(preview.url)
            await live.run()

    async def close() -> None:
        try:
            await env.shutdown()
        finally:
            await bot.close()  # SimCord never does

    await until_stopped(play(), close)


def _build_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Danish"
    guild = env.create_guild("Card club")
    channel = guild.create_text_channel("danish", topic=TOPIC)
    rights = discord.Permissions(manage_guild=True, manage_messages=True)
    manager = guild.create_role("Manager", permissions=rights)
    people = [guild.add_member(env.create_user(MANAGER), roles=[manager])]
    people += [guild.add_member(env.create_user(name)) for name in OTHERS]
    return channel, people


def _install_emojis(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """SimCord drops the picture of an uploaded emoji, so the deck is put there beforehand."""
    pictures = {}
    for name, picture in card_emojis():
        emoji = env.backend.create_application_emoji(name)
        pictures[f"{CDN_BASE}/emojis/{emoji.id}.png"] = (f"{name}.png", picture)
    return pictures


def _open_browser(url: str) -> None:
    screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    # With no screen Python would start a text browser, which takes over the terminal.
    if screen or sys.platform in ("darwin", "win32"):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
