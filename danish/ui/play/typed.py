"""/play: typed moves, and the suggestions while typing."""

from collections.abc import Sequence

from danish.engine import Card, IllegalMove, Move, SeatView, in_order
from danish.games import Refused, Table
from danish.i18n import Catalog
from danish.text.cards import ranks_text
from danish.text.choices import label, spell
from danish.text.refusals import refusal_text, way_out
from danish.text.suggestions import begins_ready, suggest
from danish.text.typed import Ambiguous, Unreadable, read, read_swap
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets.names import escape, in_bold, names_of

from .actions import player_action

_MOST_ASKED = 4


@player_action
async def play(ctx: Context, table: Table, text: str) -> HandOverlay | None:
    view, words = ctx.games.view(table.id, ctx.user_id), ctx.words
    if not text:
        return None
    if table.phase == "swap":
        return await _swap(ctx, table, view, text)
    names = names_of(table.players, words)
    try:
        move = read(text, view, names, words)
    except IllegalMove as illegal:
        return HandOverlay("🚫 " + refusal_text(view, illegal.reason, in_bold(names), words))
    except Unreadable as unreadable:
        return HandOverlay(f"🤔 {words(f'typed.{unreadable.code}')} {way_out(view, words)}")
    except Ambiguous as question:
        meant = [bold_label(table, move, words, view.hand) for move in question.moves[:_MOST_ASKED]]
        note = words("typed.ambiguous", moves=words.any_of(meant))
        return HandOverlay(f"🤔 {note}", choices=question.moves)
    await ctx.games.move(table.id, ctx.user_id, table.move_count, move)
    return None


async def suggestions(ctx: Context, table: Table, text: str) -> list[tuple[str, str]]:
    """Labels and values for autocomplete."""
    try:
        view, words = ctx.games.view(table.id, ctx.user_id), ctx.words
    except Refused:
        return []
    if table.phase == "swap":
        return [] if table.players[view.seat].ready else _swap_suggestions(view, text, words)
    names = names_of(table.players, words)
    moves = suggest(text, view, names, words)
    return [(label(view.public, move, names, words, view.hand), spell(move)) for move in moves]


def bold_label(table: Table, move: Move, words: Catalog, hand: Sequence[Card] = ()) -> str:
    names = names_of(table.players, words)
    return f"**{escape(label(table.public, move, names, words, hand))}**"


async def _swap(ctx: Context, table: Table, view: SeatView, text: str) -> HandOverlay | None:
    try:
        up = read_swap(text, view, ctx.words)
    except Unreadable as unreadable:
        if table.players[view.seat].ready:
            raise Refused("already_ready") from None
        return HandOverlay("🤔 " + ctx.words(f"typed.{unreadable.code}"))
    if up is None:
        await ctx.games.ready(table.id, ctx.user_id)
    else:
        await ctx.games.swap(table.id, ctx.user_id, up)
    return None


def _swap_suggestions(view: SeatView, text: str, words: Catalog) -> list[tuple[str, str]]:
    try:
        up = read_swap(text, view, words)
    except Unreadable:
        # Ready cannot be undone, so it is not offered to someone halfway through a swap.
        if not begins_ready(text, words):
            return []
        up = None
    if up is None:
        return [(words("hand.suggest_ready"), "ready")]
    up = in_order(up)
    return [(words("hand.suggest_up", cards=ranks_text(up, words)), " ".join(("up", *up)))]
