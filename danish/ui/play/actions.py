"""Moves by button, and the hand that answers everything a player does."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from danish.engine import Reason, legal_moves
from danish.games import Refused, Table
from danish.text.choices import spell
from danish.text.refusals import refusal_text
from danish.ui.core.context import Context, control
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.screen import Screen
from danish.ui.delivery import Delivery, Focus

from .move_buttons import group_of

P = ParamSpec("P")


def player_action(
    action: Callable[Concatenate[Context, Table, P], Awaitable[Focus | None]],
) -> Callable[Concatenate[Context, int | None, P], Awaitable[None]]:
    """Run an action for someone with a seat, then answer with their hand and any refusal.

    The action is given the table in place of its id, or of None for this channel's.
    """

    @wraps(action)
    async def run(ctx: Context, game_id: int | None, /, *args: P.args, **kwargs: P.kwargs) -> None:
        table = ctx.games.at(ctx.place)
        if table is None or table.seat_of(ctx.user_id) is None:
            if table is None:
                code = "old_game" if game_id else "no_game"
            else:
                code = "queued" if table.queued(ctx.user_id) else "not_seated"
            await ctx.show(Screen([ctx.refusal(Refused(code))]))
            return
        # Found first, because the move may end the game.
        hands = ctx.services[Delivery].of(table).hands
        try:
            focus = await action(ctx, ctx.table(game_id), *args, **kwargs)
        except Refused as refused:
            focus = Focus(ctx.refusal(refused))
        await hands.answer(ctx, focus or Focus())

    return run


@control("move")
@player_action
async def tap_move(ctx: Context, table: Table, move_count: int, code: str) -> Focus | None:
    view = ctx.games.view(table.id, ctx.user_id)
    if move_count == table.move_count and table.mover not in (None, view.seat):
        names = in_bold(names_of(table.players, ctx.words))
        return Focus("🚫 " + refusal_text(view, Reason.NOT_YOUR_TURN, names, ctx.words))
    move = next((move for move in legal_moves(view) if spell(move) == code), None)
    if move is None:
        raise Refused("stale_move")
    await ctx.games.move(table.id, ctx.user_id, move_count, move)
    return None


@control("count")
@player_action
async def ask_count(ctx: Context, table: Table, move_count: int, group: str = "") -> Focus:
    if move_count != table.move_count:
        raise Refused("stale_move")
    moves = legal_moves(ctx.games.view(table.id, ctx.user_id))
    return Focus(choices=[move for move in moves if group_of(move) == group])


@control("back")
@player_action
async def come_back(ctx: Context, table: Table) -> None:
    await ctx.games.come_back(table.id, ctx.user_id)


@control("afresh")
@player_action
async def give_way(ctx: Context, table: Table) -> None:
    await ctx.games.give_way(table.id, ctx.user_id)


@control("hand")
@control("refresh")
async def show_hand(ctx: Context, game_id: int | None = None) -> None:
    await _do_nothing(ctx, game_id)


@player_action
async def _do_nothing(ctx: Context, table: Table) -> None:
    return None
