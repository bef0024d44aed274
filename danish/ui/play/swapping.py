"""Before play: choosing the three cards that go face up."""

from collections.abc import Sequence

from danish.engine import Card, in_order, swappable
from danish.games import Refused, Table, game
from danish.i18n import Catalog
from danish.text.cards import ranks_text
from danish.text.spelling import READY, fold
from danish.text.typed import Unreadable, read_swap
from danish.ui.core.context import Context, control

from .hand import at_the_table, for_own_seat
from .hand_screen import Focus


@control("pick")
async def pick(ctx: Context, game_id: int, index: int | None = None) -> None:
    async def act(table: Table) -> Focus:
        return Focus(picked=index)

    await at_the_table(ctx, game_id, act)


@control("swap")
async def swap(ctx: Context, game_id: int, cards: str, tapped: int) -> None:
    """`tapped` only keeps two buttons with the same outcome apart."""
    await at_the_table(ctx, game_id, lambda table: _put_up(ctx, table, cards.split()))


@control("ready")
async def ready(ctx: Context, game_id: int) -> None:
    await at_the_table(ctx, game_id, lambda table: _ready(ctx, table))


async def typed(ctx: Context, table: Table, text: str) -> Focus | None:
    seat = game.seat_in_play(table, ctx.user_id)
    if not text:
        return None
    try:
        up = read_swap(text, table.position.view(seat))
    except Unreadable as unreadable:
        if table.players[seat].ready:
            raise Refused("already_ready") from None
        return Focus("🤔 " + ctx.words(f"typed.{unreadable.code}"))
    await (_ready(ctx, table) if up is None else _put_up(ctx, table, up))
    return None


def suggestions(table: Table, seat: int, text: str, words: Catalog) -> list[tuple[str, str]]:
    try:
        up = read_swap(text, table.position.view(seat))
    except Unreadable:
        # Ready cannot be undone, so it is not offered to someone halfway through a swap.
        if not any(word.startswith(fold(text).strip()) for word in READY):
            return []
        up = None
    if up is None:
        return [(words("hand.suggest_ready"), "ready")]
    up = in_order(up)
    return [(words("hand.suggest_up", cards=ranks_text(up, words)), " ".join(("up", *up)))]


async def hint(ctx: Context, table: Table, level: str) -> Focus:
    seat = game.seat_in_play(table, ctx.user_id)
    if table.players[seat].ready:
        raise Refused("already_ready")
    cards = swappable(table.position, seat)
    up = await ctx.services.thinkers.face_up(level, table.setup.rules, cards, len(table.players), 0)
    return Focus(ctx.words("hand.hint_swap", cards=ctx.emojis.show(in_order(up))))


async def _put_up(ctx: Context, table: Table, up: Sequence[Card]) -> None:
    await for_own_seat(ctx, table, lambda table, seat: game.swap(table, seat, up))


async def _ready(ctx: Context, table: Table) -> None:
    await for_own_seat(ctx, table, lambda table, seat: game.ready(table, [seat]))
