"""The whole position, hidden cards included, and the one function that changes it."""

from typing import NamedTuple

from .cards import Card, without
from .legality import IllegalMove, Reason, why_illegal
from .moves import Chance, Flip, Move, Play
from .referee import resolve, with_item
from .views import PublicView, SeatView


class State(NamedTuple):
    """The whole position. Only the referee may hold one."""

    public: PublicView
    hands: tuple[tuple[Card, ...], ...]
    # Flipped cards keep their slots, and `Seat.down` says which are left.
    down: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]  # Cards are drawn from the front.

    def view(self, seat: int) -> SeatView:
        return SeatView(self.public, seat, self.hands[seat])

    def __repr__(self) -> str:
        # No card is shown, so that none can reach a log or a traceback.
        return f"<State after {len(self.public.history)} moves>"


def apply(state: State, move: Move) -> State:
    """The position after the mover makes this move, which ends its `history`.

    Raises IllegalMove. The old position is untouched.
    """
    mover = state.public.turn
    if mover is None:
        raise IllegalMove(Reason.GAME_OVER)
    if reason := why_illegal(state.view(mover), move):
        raise IllegalMove(reason)

    turned, stock = None, state.stock
    if isinstance(move, Flip):
        turned = state.down[mover][move.slot]
    elif isinstance(move, Chance):
        turned, stock = stock[0], stock[1:]
    public = resolve(state.public, move, turned)

    event, hand = public.history[-1], state.hands[mover]
    if hand and isinstance(move, Play):
        hand = without(hand, move.cards)
    hands = with_item(state.hands, mover, hand + event.taken + stock[: event.drew])
    if event.receiver is not None:
        hands = with_item(hands, event.receiver, hands[event.receiver] + event.given)
    return State(public, hands, state.down, stock[event.drew :])
