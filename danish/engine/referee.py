"""What a move does to the table that everyone sees."""

from typing import TypeVar

from .cards import Card, without
from .legality import IllegalMove, Reason, why_no_answer
from .moves import Aim, Chance, Flip, Move, Play, Take
from .pile import lay
from .views import OVERTIME, STALEMATE, Event, PublicView, Seat, Source, next_in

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
        after, event = _play(public, mover, move, move.cards)
    elif isinstance(move, Aim):
        after, event = _aim(public, mover, move)
    elif turned is None:
        after, event = _take(public, mover, move, ())
    else:
        fails = why_no_answer(public, public.rules.rank[turned], 1)
        after, event = (_take if fails else _play)(public, mover, move, (turned,))
    if after.keeps_stalemate:
        if after.idle >= STALEMATE:
            after, event = _call_stalemate(after), event._replace(next=None)
    elif after.idle >= OVERTIME and not after.overtime:
        after, event = after._replace(overtime=True), event._replace(began_overtime=True)
    # `history` is the last field, and this is several times quicker than `_replace`.
    return PublicView._make((*after[:-1], public.history.plus(event)))


def _play(
    public: PublicView, mover: int, move: Move, cards: tuple[Card, ...]
) -> tuple[PublicView, Event]:
    rules = public.rules
    source, (hand, up, down), stock = _remove(public, mover, move, cards)
    drew = min(stock, rules.hand_size - hand) if hand < rules.hand_size else 0
    seats = with_item(public.seats, mover, Seat(hand + drew, up, down))
    out = not (hand + drew or up or down)

    top, effect, burns = lay(public.top, cards)
    pile = public.pile if effect.gives else public.pile + cards
    pile, burned = ((), pile) if burns else (pile, ())
    direction = -public.direction if effect.reverses else public.direction

    places = (*public.places, mover) if out else public.places
    opponents = len(seats) - len(places) - (not out)
    aiming = effect.aims and opponents > 1
    turn: int | None = mover
    skipped: tuple[int, ...] = ()
    if out and (rules.first_out or opponents == 1):
        places, turn, aiming = (*places, *_place_the_rest(seats, mover, direction)), None, False
    elif not aiming and (out or not (burns or effect.again)):
        turn = next_in(seats, mover, direction)
        for _ in range(effect.skips):
            skipped, turn = (*skipped, turn), next_in(seats, turn, direction)

    last_play = public.last_play if effect.gives else 0 if burns else len(cards)
    progress = drew or source != "hand" or burns or out or effect.gives
    after = PublicView(
        rules, seats, stock - drew, turn, direction, pile, top.demand, top.effect, mover, aiming,
        places, 0 if progress else public.idle + 1, last_play, public.keeps_stalemate,
        public.overtime,
    )  # fmt: skip
    event = Event(
        mover, move, source, public.demand, turn, cards, (), burned, skipped, effect.reverses,
        drew, out, effect.again and turn == mover, effect.gives,
    )  # fmt: skip
    if effect.gives and pile and turn is not None and not aiming:
        return _give(after, event, turn)  # Only one opponent is left to take the pile.
    return after, event


def _take(
    public: PublicView, mover: int, move: Move, turned: tuple[Card, ...]
) -> tuple[PublicView, Event]:
    extra = (move.card,) if isinstance(move, Take) and move.card else turned
    source, seat, stock = _remove(public, mover, move, extra)
    taken = public.would_take + extra
    seats = with_item(public.seats, mover, seat._replace(hand=seat.hand + len(taken)))
    turn = _leader(public, mover)
    after = PublicView(
        public.rules, seats, stock, turn, public.direction, places=public.places,
        idle=0 if extra else public.idle + 1, keeps_stalemate=public.keeps_stalemate,
        overtime=public.overtime,
    )  # fmt: skip
    discarded = public.would_discard
    return after, Event(
        mover, move, source, public.demand, turn, turned, taken, discarded=discarded
    )


def _aim(public: PublicView, mover: int, move: Aim) -> tuple[PublicView, Event]:
    after = public._replace(turn=move.seat, aiming=False, idle=public.idle + 1)
    event = Event(mover, move, public.seats[mover].source, public.demand, move.seat)
    return _give(after, event, move.seat) if public.effect.gives else (after, event)


def _give(public: PublicView, event: Event, receiver: int) -> tuple[PublicView, Event]:
    seat, turn = public.seats[receiver], _leader(public, receiver)
    seats = with_item(public.seats, receiver, seat._replace(hand=seat.hand + len(public.pile)))
    after = PublicView(
        public.rules, seats, public.stock, turn, public.direction, places=public.places,
        idle=public.idle, keeps_stalemate=public.keeps_stalemate, overtime=public.overtime,
    )  # fmt: skip
    return after, event._replace(next=turn, receiver=receiver, given=public.pile)


def _leader(public: PublicView, taker: int) -> int:
    """Who moves after this seat has taken the pile."""
    attacker = public.attacker if public.rules.after_pickup == "attacker" else None
    if attacker is None or attacker == taker or attacker in public.places:
        return public.after(taker)
    return attacker


def _remove(
    public: PublicView, mover: int, move: Move, cards: tuple[Card, ...]
) -> tuple[Source, Seat, int]:
    """Where the mover's cards come from, then the seat and the stock's size without them."""
    hand, up, down = seat = public.seats[mover]
    if isinstance(move, Chance):
        return "stock", seat, public.stock - 1
    if isinstance(move, Flip):
        left = tuple(slot for slot in down if slot != move.slot)
        return "down", Seat(hand, up, left), public.stock
    if hand:
        return "hand", Seat(hand - len(cards), up, down), public.stock
    return "up", Seat(0, without(up, cards), down), public.stock


def _place_the_rest(seats: tuple[Seat, ...], mover: int, direction: int) -> list[int]:
    """Those still in, by fewest cards, then fewest on the table, then who would move sooner."""
    in_turn = ((mover + step * direction) % len(seats) for step in range(1, len(seats)))
    still_in = (seat for seat in in_turn if seats[seat].cards)
    return sorted(still_in, key=lambda seat: (seats[seat].cards, -seats[seat].hand))


def _call_stalemate(public: PublicView) -> PublicView:
    tied = sorted(public.still_in, key=lambda seat: public.seats[seat].cards)
    return public._replace(turn=None, aiming=False, places=(*public.places, *tied), stalled=True)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
