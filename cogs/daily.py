"""The daily deal."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from danish.daily import DAILY, Daily
from danish.players import WorkerPool
from danish.ui.core.context import run, services_of
from danish.ui.core.translator import described
from danish.ui.daily import actions


class DailyDeal(commands.Cog):
    @app_commands.command(description=described("command.daily"))
    async def daily(self, interaction: Interaction) -> None:
        await run(interaction, actions.play)


async def setup(bot: commands.Bot) -> None:
    services = services_of(bot)
    pool = services[WorkerPool]
    services.add(Daily(services.store, services.games, pool, services.background, services.now))
    services.private_results[DAILY] = partial(actions.last_screen, services)
    await bot.add_cog(DailyDeal())
