"""Making moves."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui.core.context import Context, run
from danish.ui.core.translator import described
from danish.ui.play import actions as playing
from danish.ui.play import hand


class Play(commands.Cog):
    @app_commands.command(description=described("command.play"))
    @app_commands.describe(move=described("command.play_move"))
    async def play(self, interaction: Interaction, move: str) -> None:
        await run(interaction, playing.play, move)

    @play.autocomplete("move")
    async def legal_moves(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        ctx = Context(interaction)
        moves = playing.suggestions(ctx.room.table, ctx.user_id, typed, ctx.words)
        return [app_commands.Choice(name=label, value=value) for label, value in moves]

    @app_commands.command(description=described("command.hand"))
    async def hand(self, interaction: Interaction) -> None:
        await run(interaction, hand.show_hand)

    @app_commands.command(description=described("command.hint"))
    async def hint(self, interaction: Interaction) -> None:
        await run(interaction, playing.hint)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Play())
