"""Proving what a move forces, in an endgame where the cards that matter are known."""

from typing import Literal

from danish.engine import Chance, Flip, Move, SeatView, State, apply, legal_moves
from danish.players.reasons import known_hands

#: "out": the seat goes out next, whatever the others do. "lost": its last rival does.
Forced = Literal["out", "lost"]

MOST_CARDS = 9
#: The search gives up after this many positions.
MOST_POSITIONS = 500
DEPTHS = (3, 7, 14)


def is_endgame(view: SeatView) -> bool:
    """Whether `forced` could find anything."""
    public = view.public
    return not public.stock and any(_near_the_end(view, seat) for seat in _contenders(view))


def forced(view: SeatView, move: Move) -> Forced | None:
    """What this legal move forces. None unless it is proved."""
    if not is_endgame(view) or isinstance(move, Flip | Chance):
        return None
    hands = known_hands(view)
    hidden = {seat for seat, hand in enumerate(hands) if len(hand) < view.public.seats[seat].hand}
    # The search never moves for a hidden hand or turns a card, so it needs none of them.
    state = apply(State(view.public, hands, (), ()), move)
    for seat in _contenders(view):
        if _near_the_end(view, seat) and _Search(seat, hidden, len(view.public.places)).wins(state):
            return "out" if seat == view.seat else "lost"
    return None


def _contenders(view: SeatView) -> tuple[int, ...]:
    still_in = view.public.still_in
    return still_in if len(still_in) == 2 else (view.seat,)


def _near_the_end(view: SeatView, seat: int) -> bool:
    shown = view.public.seats[seat]
    return shown.cards <= MOST_CARDS and len(shown.down) <= 1


class _Search:
    """Whether one seat can be the next to go out, against any defence."""

    def __init__(self, seat: int, hidden: set[int], place: int) -> None:
        self._seat, self._hidden, self._place = seat, hidden, place
        self._positions = 0

    def wins(self, state: State) -> bool:
        return any(self._wins(state, depth) for depth in DEPTHS)

    def _wins(self, state: State, depth: int) -> bool:
        public, mover = state.public, state.public.turn
        if mover is None or len(public.places) > self._place:
            return not public.seats[self._seat].cards
        self._positions += 1
        if not depth or mover in self._hidden or self._positions > MOST_POSITIONS:
            return False
        moves = legal_moves(state.view(mover))
        if isinstance(moves[0], Flip):
            # A last card is sure to answer a pile that asks for nothing.
            return mover == self._seat and len(moves) == 1 and public.demand is None
        wins = (self._wins(apply(state, move), depth - 1) for move in moves)
        return any(wins) if mover == self._seat else all(wins)
