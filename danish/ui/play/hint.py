"""/hint: what the strongest computer would do with the player's own view."""

from danish.engine import in_order
from danish.games import Refused, Table
from danish.players import WorkerPool, why
from danish.ui.core.context import Context, control
from danish.ui.delivery import Focus

from .actions import player_action
from .typed import bold_label

LEVEL = "hard"


@control("hint")
@player_action
async def hint(ctx: Context, table: Table) -> Focus:
    if not table.hints_on:
        raise Refused("no_hints")
    view, words, pool = ctx.games.view(table.id, ctx.user_id), ctx.words, ctx.services[WorkerPool]
    if table.phase == "swap":
        if table.players[view.seat].ready:
            raise Refused("already_ready")
        cards = view.hand + view.public.seats[view.seat].up
        up = await pool.face_up(LEVEL, table.setup.rules, cards, len(table.players), 0)
        return Focus(words("hand.hint_swap", cards=ctx.emojis.show(in_order(up))))
    if table.mover != view.seat:
        raise Refused("hint_off_turn")
    # Seeded by the turn, so that asking again gives the same answer.
    move = await pool.choose(LEVEL, view, table.move_count)
    if ctx.games.table(table.id).move_count != table.move_count:
        raise Refused("stale_move")
    reason = why(view, move)
    because = words(f"why.{reason.code}", **reason.values)
    return Focus(
        words("hand.hint", move=bold_label(table, move, words), reason=because), hinted=move
    )
