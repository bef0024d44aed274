"""Learning the game."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui import commands as here
from danish.ui.core.translator import described
from danish.ui.guide import actions as guide
from danish.ui.routing.router import run


class Learn(commands.Cog):
    @app_commands.command(description=described("command.rules"))
    async def rules(self, interaction: Interaction) -> None:
        await run(interaction, here.show_rules)

    @app_commands.command(description=described("command.help"))
    async def help(self, interaction: Interaction) -> None:
        await run(interaction, guide.show_help)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Learn())
