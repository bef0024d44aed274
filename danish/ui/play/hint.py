"""/hint: what the strongest computer would do with the player's own view."""

import asyncio
from contextlib import suppress
from functools import partial

from danish.coach.explanation import Explanation, explain, obvious_other
from danish.engine import Move, SeatView, in_order
from danish.games import Refused, Table
from danish.origin import Daily
from danish.players import WorkerPool, why
from danish.players.pool import WorkerLost
from danish.text.reasons import reasons_text
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets.phrases import narrator_for

from .actions import player_action
from .typed import bold_label

LEVEL = "hard"
EXPLAIN_TIMEOUT = 2.0


@player_action
async def hint(ctx: Context, table: Table) -> HandOverlay:
    if not table.hints_on:
        raise Refused("no_daily_hints") if isinstance(table.origin, Daily) else Refused("no_hints")
    view, words, pool = ctx.games.view(table.id, ctx.user_id), ctx.words, ctx.services.pool
    if table.phase == "swap":
        if table.players[view.seat].ready:
            raise Refused("already_ready")
        cards = view.hand + view.public.seats[view.seat].up
        up = await pool.face_up(LEVEL, table.setup.rules, cards, len(table.players), 0)
        return HandOverlay(
            words("hand.hint_swap", cards=ctx.emojis.show(in_order(up))), lasting=True
        )
    if table.mover != view.seat:
        raise Refused("hint_off_turn")
    # Seeded by the turn, so that asking again gives the same answer.
    move = await pool.choose(LEVEL, view, table.move_count)
    other, reasons = await _explanation(pool, view, move, table.move_count)
    if ctx.games.table(table.id).move_count != table.move_count:
        raise Refused("stale_move")
    because = reasons_text(reasons, other, narrator_for(table, ctx.emojis, words))
    text = words("hand.hint", move=bold_label(table, move, words, view.hand), reason=because)
    return HandOverlay(text.strip(), hinted=move)


async def _explanation(pool: WorkerPool, view: SeatView, move: Move, seed: int) -> Explanation:
    """With no worker free in time, the facts on the table have to do."""
    other = obvious_other(view, move)
    if other:
        with suppress(TimeoutError, WorkerLost, OSError):
            async with asyncio.timeout(EXPLAIN_TIMEOUT):
                return await pool.run_in_background(partial(explain, view, move, other, seed))
    fact = why(view, move, other)
    return Explanation(other, (fact,) if fact else ())
