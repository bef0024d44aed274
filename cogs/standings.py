"""Leaderboards, stats, and looking back at past games."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from danish.ui.core.registration import needs_server
from danish.ui.core.translator import described
from danish.ui.review import actions as review
from danish.ui.routing.context import Context
from danish.ui.routing.router import run
from danish.ui.standings import history, leaderboard, replay, stats

# Bad language in a registered command, even in a value, can bar an app from verification.
_CHOSEN_AS = {"shitheads": "shame"}
_MEASURES = [
    Choice(name=described(f"command.by.{key}"), value=_CHOSEN_AS.get(key, key))
    for key in leaderboard.MEASURES
]
_PERIODS = [
    Choice(name=described(f"command.period.{days}"), value=days)
    for days in (0, *leaderboard.PERIODS)
]


class StandingsCommands(commands.Cog):
    @app_commands.command(description=described("command.leaderboard"))
    @needs_server
    @app_commands.describe(
        by=described("command.leaderboard_by"), period=described("command.leaderboard_period")
    )
    @app_commands.choices(by=_MEASURES)
    @app_commands.choices(period=_PERIODS)
    async def leaderboard(
        self, interaction: Interaction, by: str = "rating", period: int = 0
    ) -> None:
        # A phone with an old list of commands sends the measure's own name.
        measure = next((key for key, value in _CHOSEN_AS.items() if value == by), by)
        await run(interaction, leaderboard.show_board, measure, period)

    @app_commands.command(description=described("command.stats"))
    @app_commands.describe(player=described("command.stats_player"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        who = player or interaction.user
        await run(interaction, stats.show_stats, who.id, who.display_name)

    @app_commands.command(description=described("command.history"))
    @app_commands.describe(player=described("command.history_player"))
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await run(interaction, history.open_history, player.id if player else None)

    @app_commands.command(description=described("command.replay"))
    @app_commands.describe(game=described("command.replay_game"))
    async def replay(self, interaction: Interaction, game: str = "") -> None:
        await run(interaction, replay.replay_typed, game)

    @replay.autocomplete("game")
    async def recent_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        games = await replay.suggestions(Context(interaction), typed)
        return [Choice(name=label, value=str(game_id)) for label, game_id in games]

    @app_commands.command(description=described("command.review"))
    @app_commands.describe(game=described("command.review_game"))
    async def review(self, interaction: Interaction, game: str = "") -> None:
        await run(interaction, review.review_typed, game)

    @review.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        games = await review.suggestions(Context(interaction), typed)
        return [Choice(name=label, value=str(game_id)) for label, game_id in games]


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(StandingsCommands())
