"""Answering with the hand, which is also where a refusal is explained."""

from collections.abc import Awaitable, Callable

from danish.games import Refused, Table, game
from danish.ui.core.context import Context, control
from danish.ui.core.screen import Screen

from .hand_screen import Focus


async def answer_with_hand(
    ctx: Context, table: Table, focus: Focus | None = None, *, anew: bool = False
) -> None:
    await ctx.services.publishers.of(table).hands.answer(ctx, focus or Focus(), anew=anew)


async def at_the_table(
    ctx: Context, game_id: int | None, act: Callable[[Table], Awaitable[Focus | None]]
) -> None:
    """Do something as a player, then show the hand: with the reason, if it was refused."""
    live = ctx.room.table
    if live is None or live.seat_of(ctx.user_id) is None:
        if live is None:
            code = "old_game" if game_id else "no_game"
        else:
            code = "queued" if live.queued(ctx.user_id) else "not_seated"
        await ctx.show(Screen([ctx.refusal(Refused(code))]))
        return
    # Taken first, because the move may end the game.
    hands = ctx.services.publishers.of(live).hands
    try:
        focus = await act(ctx.room.live(game_id))
    except Refused as refused:
        focus = Focus(ctx.refusal(refused))
    await hands.answer(ctx, focus or Focus())


async def for_own_seat(ctx: Context, table: Table, change: Callable[[Table, int], Table]) -> None:
    """Change the caller's seat, which is looked up under the room's lock."""
    await ctx.room.change(lambda now: change(now, game.seat_in_play(now, ctx.user_id)), table.id)


@control("hand")
@control("refresh")
async def show_hand(ctx: Context) -> None:
    async def nothing(table: Table) -> None:
        return None

    await at_the_table(ctx, None, nothing)
