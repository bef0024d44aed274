"""What a move does to the table that everyone sees."""

from typing import TypeVar

from .cards import Card, without
from .legality import IllegalMove, Reason, why_no_answer
from .moves import Aim, Flip, Move, Play, Take
from .pile import lay
from .views import HAND_SIZE, STALEMATE, Event, PublicView, Seat, next_in

T = TypeVar("T")


def foresee(public: PublicView, move: Play | Take | Aim) -> PublicView:
    """The table after a legal move that no hidden card can change."""
    return resolve(public, move, None)


def resolve(public: PublicView, move: Move, turned: Card | None) -> PublicView:
    """The table after the mover's legal move. `turned` is the card that a blind move shows."""
    mover = public.turn
    if mover is None:
        raise IllegalMove(Reason.GAME_OVER)
    if isinstance(move, Play):
        after = _play(public, mover, move, move.cards)
    elif isinstance(move, Aim):
        after = _aim(public, mover, move)
    elif turned is None:
        after = _take(public, mover, move, ())
    else:
        fails = why_no_answer(public, public.rules.rank[turned], 1)
        after = (_take if fails else _play)(public, mover, move, (turned,))
    return _call_stalemate(after) if after.idle >= STALEMATE else after


def _play(public: PublicView, mover: int, move: Move, cards: tuple[Card, ...]) -> PublicView:
    rules, before = public.rules, public.seats[mover]
    source = before.source
    hand, up, down = _remove(before, move, cards)
    drew = min(public.stock, HAND_SIZE - hand) if hand < HAND_SIZE else 0
    seats = with_item(public.seats, mover, Seat(hand + drew, up, down))
    out = not (hand + drew or up or down)

    _, demand, effect, runs = lay(public.top, cards)
    pile, burned = (public.pile + cards, ()) if runs else ((), public.pile + cards)
    direction = -public.direction if effect.reverses else public.direction

    places = (*public.places, mover) if out else public.places
    opponents = len(seats) - len(places) - (not out)
    aiming = effect.aims and opponents > 1
    turn: int | None = mover
    skipped: tuple[int, ...] = ()
    if len(places) == len(seats) - 1:
        places, turn = (*places, next_in(seats, mover, direction)), None
    elif not aiming and (out or not burned):
        turn = next_in(seats, mover, direction)
        for _ in range(effect.skips):
            skipped, turn = (*skipped, turn), next_in(seats, turn, direction)

    idle = 0 if drew or source != "hand" or burned or out else public.idle + 1
    event = Event(
        mover, move, source, public.demand, turn, cards, (), burned, skipped, effect.reverses,
        drew, out,
    )  # fmt: skip
    return PublicView(
        rules, seats, public.stock - drew, turn, direction, pile, demand, effect, mover, aiming,
        places, idle, False, (*public.history, event),
    )  # fmt: skip


def _take(public: PublicView, mover: int, move: Move, flipped: tuple[Card, ...]) -> PublicView:
    before, taken = public.seats[mover], public.pile + flipped
    hand, up, down = _remove(before, move, flipped) if flipped else before
    seats = with_item(public.seats, mover, Seat(hand + len(taken), up, down))
    turn = public.attacker if public.rules.after_pickup == "attacker" else None
    if turn is None or turn == mover or turn in public.places:
        turn = public.after(mover)
    event = Event(mover, move, before.source, public.demand, turn, flipped, taken)
    return PublicView(
        public.rules, seats, public.stock, turn, public.direction, places=public.places,
        idle=0 if flipped else public.idle + 1, history=(*public.history, event),
    )  # fmt: skip


def _aim(public: PublicView, mover: int, move: Aim) -> PublicView:
    event = Event(mover, move, public.seats[mover].source, public.demand, move.seat)
    history = (*public.history, event)
    return public._replace(turn=move.seat, aiming=False, idle=public.idle + 1, history=history)


def _remove(
    seat: Seat, move: Move, cards: tuple[Card, ...]
) -> tuple[int, tuple[Card, ...], tuple[int, ...]]:
    hand, up, down = seat
    if isinstance(move, Flip):
        return hand, up, tuple(slot for slot in down if slot != move.slot)
    return (hand - len(cards), up, down) if hand else (0, without(up, cards), down)


def _call_stalemate(public: PublicView) -> PublicView:
    tied = sorted(public.still_in, key=lambda seat: public.seats[seat].cards)
    history = (*public.history[:-1], public.history[-1]._replace(next=None))
    return public._replace(
        turn=None, aiming=False, places=(*public.places, *tied), stalled=True, history=history
    )


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
