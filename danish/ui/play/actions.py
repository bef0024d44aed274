"""Moves by button, and the hand that answers everything a player does."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from danish.engine import Reason, legal_moves
from danish.games import REACTIONS, Refused, Table
from danish.storage import private_games
from danish.text.choices import spell
from danish.text.refusals import refusal_text
from danish.ui.core.screen import DIVIDER, Button, Part, Screen, control_id
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.questions import private_title

from .move_buttons import behind_count
from .needed import other_tables

P = ParamSpec("P")


def player_action(
    action: Callable[Concatenate[Context, Table, P], Awaitable[HandOverlay | None]],
) -> Callable[Concatenate[Context, int | None, P], Awaitable[None]]:
    """Run an action for someone with a seat, then answer with their hand and any refusal.

    The action is given the table in place of its id, or of None: see `Context.table_to_play`.
    """

    @wraps(action)
    async def run(ctx: Context, game_id: int | None, /, *args: P.args, **kwargs: P.kwargs) -> None:
        table = await ctx.table_to_play(game_id)
        ended = table is None or table.id != game_id
        if game_id and ended and await ctx.delivery.show_private_result(ctx, game_id):
            return
        if table is None or table.seat_of(ctx.user_id) is None:
            tables, why = other_tables(ctx), _no_seat(ctx, table, game_id)
            await ctx.show(
                Screen([tables, DIVIDER if tables else None, why, *await _to_resume(ctx)])
            )
            return
        with ctx.delivery.hand(ctx, table) as show_hand:
            try:
                if game_id not in (None, table.id):
                    raise Refused("old_game")
                overlay = await action(ctx, table, *args, **kwargs)
            except Refused as refused:
                overlay = HandOverlay(ctx.refusal(refused))
            await show_hand(overlay or HandOverlay())

    return run


def _no_seat(ctx: Context, table: Table | None, game_id: int | None) -> str:
    """Why the caller has no hand here."""
    if table and table.queued(ctx.user_id):
        return ctx.refusal(Refused("queued"))
    why = "not_seated" if table else "old_game" if game_id else "no_game"
    why = "removed" if table and table.bars(ctx.user_id) else why
    return ctx.refusal(Refused(why))


async def _to_resume(ctx: Context) -> list[Part]:
    """A button for each private game that the caller has under way."""
    rows: list[Part] = [
        [Button(private_title(table, ctx.words), control_id("hand", table.id))]
        for game in await ctx.store.read(private_games.of_person, ctx.user_id)
        if (table := await ctx.games.resume(ctx.user_id, game.game_id))
    ]
    return [ctx.words("solo.to_resume", n=len(rows)), *rows] if rows else []


@player_action
async def tap_move(ctx: Context, table: Table, move_count: int, code: str) -> HandOverlay | None:
    view = ctx.games.view(table.id, ctx.user_id)
    if move_count == table.move_count and table.mover not in (None, view.seat):
        names = in_bold(names_of(table.players, ctx.words))
        return HandOverlay("🚫 " + refusal_text(view, Reason.NOT_YOUR_TURN, names, ctx.words))
    move = next((move for move in legal_moves(view) if spell(move) == code), None)
    if move is None:
        raise Refused("stale_move")
    await ctx.games.move(table.id, ctx.user_id, move_count, move)
    return None


@player_action
async def ask_count(ctx: Context, table: Table, move_count: int, group: str = "") -> HandOverlay:
    if move_count != table.move_count:
        raise Refused("stale_move")
    return HandOverlay(choices=behind_count(ctx.games.view(table.id, ctx.user_id), group))


@player_action
async def come_back(ctx: Context, table: Table) -> None:
    await ctx.games.come_back(table.id, ctx.user_id)


@player_action
async def give_way(ctx: Context, table: Table) -> None:
    await ctx.games.give_way(table.id, ctx.user_id)


@player_action
async def react(ctx: Context, table: Table, index: int) -> None:
    if index not in range(len(REACTIONS)):
        raise Refused("stale")
    await ctx.games.react(table.id, ctx.user_id, REACTIONS[index])


@player_action
async def show_hand(ctx: Context, table: Table) -> None:
    return None
