"""/privacy, and the periodic deletion of expired data."""

import asyncio
import logging

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from danish.storage import Shards, StorageError, retention
from danish.ui.core.context import run, services_of
from danish.ui.core.reply import now
from danish.ui.core.translator import described
from danish.ui.privacy.actions import show_privacy

log = logging.getLogger(__name__)

PURGE_INTERVAL = 6 * 3600


class Privacy(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.services = services_of(bot)
        self._purging = False

    @app_commands.command(description=described("command.privacy"))
    async def privacy(self, interaction: Interaction) -> None:
        await run(interaction, show_privacy)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.store.write(retention.mark_left, guild.id, now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.store.write(retention.mark_present, guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the purge. Until READY, the list of servers is incomplete."""
        if not self._purging:
            self._purging = True
            self.services.background.spawn(self._purge_forever())

    async def _purge_forever(self) -> None:
        # Not discord.ext.tasks, which schedules by the wall clock.
        shards = Shards.of(self.services.config.shard_ids, self.services.config.shard_count)
        while True:
            present = {guild.id for guild in self.bot.guilds}  # those in an outage too
            try:
                await self.services.store.purge_expired(present, shards, now())
            except StorageError as error:
                log.warning("Old data will be cleared at the next try: %s", error)
            await asyncio.sleep(PURGE_INTERVAL)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy(bot))
