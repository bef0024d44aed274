"""Keeping a daily deal's hidden cards back until its day has ended."""

from danish.daily import end_of
from danish.origin import Daily
from danish.storage import FinishedGame, daily
from danish.ui.routing.context import Context


def held_back(ctx: Context, game: FinishedGame) -> str:
    """The sentence that says when all its cards can be seen. Empty if they can now."""
    if not isinstance(game.origin, Daily) or game.origin.day < ctx.services.daily.today():
        return ""
    return ctx.words("daily.held_back", time=end_of(game.origin.day))


async def without_held_back(ctx: Context, games: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Given labels and ids, leave out the caller's try at today's deal."""
    result = await ctx.store.read(daily.result, ctx.user_id, ctx.services.daily.today())
    return [game for game in games if result is None or game[1] != result.game_id]
