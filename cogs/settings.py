"""/settings, and the events after which the roles chosen there may need putting right."""

import discord
from discord import Interaction, app_commands
from discord.abc import GuildChannel
from discord.ext import commands

from danish.ui.core.registration import needs_server
from danish.ui.core.translator import described
from danish.ui.routing.context import services_of
from danish.ui.routing.router import run
from danish.ui.settings.setup import show_setup
from danish.ui.settings.setup_screen import SERVER


class Settings(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.roles = services_of(bot).roles
        self._started = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._started:
            self._started = True
            services_of(self.bot).tasks.spawn(self.roles.keep_right())

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_server_back(self, guild: discord.Guild) -> None:
        if self._started:
            self.roles.check(guild.id)

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_guild_channel_create")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, changed: discord.Role | GuildChannel | discord.Member, *_: object
    ) -> None:
        """Without the members intent, the only member whose changes are heard is the bot."""
        self.roles.check(changed.guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if isinstance(interaction.user, discord.Member):
            self.roles.see(interaction.user)

    @app_commands.command(description=described("command.settings"))
    @needs_server
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: Interaction) -> None:
        await run(interaction, show_setup, SERVER)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Settings(bot))
