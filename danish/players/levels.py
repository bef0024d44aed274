"""The computer players, by name."""

from collections.abc import Sequence
from random import Random

from danish.engine import HAND_SIZE, Card, Move, Rules, SeatView, in_order, legal_moves

from . import baseline, search
from .instinct import learned
from .model import model_of

#: What a lobby offers, weakest first.
LEVELS = ("easy", "normal", "hard")
#: The levels, and the two that they are measured against.
PLAYERS = (*LEVELS, "baseline", "random")

#: The levels that follow the game, and belong in a worker process.
THOUGHTFUL = {"normal": search.at_a_glance, "hard": search.by_playouts}
#: For the others: the share of moves made at random rather than as the baseline would.
_WHIM = {"easy": 0.4, "baseline": 0.0, "random": 1.0}


def choose(level: str, view: SeatView, rng: Random) -> Move:
    """The move of the seat whose turn it is. The same view and seed give the same move."""
    if level in THOUGHTFUL and view.public.rules.format > 1:
        level = "baseline"  # the playouts know format 1 alone
    if level in THOUGHTFUL:
        return THOUGHTFUL[level](view, rng)
    if _WHIM[level] and rng.random() < _WHIM[level]:
        return rng.choice(legal_moves(view))
    return baseline.choose(view, rng)


def face_up(
    level: str, rules: Rules, cards: Sequence[Card], players: int, rng: Random
) -> tuple[Card, ...]:
    """The three of a seat's six cards to put face up."""
    if level in THOUGHTFUL:
        return learned().face_up(model_of(rules), in_order(cards))
    if level == "baseline":
        return baseline.face_up(rules, cards)
    return tuple(rng.sample(cards, HAND_SIZE))
