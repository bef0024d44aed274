"""/challenge: a duel, for people who are not online together."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from danish.settings.setup import CLOCKS
from danish.ui.challenge import actions
from danish.ui.core.translator import described
from danish.ui.routing.router import run

from .table import PRESET_CHOICES

_SLOW_FIRST = (*CLOCKS[-2:], *CLOCKS[:-2])
_CLOCK_CHOICES = [app_commands.Choice(name=described(f"clock.{x}"), value=x) for x in _SLOW_FIRST]


class Challenge(commands.Cog):
    @app_commands.command(description=described("command.challenge"))
    @app_commands.describe(
        opponent=described("command.challenge_opponent"),
        clock=described("command.challenge_clock"),
        rules=described("command.start_rules"),
        quick=described("command.challenge_quick"),
    )
    @app_commands.choices(clock=_CLOCK_CHOICES)
    @app_commands.choices(rules=PRESET_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: User | None = None,
        clock: int | None = None,
        rules: str | None = None,
        quick: bool | None = None,
    ) -> None:
        await run(interaction, actions.challenge, opponent, clock, rules, quick)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Challenge())
