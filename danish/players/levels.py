"""The computer players, by name."""

from collections.abc import Sequence
from random import Random

from danish.engine import HAND_SIZE, Card, Move, Rules, SeatView, legal_moves

from . import baseline

#: What a lobby offers, weakest first.
LEVELS = ("easy", "normal", "hard")
#: The levels, and the two that they are measured against.
PLAYERS = (*LEVELS, "baseline", "random")
#: The levels that think long enough to belong in a worker process.
THOUGHTFUL = ("normal", "hard")


def choose(level: str, view: SeatView, rng: Random) -> Move:
    """The move of the seat whose turn it is. The same view and seed give the same move."""
    if level == "random":
        return rng.choice(legal_moves(view))
    return baseline.choose(view, rng)


def face_up(
    level: str, rules: Rules, cards: Sequence[Card], players: int, rng: Random
) -> tuple[Card, ...]:
    """The three of a seat's six cards to put face up."""
    if level == "random":
        return tuple(rng.sample(cards, HAND_SIZE))
    return baseline.face_up(rules, cards)
