"""Why a move is better than another, for reviews and hints alike."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from danish.engine import Flip, Move, SeatView, legal_moves
from danish.players import Why, baseline, why

from .endgame import forced
from .playouts import Sequel, can_deal, look_ahead

DEALS = 200
#: How many turns ahead a difference is looked for. The longer look is too slow for a crowd.
TURNS, FEW_PLAYERS = (3, 8), 3
#: The least difference that is worth a sentence: in a share of the deals, and in cards.
LEAST_SHARE, LEAST_CARDS = 0.15, 2
#: Facts that need no playouts to back them.
_DECISIVE = ("goes_out", "lets_out", "lets_flip_out", "stuck", "gives")


class Explanation(NamedTuple):
    other: Move | None  # The move is compared with this one.
    reasons: tuple[Why, ...]  # A reason is a fact on the table, or a difference in the playouts.


class _Measure(NamedTuple):
    """Something that happens to one seat in a playout."""

    of: Callable[[Sequel, int], float]
    weight: float  # The weight is negative if less is better.
    in_cards: bool = False  # A measure counts either cards or a share of the deals.


def _picks_up(sequel: Sequel, seat: int) -> bool:
    return any(turn and taker == seat for turn, taker in sequel.pick_ups)


# Each key is the code of the reason that the measure supports.
OWN_MEASURES = {
    "soon_out": _Measure(lambda it, seat: not it.cards[seat], 1.5),
    "takes_at_once": _Measure(lambda it, seat: (1, seat) in it.pick_ups, -1.1),
    "takes_soon": _Measure(_picks_up, -1),
    "hand_gone": _Measure(lambda it, seat: not it.hand, 0.8),
    "fewer_cards": _Measure(lambda it, seat: it.cards[seat], -0.02, in_cards=True),
}
RIVAL_MEASURES = {
    "rival_out": _Measure(lambda it, seat: seat in it.out_at_once, -1.5),
    "rival_takes": _Measure(lambda it, seat: (0, seat) in it.pick_ups, 1),
    "rival_soon_out": _Measure(lambda it, seat: not it.cards[seat], -1),
    "more_cards": _Measure(lambda it, seat: it.cards[seat], 0.02, in_cards=True),
}


def explain(view: SeatView, move: Move, other: Move, seed: int) -> Explanation:
    """Why one legal move is better than another."""
    fact = why(view, move, other)
    facts = (fact,) if fact else ()
    proved, other_proved = forced(view, move), forced(view, other)
    if proved == "out" != other_proved and fact != Why("goes_out"):
        return Explanation(other, (*facts, Why("forced_out")))
    if fact and fact.code in _DECISIVE:
        return Explanation(other, facts)
    if other_proved == "lost" != proved:
        [rival] = set(view.public.still_in) - {view.seat}
        return Explanation(other, (*facts, Why("forced_loss", seat=rival)))
    looks = TURNS if len(view.public.still_in) <= FEW_PLAYERS else TURNS[:1]
    for turns in looks if can_deal(view) else ():
        ours, theirs = look_ahead(view, (move, other), f"why {seed}", DEALS, turns)
        if found := dict(_differences(view.seat, ours, theirs)):
            clearest = max(found, key=found.__getitem__)
            return Explanation(other, (*facts, clearest._replace(turns=turns)))
    return Explanation(other, facts or (Why("in_the_long_run"),))


def obvious_other(view: SeatView, move: Move) -> Move | None:
    """The move that a beginner would most likely make instead, or None if there is no choice."""
    others = [each for each in legal_moves(view) if each != move]
    if not others or isinstance(move, Flip):
        return None
    obvious = baseline.choose(view, Random(0))
    return obvious if obvious in others else others[0]


def _differences(
    own_seat: int, ours: Sequence[Sequel], theirs: Sequence[Sequel]
) -> Iterator[tuple[Why, float]]:
    """Each way in which our playouts went clearly better, and how much that says."""
    firsts = own_seat, ours[0].answerer, theirs[0].answerer
    for seat in dict.fromkeys(each for each in firsts if each is not None):
        for code, measure in (OWN_MEASURES if seat == own_seat else RIVAL_MEASURES).items():
            n, m = (fmean(measure.of(it, seat) for it in each) for each in (ours, theirs))
            says = (n - m) * measure.weight
            if says > 0 and abs(n - m) >= (LEAST_CARDS if measure.in_cards else LEAST_SHARE):
                n, m = (round(n), round(m)) if measure.in_cards else (n, m)
                yield Why(code, n, m, seat), says
