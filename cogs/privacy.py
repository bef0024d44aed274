"""/privacy, and the periodic work on stored data: catching up, and deleting what has expired."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from danish.storage import Shards, StorageError, servers, upkeep
from danish.ui.core.translator import described
from danish.ui.privacy.actions import show_privacy
from danish.ui.routing.context import services_of
from danish.ui.routing.router import run

log = logging.getLogger(__name__)

PURGE_INTERVAL = 6 * 3600


class Privacy(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.services = services_of(bot)
        self._started = False
        self._used: set[int] = set()  # servers without the bot, since the last purge

    @app_commands.command(description=described("command.privacy"))
    async def privacy(self, interaction: Interaction) -> None:
        await run(interaction, show_privacy)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.store.write(servers.mark_left, guild.id, self.services.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.store.write(servers.mark_present, guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A server can have the commands and not the bot. Using them counts as having it."""
        guild_id = interaction.guild_id
        if guild_id and guild_id not in self._used and not self.bot.get_guild(guild_id):
            with suppress(StorageError):  # the next interaction tries again
                await self.services.store.write(servers.mark_present, guild_id)
                self._used.add(guild_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the periodic work. Until READY, the list of servers is incomplete."""
        if not self._started:
            self._started = True
            self.services.tasks.spawn(self._maintain())

    async def _maintain(self) -> None:
        # Not discord.ext.tasks, which schedules by the wall clock.
        shards = Shards.of(self.services.config.shard_ids, self.services.config.shard_count)
        while True:
            present = {guild.id for guild in self.bot.guilds}  # those in an outage too
            try:
                await self.services.standings.catch_up(shards)
                await upkeep.purge_expired(
                    self.services.store, present, shards, self.services.now()
                )
            except StorageError as error:
                log.warning("Old data will be cleared at the next try: %s", error)
            self._used.clear()
            await asyncio.sleep(PURGE_INTERVAL)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy(bot))
