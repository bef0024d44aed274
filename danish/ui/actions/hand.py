"""Answering with the hand, which is also where a refusal is explained."""

from collections.abc import Awaitable, Callable

from danish.rooms import Refused, Table, game

from ..call import Call, control
from ..screen import Screen
from ..screens.hand import Focus


async def answer_with_hand(
    call: Call, table: Table, focus: Focus | None = None, *, anew: bool = False
) -> None:
    await call.host.publishers.of(table).hands.answer(call, focus or Focus(), anew=anew)


async def at_the_table(
    call: Call, game_id: int | None, act: Callable[[Table], Awaitable[Focus | None]]
) -> None:
    """Do something as a player, then show the hand: with the reason, if it was refused."""
    live = call.room.table
    if live is None or live.seat_of(call.user_id) is None:
        if live is None:
            code = "old_game" if game_id else "no_game"
        else:
            code = "queued" if live.queued(call.user_id) else "not_seated"
        await call.show(Screen([call.refusal(Refused(code))]))
        return
    # Taken first, because the move may end the game.
    hands = call.host.publishers.of(live).hands
    try:
        focus = await act(call.room.live(game_id))
    except Refused as refused:
        focus = Focus(call.refusal(refused))
    await hands.answer(call, focus or Focus())


async def for_own_seat(call: Call, table: Table, change: Callable[[Table, int], Table]) -> None:
    """Change the caller's seat, which is looked up under the room's lock."""
    await call.room.change(lambda now: change(now, game.seat_in_play(now, call.user_id)), table.id)


@control("hand")
@control("refresh")
async def show_hand(call: Call) -> None:
    async def nothing(table: Table) -> None:
        return None

    await at_the_table(call, None, nothing)
