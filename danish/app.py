"""The bot itself: wiring, start-up and shutdown."""

import gc
import importlib.util
import pkgutil
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from danish.config import Config
from danish.storage import Store
from danish.ui import features  # noqa: F401
from danish.ui.core.services import Services
from danish.ui.core.translator import Translator

#: The least that the bot needs.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class DanishBot(commands.AutoShardedBot):
    services: Services  # from `setup_hook` on

    def __init__(self, config: Config) -> None:
        shards: dict[str, Any] = {"shard_ids": list(config.shard_ids)} if config.shard_ids else {}
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are counted, never read: no privileged intent is needed.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            # A simulated Discord needs a number. `connect` hands the choice back to the real one.
            shard_count=config.shard_count or 1,
            **shards,
        )
        self.config = config
        # Discord echoes every edit to a table, and discord.py would parse each one for nobody.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda data: None

    async def setup_hook(self) -> None:
        config = self.config
        store = await Store.open(config.database)
        self.services = Services(self, config, store)
        store.claim(config.shard_ids, config.shard_count)
        await self.services.rooms.load(config.shard_ids, config.shard_count)
        for name in _cogs():
            await self.load_extension(name)
        await self.tree.set_translator(Translator())
        # Commands and emojis belong to the whole application, so one process sees to them.
        first = config.shard_ids is None or 0 in config.shard_ids
        if first:
            await self.tree.sync()
        self.services.background.spawn(self.services.emojis.fetch(self, upload=first))

    async def connect(self, *, reconnect: bool = True) -> None:
        # Python's own thresholds spend a tenth of a busy bot's CPU on looking for garbage.
        gc.set_threshold(5000, 5, 2)
        self.shard_count = self.config.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        try:
            if hasattr(self, "services"):
                await self.services.close()
        finally:
            await super().close()


def create_bot(config: Config | None = None) -> DanishBot:
    """The unstarted bot, configured from the environment. It needs no token until it starts."""
    return DanishBot(config or Config.from_environment())


def command_names() -> set[str]:
    """The slash commands that the bot registers."""
    return {
        command.name
        for name in _cogs()
        for cog in vars(importlib.import_module(name)).values()
        if isinstance(cog, commands.CogMeta)
        for command in cog.__cog_app_commands__
    }


def _cogs() -> list[str]:
    """A wheel holds them inside the package, and a checkout beside it."""
    package = "danish.cogs" if importlib.util.find_spec("danish.cogs") else "cogs"
    folders = importlib.import_module(package).__path__
    return [f"{package}.{module.name}" for module in pkgutil.iter_modules(folders)]
