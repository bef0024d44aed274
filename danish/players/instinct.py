"""What looks good at a glance: the policy that a computer follows in its playouts.

A play has three traits: its cards, its count, and what it leaves the next player. A situation has
a row of weights for the traits, which is the sum of a row for each of its facets.
`benchmarks/train.py` learns the rows.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations

from danish.engine import HAND_SIZE, Card

from .model import KINDS, Cards, Lay, Lazy, Model, size
from .playout import Playout

Row = list[float]
Situation = tuple[bool, int, int, int, int, int]

# The columns of a row: two for each kind of card (one, or several), four for the count, then these.
COUNTS = 2 * KINDS
BURNS = COUNTS + 4
AGAIN, AGAIN_WILD, AGAIN_STUCK, AGAIN_EMPTY = range(BURNS + 1, BURNS + 5)
ANSWERED, WILD_ONLY, STUCK, BLIND, BLIND_STUCK = range(BURNS + 5, BURNS + 10)
TRAITS = BLIND_STUCK + 1
# The swap's row: one for each kind face up, then two and three alike face up, and in hand.
SWAP_TRAITS = KINDS + 4

_STAGES = ("early", "late", "hand", "up")
_EARLY_STOCK = 8
_PILE = (0, 1, 1, 2, 2, 2, *[3] * 250)
_RANKS = (0, 0, 1, 2, 2, *[3] * 10)


class Instinct:
    def __init__(self, weights: dict[str, Row]) -> None:
        self.weights = weights
        self.rows: Lazy[Situation, Row] = Lazy(self._row)

    def play(self, game: Playout, cards: Cards, masks: tuple[int, ...]) -> Lay:
        """The play that looks best."""
        lays = game.top.lays
        best = lays[cards & masks[0]]
        if len(masks) == len(best) == 1:
            return best[0]
        row, record = self.rows[situation(game, cards)], -1e9
        for mask in masks:
            for lay in lays[cards & mask]:
                kind, count, sequel = traits(game, cards, lay)
                if (appeal := row[kind] + row[count] + row[sequel]) > record:
                    record, choice = appeal, lay
        return choice

    def face_up(self, model: Model, cards: Sequence[Card]) -> tuple[Card, ...]:
        row = self.weights["swap"]
        options = swaps(model, cards)
        return max(options, key=lambda up: sum(row[trait] for trait in options[up]))

    def _row(self, situation: Situation) -> Row:
        rows = [self.weights[facet] for facet in facets(situation)]
        return [sum(column) for column in zip(*rows, strict=True)]


@cache
def learned() -> Instinct:
    return Instinct(json.loads(files(__package__).joinpath("instinct.json").read_text("utf-8")))


def situation(game: Playout, cards: Cards) -> Situation:
    mover, model, hands = game.turn, game.model, game.hands
    rival = game.ahead[mover]
    return (
        game.ahead[rival] == mover,
        len(game.stock) <= _EARLY_STOCK if game.stock else 2 if hands[mover] else 3,
        _PILE[size(game.pile)],
        game.top.asks,
        _RANKS[((cards + model.empty.lift) & model.plain).bit_count()],
        size(hands[rival]) <= HAND_SIZE if hands[rival] else 2 if game.up[rival] else 3,
    )


def facets(situation: Situation) -> list[str]:
    """The names of the rows that a situation adds up."""
    duel, stage, *rest = situation
    name = f"{'duel' if duel else 'crowd'} {_STAGES[stage]}"
    parts = zip(("pile", "asks", "ranks", "rival"), rest, strict=True)
    return [name, *(f"{name} {part} {value:d}" for part, value in parts)]


def traits(game: Playout, cards: Cards, lay: Lay) -> tuple[int, int, int]:
    kind = 2 * lay.kind + lay.several
    count = COUNTS + 2 * lay.several + lay.splits
    if lay.burns:
        return kind, count, BURNS
    ring = game.behind if lay.reverses else game.ahead
    seat = ring[game.turn]
    if lay.skips:
        for _ in range(lay.skips):
            seat = ring[seat]
    top = lay.leaves
    if seat == game.turn:
        cards -= lay.cards
        first, nothing = AGAIN, AGAIN_EMPTY
    else:
        cards = game.hands[seat] or game.up[seat]
        first, nothing = ANSWERED, BLIND_STUCK if top.asks == 3 else BLIND
    if not cards:
        return kind, count, nothing
    answers = (cards + top.lift) & top.flags
    return kind, count, first if answers & game.model.plain else first + 1 if answers else first + 2


def swaps(model: Model, cards: Sequence[Card]) -> dict[tuple[Card, ...], list[int]]:
    """Each choice of face-up cards, with its traits."""
    rules = model.rules
    ranks = [rules.rank[card] for card in cards]
    plain = [rank for rank in dict.fromkeys(ranks) if rank not in rules.wild]
    options = {}
    for up in combinations(cards, HAND_SIZE):
        shown = [rules.rank[card] for card in up]
        found = [model.kind[rank] for rank in shown]
        for rank in plain:
            alike = shown.count(rank), ranks.count(rank) - shown.count(rank)
            found += [KINDS + 2 * where + n - 2 for where, n in enumerate(alike) if n > 1]
        options[up] = found
    return options
