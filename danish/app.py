"""The bot itself: wiring, start-up and shutdown."""

import importlib.util
import pkgutil
from contextlib import AsyncExitStack
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from danish.config import Config
from danish.games import Games
from danish.games.computers import ComputerPlayers
from danish.players import WorkerPool
from danish.storage import Store
from danish.tasks import BackgroundTasks
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.limiter import ClickLimiter
from danish.ui.core.reply import now
from danish.ui.core.services import Services
from danish.ui.core.translator import Translator
from danish.ui.delivery import Delivery, Traffic
from danish.ui.delivery.outbox import Shared
from danish.ui.play.screens import GameScreens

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
        self._cleanup = AsyncExitStack()
        # Discord echoes every edit to a table, and discord.py would parse each one for nobody.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda data: None

    async def setup_hook(self) -> None:
        config = self.config
        store = await Store.open(config.database)
        self._cleanup.push_async_callback(store.close)
        store.claim(config.shard_ids, config.shard_count)
        self.services = services = self._wire(store)
        for name in _cogs():
            await self.load_extension(name)
        await services[Delivery].load()
        await services.games.load(config.shard_ids, config.shard_count)
        await self.tree.set_translator(Translator())
        # Commands and emojis belong to the whole application, so one process sees to them.
        first = config.shard_ids is None or 0 in config.shard_ids
        if first:
            await self.tree.sync()
        services.background.spawn(services.emojis.fetch(self, upload=first))

    def _wire(self, store: Store) -> Services:
        """Build each service, subscribe it to the games, and arrange for its shutdown."""
        config, tasks, emojis = self.config, BackgroundTasks(), CardEmojis()
        games, pool = Games(store, tasks, now), WorkerPool(config.workers)
        computers = ComputerPlayers(games, pool, config.pace, tasks.spawn)
        screens = GameScreens(store, emojis)
        delivery = Delivery(Shared(self, games, store, screens, Traffic(config), tasks.spawn))
        for subscriber in (computers, delivery):
            games.subscribe(subscriber.hear)
        for close in (pool.close, computers.close, delivery.close, games.stop_clocks):
            self._cleanup.callback(close)
        self._cleanup.push_async_callback(tasks.close)
        limiter = ClickLimiter(config.pace)
        services = Services(config, store, games, tasks, emojis, limiter, delivery.answering)
        services.add(pool)
        services.add(delivery)
        return services

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = self.config.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close_services(self) -> None:
        await self._cleanup.aclose()

    async def close(self) -> None:
        try:
            await self.close_services()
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
