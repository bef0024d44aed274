"""What a move does. The public part is worked out first, and the hidden cards follow it."""

from functools import cache
from typing import TypeVar

from .cards import JOKER, Card, without
from .legality import BURNING_RUN, IllegalMove, Reason, why_illegal, why_no_answer
from .moves import Aim, Flip, Move, Play
from .rules import WILD_POWERS, Power
from .state import HAND_SIZE, STALEMATE, Demand, Effect, Event, PublicView, Seat, State, next_in

T = TypeVar("T")

_NO_EFFECT = Effect()
# Every event in every history points at a demand, so equal ones are shared.
_demand = cache(Demand)


def apply(state: State, move: Move) -> State:
    """The position after the mover makes this move, which ends its `history`.

    Raises IllegalMove. The old position is untouched.
    """
    public, mover = state.public, state.public.turn
    if mover is None:
        raise IllegalMove(Reason.GAME_OVER)
    if reason := why_illegal(state.view(mover), move):
        raise IllegalMove(reason)

    hand = state.hands[mover]
    if isinstance(move, Play):
        after = _play(public, mover, move, move.cards)
        hand = without(hand, move.cards) if hand else hand
    elif isinstance(move, Flip):
        card = state.down[mover][move.slot]
        fails = why_no_answer(public, public.rules.rank[card], 1)
        after = (_take if fails else _play)(public, mover, move, (card,))
    elif isinstance(move, Aim):
        after = _aim(public, mover, move)
    else:
        after = _take(public, mover, move, ())

    event = after.history[-1]
    hand += event.taken + state.stock[: event.drew]
    return State(after, _with(state.hands, mover, hand), state.down, state.stock[event.drew :])


def foresee(public: PublicView, play: Play) -> PublicView:
    """The table after the mover's legal play, which no hidden card can change."""
    if public.turn is None:
        raise IllegalMove(Reason.GAME_OVER)
    return _play(public, public.turn, play, play.cards)


def _play(public: PublicView, mover: int, move: Move, cards: tuple[Card, ...]) -> PublicView:
    rules, before = public.rules, public.seats[mover]
    rank = rules.rank[cards[0]]
    power = rules.power.get(rank)
    source = before.source
    hand, up, down = _lay(before, move, cards)
    drew = min(public.stock, HAND_SIZE - hand) if hand < HAND_SIZE else 0
    seats = _with(public.seats, mover, Seat(hand + drew, up, down))
    out = not (hand + drew or up or down)

    pile = public.pile + cards
    run = len(cards) + (public.run if public.pile and rules.rank[public.pile[-1]] == rank else 0)
    burned: tuple[Card, ...] = ()
    if power is Power.BURN or run >= BURNING_RUN:
        burned, pile, demand, effect = pile, (), None, _NO_EFFECT
    else:
        demand, effect = _asks(public, cards, power), _does(public, cards, power)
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
    after = PublicView(
        rules, seats, public.stock - drew, turn, direction, pile, demand, effect, mover, aiming,
        places, idle, False, (*public.history, event),
    )  # fmt: skip
    return _call_stalemate(after)


def _take(public: PublicView, mover: int, move: Move, flipped: tuple[Card, ...]) -> PublicView:
    before, taken = public.seats[mover], public.pile + flipped
    hand, up, down = _lay(before, move, flipped) if flipped else before
    seats = _with(public.seats, mover, Seat(hand + len(taken), up, down))
    turn = public.attacker if public.rules.after_pickup == "attacker" else None
    if turn is None or turn == mover or turn in public.places:
        turn = public.after(mover)
    event = Event(mover, move, before.source, public.demand, turn, flipped, taken)
    after = PublicView(
        public.rules, seats, public.stock, turn, public.direction, places=public.places,
        idle=0 if flipped else public.idle + 1, history=(*public.history, event),
    )  # fmt: skip
    return _call_stalemate(after)


def _aim(public: PublicView, mover: int, move: Aim) -> PublicView:
    event = Event(mover, move, public.seats[mover].source, public.demand, move.seat)
    history = (*public.history, event)
    return _call_stalemate(
        public._replace(turn=move.seat, aiming=False, idle=public.idle + 1, history=history)
    )


def _lay(
    seat: Seat, move: Move, cards: tuple[Card, ...]
) -> tuple[int, tuple[Card, ...], tuple[int, ...]]:
    hand, up, down = seat
    if isinstance(move, Flip):
        return hand, up, tuple(slot for slot in down if slot != move.slot)
    return (hand - len(cards), up, down) if hand else (0, without(up, cards), down)


def _asks(public: PublicView, cards: tuple[Card, ...], power: Power | None) -> Demand | None:
    if power in WILD_POWERS:
        return None if power is Power.RESET else public.demand
    rules = public.rules
    count = len(cards) if rules.match_count else 1
    return _demand(rules.rank[cards[0]], count, power is Power.LOWER)


def _does(public: PublicView, cards: tuple[Card, ...], power: Power | None) -> Effect:
    jokers = cards.count(JOKER)
    if power is None and not jokers:
        return _NO_EFFECT
    if power is Power.MIRROR:
        return public.effect._replace(reverses=True) if jokers else public.effect
    skipping = len(cards) - (jokers if public.rules.jokers == "eight_no_skip" else 0)
    return Effect(
        skipping if power is Power.SKIP else 0,
        jokers > 0 or power is Power.REVERSE,
        power is Power.TARGET,
    )


def _call_stalemate(public: PublicView) -> PublicView:
    if public.idle < STALEMATE:
        return public
    tied = sorted(public.still_in, key=lambda seat: public.seats[seat].cards)
    history = (*public.history[:-1], public.history[-1]._replace(next=None))
    return public._replace(
        turn=None, aiming=False, places=(*public.places, *tied), stalled=True, history=history
    )


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
