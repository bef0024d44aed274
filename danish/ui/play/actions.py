"""Moves. A button carries the same text that a player could type, so both take one path."""

from danish.engine import IllegalMove, Move, SeatView, legal_moves
from danish.games import Refused, Table, game
from danish.i18n import Catalog
from danish.players import why
from danish.text.choices import label, spell
from danish.text.refusals import refusal_text, way_out
from danish.text.suggestions import suggest
from danish.text.typed import Ambiguous, Unreadable, read
from danish.ui.core.context import Context, control
from danish.ui.core.names import escape, in_bold, names_of

from . import swapping
from .hand import at_the_table
from .hand_screen import Focus
from .move_buttons import group_of

HINT_LEVEL = "hard"
_MOST_ASKED = 4


async def play(ctx: Context, text: str) -> None:
    async def act(table: Table) -> Focus | None:
        if table.phase == "swap":
            return await swapping.typed(ctx, table, text)
        return await _move(ctx, table, text) if text else None

    await at_the_table(ctx, None, act)


@control("move")
async def tap_move(ctx: Context, game_id: int, turn: int, text: str) -> None:
    await at_the_table(ctx, game_id, lambda table: _move(ctx, _at(table, turn), text))


@control("count")
async def ask_count(ctx: Context, game_id: int, turn: int, group: str = "") -> None:
    async def act(table: Table) -> Focus:
        moves = legal_moves(_view(_at(table, turn), ctx.user_id))
        return Focus(choices=[move for move in moves if group_of(move) == group])

    await at_the_table(ctx, game_id, act)


@control("hint")
async def hint(ctx: Context, game_id: int | None = None) -> None:
    async def act(table: Table) -> Focus:
        if not table.hints_on:
            raise Refused("no_hints")
        if table.phase == "swap":
            return await swapping.hint(ctx, table, HINT_LEVEL)
        view, words = _view(table, ctx.user_id), ctx.words
        if table.mover != view.seat:
            raise Refused("hint_off_turn")
        # Seeded by the turn, so that asking again gives the same answer.
        move = await ctx.services.thinkers.choose(HINT_LEVEL, view, table.turn)
        _at(ctx.room.live(table.id), table.turn)
        reason = why(view, move)
        note = words(
            "hand.hint",
            move=_named(view, move, table, words),
            reason=words(f"why.{reason.code}", **reason.values),
        )
        return Focus(note, hinted=move)

    await at_the_table(ctx, game_id, act)


def suggestions(
    table: Table | None, user_id: int, text: str, words: Catalog
) -> list[tuple[str, str]]:
    """Labels and values for /play's autocomplete."""
    seat = table.seat_of(user_id) if table and table.start else None
    if not table or seat is None or table.players[seat].has_left:
        return []
    if table.phase == "swap":
        return [] if table.players[seat].ready else swapping.suggestions(table, seat, text, words)
    view, names = table.position.view(seat), names_of(table.players, words)
    moves = suggest(text, view, names, words)
    return [(label(view.public, move, names, words), spell(move)) for move in moves]


async def _move(ctx: Context, table: Table, text: str) -> Focus | None:
    view, words = _view(table, ctx.user_id), ctx.words
    names = names_of(table.players, words)
    try:
        move = read(text, view, names)
    except IllegalMove as illegal:
        return Focus("🚫 " + refusal_text(view, illegal.reason, in_bold(names), words))
    except Unreadable as unreadable:
        return Focus(f"🤔 {words(f'typed.{unreadable.code}')} {way_out(view, words)}")
    except Ambiguous as question:
        meant = [_named(view, move, table, words) for move in question.moves[:_MOST_ASKED]]
        note = words("typed.ambiguous", moves=words.any_of(meant))
        return Focus(f"🤔 {note}", choices=question.moves)
    await ctx.room.submit(table.id, table.turn, ctx.user_id, move)
    return None


def _at(table: Table, turn: int) -> Table:
    if table.turn != turn:
        raise Refused("stale_move")
    return table


def _view(table: Table, user_id: int) -> SeatView:
    return table.position.view(game.seat_in_play(table, user_id))


def _named(view: SeatView, move: Move, table: Table, words: Catalog) -> str:
    return f"**{escape(label(view.public, move, names_of(table.players, words), words))}**"
