"""Playing alone, in private."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.alone import solo as actions
from danish.ui.core.translator import described
from danish.ui.routing.router import run

from .table import LEVEL_CHOICES, PRESET_CHOICES


class Solo(commands.Cog):
    @app_commands.command(description=described("command.solo"))
    @app_commands.describe(
        level=described("command.start_level"),
        opponents=described("command.solo_opponents"),
        rules=described("command.start_rules"),
        code=described("command.start_code"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, rules=PRESET_CHOICES)
    async def solo(
        self,
        interaction: Interaction,
        level: str | None = None,
        opponents: app_commands.Range[int, 1, 7] | None = None,
        rules: str | None = None,
        code: str | None = None,
    ) -> None:
        await run(interaction, actions.solo, level, opponents, rules, code)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Solo())
