"""Why a move was refused, and the way out."""

from collections.abc import Sequence

from danish.engine import FACE, Chance, Play, Reason, SeatView, Take, legal_moves
from danish.i18n import Catalog

from .cards import ranks_text
from .rules import demand_text

_MOST_SUGGESTED = 4


def refusal_text(view: SeatView, reason: Reason, names: Sequence[str], words: Catalog) -> str:
    public = view.public
    giving = reason is Reason.MUST_AIM and public.effect.gives
    cause = words(
        "illegal.must_give" if giving else f"illegal.{reason}",
        name="" if public.turn is None else names[public.turn],
        asked=demand_text(public.demand, words),
        n=public.demand.count if public.demand else 1,
    )
    return f"{cause} {way_out(view, words)}".strip()


def way_out(view: SeatView, words: Catalog) -> str:
    """The cheapest legal play of each rank: "You could play Q Q or 2." Empty if there is none."""
    moves = legal_moves(view)
    cheapest: dict[str, Play] = {}
    for move in moves:
        if isinstance(move, Play):
            cheapest.setdefault(FACE[move.cards[0]], move)
    if not cheapest:
        if Chance() in moves:
            return words("illegal.chance_or_take")
        return words("illegal.only_take") if any(isinstance(m, Take) for m in moves) else ""
    plays = [f"**{ranks_text(play.cards, words)}**" for play in cheapest.values()]
    return words("illegal.way_out", plays=words.any_of(plays[:_MOST_SUGGESTED]))
