"""The daily deal."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.core.router import run
from danish.ui.core.translator import described
from danish.ui.daily import actions


class DailyDeal(commands.Cog):
    @app_commands.command(description=described("command.daily"))
    async def daily(self, interaction: Interaction) -> None:
        await run(interaction, actions.play)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(DailyDeal())
