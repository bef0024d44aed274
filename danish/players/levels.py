"""The computer players, by name."""

from collections.abc import Sequence
from random import Random

from danish.engine import TABLE_CARDS, Card, Move, Rules, SeatView, in_order, legal_moves

from . import baseline, normal, policy
from .model import model_of

#: What a lobby offers, weakest first.
LEVELS = ("easy", "normal", "hard")
#: The levels, and the two that they are measured against.
PLAYERS = (*LEVELS, "baseline", "random")
#: The levels that are too slow for the event loop.
NEEDS_WORKER = ("normal", "hard")

#: The positions that `hard` may judge for one move before it starts no more playouts. Never the
#: clock, so that a seed repeats.
BUDGET = 500
#: A simple player makes this share of its moves at random, and the rest as the baseline would.
_RANDOM_SHARE = {"easy": 0.4, "baseline": 0.0, "random": 1.0}


def choose(level: str, view: SeatView, rng: Random, budget: int = BUDGET) -> Move:
    """The move of the seat whose turn it is. The same view and seed give the same move."""
    if level == "hard":
        # Imported here, so that only a process in which `hard` thinks loads numpy.
        from . import search

        return search.choose(view, rng, budget)
    if level == "normal":
        return normal.choose(view, rng)
    if _RANDOM_SHARE[level] and rng.random() < _RANDOM_SHARE[level]:
        return rng.choice(legal_moves(view))
    return baseline.choose(view, rng)


def face_up(
    level: str, rules: Rules, cards: Sequence[Card], players: int, rng: Random
) -> tuple[Card, ...]:
    """The three of a seat's cards to put face up."""
    if level == "hard":
        from . import search

        return search.face_up(rules, in_order(cards), players)
    if level == "normal":
        return policy.trained().face_up(model_of(rules), in_order(cards))
    if level == "baseline":
        return baseline.face_up(rules, cards)
    return tuple(rng.sample(cards, TABLE_CARDS))
