"""What is kept about people, and for how long about servers."""

import asyncio
import logging

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from danish.storage import Shards, StorageError
from danish.ui.core.context import run, services_of
from danish.ui.core.reply import now
from danish.ui.core.translator import described
from danish.ui.privacy.actions import show_privacy

log = logging.getLogger(__name__)

ROUNDS_APART = 6 * 3600


class Privacy(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.services = services_of(bot)
        self._keeping_house = False

    @app_commands.command(description=described("command.privacy"))
    async def privacy(self, interaction: Interaction) -> None:
        await run(interaction, show_privacy)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.store.mark_left(guild.id, now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.store.mark_present(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Not before: until now, a server that is not listed may just not have arrived."""
        if not self._keeping_house:
            self._keeping_house = True
            self.services.background.spawn(self._keep_house())

    async def _keep_house(self) -> None:
        shards = Shards.of(self.services.config.shard_ids, self.services.config.shard_count)
        while True:
            present = {guild.id for guild in self.bot.guilds}  # those in an outage too
            try:
                await self.services.store.keep_house(present, shards, now())
            except StorageError as error:
                log.warning("Old data will be cleared at the next try: %s", error)
            await asyncio.sleep(ROUNDS_APART)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy(bot))
