"""Before play: choosing the three cards that go face up."""

from danish.games import Table
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context

from .actions import player_action


@player_action
async def pick(ctx: Context, table: Table, index: int | None = None) -> HandOverlay:
    return HandOverlay(picked=index)


@player_action
async def swap(ctx: Context, table: Table, cards: str, tapped: int) -> None:
    """`tapped` only keeps two buttons with the same outcome apart."""
    await ctx.games.swap(table.id, ctx.user_id, cards.split())


@player_action
async def ready(ctx: Context, table: Table) -> None:
    await ctx.games.ready(table.id, ctx.user_id)
