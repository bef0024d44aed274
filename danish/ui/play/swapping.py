"""Before play: choosing the three cards that go face up."""

from danish.games import Table
from danish.ui.core.context import Context
from danish.ui.core.router import control
from danish.ui.delivery import Focus

from .actions import player_action


@control("pick")
@player_action
async def pick(ctx: Context, table: Table, index: int | None = None) -> Focus:
    return Focus(picked=index)


@control("swap")
@player_action
async def swap(ctx: Context, table: Table, cards: str, tapped: int) -> None:
    """`tapped` only keeps two buttons with the same outcome apart."""
    await ctx.games.swap(table.id, ctx.user_id, cards.split())


@control("ready")
@player_action
async def ready(ctx: Context, table: Table) -> None:
    await ctx.games.ready(table.id, ctx.user_id)
