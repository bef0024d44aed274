"""The one-line reason that goes with a hint: the most telling thing that is true of the move."""

from typing import NamedTuple

from danish.engine import Aim, Flip, Move, Play, SeatView, foresee, legal_moves


class Why(NamedTuple):
    """Shown as `words(f"why.{code}", **values)`."""

    code: str
    values: dict[str, int | str]


def why(view: SeatView, move: Move) -> Why:
    if isinstance(move, Flip):
        return Why("blind", {})
    if len(legal_moves(view)) == 1:
        return Why("only_move", {})
    if isinstance(move, Aim):
        return Why("aim", {"n": view.public.seats[move.seat].cards})
    if not isinstance(move, Play):
        return Why("take", {"n": len(view.public.pile)})
    if burned := foresee(view.public, move).history[-1].burned:
        return Why("burns", {"n": len(burned)})
    return Why("sheds", {"n": len(move.cards)})
