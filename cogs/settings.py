"""A server's defaults."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.core.translator import described
from danish.ui.routing.router import run
from danish.ui.settings.setup import show_setup
from danish.ui.settings.setup_screen import SERVER


class Settings(commands.Cog):
    @app_commands.command(description=described("command.settings"))
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: Interaction) -> None:
        await run(interaction, show_setup, SERVER)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Settings())
