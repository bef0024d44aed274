"""Learning the game."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.actions import guide, rules
from danish.ui.call import run
from danish.ui.translator import described


class Learn(commands.Cog):
    @app_commands.command(description=described("command.rules"))
    async def rules(self, interaction: Interaction) -> None:
        await run(interaction, rules.show_rules)

    @app_commands.command(description=described("command.help"))
    async def help(self, interaction: Interaction) -> None:
        await run(interaction, guide.show_help)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Learn())
