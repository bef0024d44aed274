"""Playing alone, in private: /solo and /daily."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.alone import daily, solo
from danish.ui.core.translator import described
from danish.ui.routing.context import services_of
from danish.ui.routing.router import run

from .table import LEVEL_CHOICES, PRESET_CHOICES


class Alone(commands.Cog):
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
        await run(interaction, daily.play)

    @app_commands.command(description=described("command.solo"))
    @app_commands.describe(
        level=described("command.start_level"),
        opponents=described("command.solo_opponents"),
        rules=described("command.start_rules"),
        code=described("command.start_code"),
        quick=described("command.start_quick"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, rules=PRESET_CHOICES)
    async def solo(
        self,
        interaction: Interaction,
        level: str | None = None,
        opponents: app_commands.Range[int, 1, 7] | None = None,
        rules: str | None = None,
        code: str | None = None,
        quick: bool | None = None,
    ) -> None:
        await run(interaction, solo.solo, level, opponents, rules, code, quick)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Alone(bot))
