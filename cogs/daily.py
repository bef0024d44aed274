"""The daily deal."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.alone import daily as actions
from danish.ui.core.translator import described
from danish.ui.routing.context import services_of
from danish.ui.routing.router import run


class DailyDeal(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.service = services_of(bot).daily

    async def cog_load(self) -> None:
        self.service.expire_tries()

    @commands.Cog.listener()
    async def on_socket_event_type(self, _: str) -> None:
        """Only a real gateway sends this. A simulated one would hold each tap up for the work."""
        self.bot.remove_listener(self.on_socket_event_type)
        self.service.prepare_deals()

    @app_commands.command(description=described("command.daily"))
    async def daily(self, interaction: Interaction) -> None:
        await run(interaction, actions.play)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(DailyDeal(bot))
