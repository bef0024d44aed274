"""Learning the game, and making moves."""

from discord import Interaction, app_commands
from discord.ext import commands

from danish.ui import commands as here
from danish.ui.core.translator import described
from danish.ui.guide import actions as guide
from danish.ui.play import hint, typed
from danish.ui.routing.context import Context
from danish.ui.routing.router import run


class Play(commands.Cog):
    @app_commands.command(description=described("command.play"))
    @app_commands.describe(move=described("command.play_move"))
    async def play(self, interaction: Interaction, move: str) -> None:
        await run(interaction, here.in_game, typed.play, move)

    @play.autocomplete("move")
    async def legal_moves(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        ctx = Context(interaction)
        await ctx.follow_options()
        moves = await here.suggest_moves(ctx, text)
        return [app_commands.Choice(name=label, value=value) for label, value in moves]

    @app_commands.command(description=described("command.hand"))
    async def hand(self, interaction: Interaction) -> None:
        await run(interaction, here.hand)

    @app_commands.command(description=described("command.hint"))
    async def hint(self, interaction: Interaction) -> None:
        await run(interaction, here.in_game, hint.hint)

    @app_commands.command(description=described("command.rules"))
    async def rules(self, interaction: Interaction) -> None:
        await run(interaction, here.show_rules)

    @app_commands.command(description=described("command.help"))
    async def help(self, interaction: Interaction) -> None:
        await run(interaction, guide.show_help)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Play())
