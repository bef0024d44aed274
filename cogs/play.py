"""Making moves."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.core.context import Context
from danish.ui.core.router import run
from danish.ui.core.translator import described
from danish.ui.play import actions, hint, log, options, swapping, typed  # noqa: F401 (buttons)


class Play(commands.Cog):
    @app_commands.command(description=described("command.play"))
    @app_commands.describe(move=described("command.play_move"))
    async def play(self, interaction: Interaction, move: str) -> None:
        await run(interaction, typed.play, None, move)

    @play.autocomplete("move")
    async def legal_moves(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        moves = await typed.suggestions(Context(interaction), text)
        return [app_commands.Choice(name=label, value=value) for label, value in moves]

    @app_commands.command(description=described("command.hand"))
    async def hand(self, interaction: Interaction) -> None:
        await run(interaction, actions.show_hand)

    @app_commands.command(description=described("command.hint"))
    async def hint(self, interaction: Interaction) -> None:
        await run(interaction, hint.hint, None)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Play())
