"""The coach's review of a finished game."""

from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from danish.ui.core.translator import described
from danish.ui.review import actions
from danish.ui.routing.context import Context
from danish.ui.routing.router import run


class Review(commands.Cog):
    @app_commands.command(description=described("command.review"))
    @app_commands.describe(game=described("command.review_game"))
    async def review(self, interaction: Interaction, game: str = "") -> None:
        await run(interaction, actions.review_typed, game)

    @review.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        games = await actions.suggestions(Context(interaction), typed)
        return [Choice(name=label, value=str(game_id)) for label, game_id in games]


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Review())
