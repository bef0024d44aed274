"""A rule set compiled into look-up tables for playouts.

A set of cards is one integer with a byte for each rank, holding its count. A `PileTop` links each
`FastPlay` that answers it to the `PileTop` that it leaves. The engine works out each link the
first time it is needed, so no power is written out a second time here.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from danish.engine import (
    HEIGHT,
    JOKER,
    SUITS,
    WILD_POWERS,
    Card,
    Power,
    Rank,
    Rules,
    Top,
    lay,
    why_no_answer,
)

K = TypeVar("K")
V = TypeVar("V")

#: A set of cards.
Cards = int

#: A joker that counts as an 8 is in the 8s' byte, and tallied again in this one.
_JOKERS = 1 << 8 * len(HEIGHT)
RANK_BYTES = _JOKERS - 1

#: What a rank is to the linear policy, whatever the rules: its power, or else how high it is.
PLAIN_KINDS = 8
POWER_KINDS = (Power.LOWER, Power.SKIP, Power.RESET, Power.MIRROR, Power.BURN)
KINDS = PLAIN_KINDS + len(POWER_KINDS)
#: The other wild powers count as the kind that is most like them.
_ALIKE = {Power.GLASS: Power.MIRROR, Power.AGAIN: Power.RESET, Power.GIVE: Power.BURN}


def size(cards: Cards) -> int:
    """How many cards a set holds."""
    # 256 leaves 1 over 255, so this adds up the bytes.
    return (cards & RANK_BYTES) % 255


class Lazy(dict[K, V]):
    """A table that fills itself in: quicker to read than a cached function."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value


class Model:
    """The tables of one rule set."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.card: dict[Card, Cards] = {
            card: _one(rules.rank[card]) + (_JOKERS if card == JOKER != rules.rank[card] else 0)
            for card in rules.deck(2)
        }
        ranks = sorted({rules.rank[card] for card in self.card}, key=HEIGHT.__getitem__)
        plain = [rank for rank in ranks if rank not in rules.wild]
        wild = sorted(rules.wild, key=lambda rank: WILD_POWERS.index(rules.power[rank]))
        #: The ranks are in the order in which the baseline plays them.
        self.ranks = (*plain, *wild)
        self.kind = _kinds(rules, ranks)
        #: This mask picks out the ranks that are not wild from `PileTop.answers`.
        self.plain = sum(_flag(rank) for rank in plain)
        #: For the ranks in `PileTop.answers`, in the baseline's order, masks for their cards.
        self.masks: Lazy[int, tuple[int, ...]] = Lazy(self._masks)
        self.tops: Lazy[Top, PileTop] = Lazy(lambda top: PileTop(self, top))
        self.empty = self.tops[Top(rules)]

    def pack(self, cards: Iterable[Card]) -> Cards:
        return sum(self.card[card] for card in cards)

    def unpack(self, group: Cards) -> tuple[Card, ...]:
        """Cards for a set of one rank, with any jokers last. Their suits are arbitrary."""
        rank = next(rank for rank in self.ranks if group & 255 * _one(rank))
        jokers = group // _JOKERS
        card = JOKER if rank == JOKER else rank + SUITS[0]
        return (card,) * (size(group) - jokers) + (JOKER,) * jokers

    def _masks(self, answers: int) -> tuple[int, ...]:
        return tuple(
            255 * (_one(rank) + (_JOKERS if rank == "8" else 0))
            for rank in self.ranks
            if answers & _flag(rank)
        )


class PileTop:
    """The engine's `Top`, with the plays that answer it."""

    __slots__ = ("_model", "asks", "flags", "lift", "main_plays", "plays", "table")

    def __init__(self, model: Model, table: Top) -> None:
        self._model, self.table = model, table
        self.lift = self.flags = 0
        for rank in model.ranks:
            # Four of a kind burn, so no pile asks for more than three.
            if counts := self._counts(rank, 3):
                self.lift += (128 - counts[0]) * _one(rank)
                self.flags += _flag(rank)
        demand = table.demand
        #: The pile asks for anything (0), low cards (1), one high card (2) or several (3).
        self.asks = 0 if demand is None else 1 if demand.lower else 2 + (demand.count > 1)
        #: A seat's cards of one rank map to their plays, with the baseline's choice first.
        self.plays: Lazy[Cards, tuple[FastPlay, ...]] = Lazy(self._plays)
        #: The main plays of a rank are those with the most and the fewest cards.
        self.main_plays: Lazy[Cards, tuple[FastPlay, ...]] = Lazy(self._main_plays)

    def answers(self, cards: Cards) -> int:
        """A flag for each rank that can answer: with enough cards, `lift` sets the top bit.

        The playouts write this line out, to save the call.
        """
        return (cards + self.lift) & self.flags

    def _counts(self, rank: Rank, held: int) -> list[int]:
        return [n for n in range(1, held + 1) if why_no_answer(self.table, rank, n) is None]

    def _plays(self, group: Cards) -> tuple["FastPlay", ...]:
        cards, rules = self._model.unpack(group), self._model.rules
        rank = rules.rank[cards[0]]
        counts = sorted(self._counts(rank, len(cards)), reverse=rank not in rules.wild)
        # Jokers that count as 8s go either last or first.
        choices = dict.fromkeys(order[:n] for order in (cards, cards[::-1]) for n in counts)
        return tuple(FastPlay(self._model, self, choice, len(cards)) for choice in choices)

    def _main_plays(self, group: Cards) -> tuple["FastPlay", ...]:
        plays = self.plays[group]
        plays = plays[: len({size(play.cards) for play in plays})]
        return plays if len(plays) < 3 else (plays[0], plays[-1])


class FastPlay:
    """A legal play on a certain `PileTop`, by a seat that holds `held` cards of its rank."""

    __slots__ = (
        "again", "aims", "burns", "cards", "gives", "height", "kind", "leaves", "mask", "reverses",
        "several", "skips", "splits",
    )  # fmt: skip

    def __init__(self, model: Model, top: PileTop, cards: tuple[Card, ...], held: int) -> None:
        rank, laid = model.rules.rank[cards[0]], lay(top.table, cards)
        self.cards = model.pack(cards)
        self.height, self.mask, self.kind = HEIGHT[rank], 255 * _one(rank), model.kind[rank]
        self.several, self.splits = len(cards) > 1, len(cards) < held
        self.skips, self.reverses, self.aims, self.again, self.gives = laid.effect
        self.burns, self.leaves = laid.burns, model.tops[laid.top]


#: A model grows to a few megabytes, and a server seldom has many rule sets in play.
model_of = lru_cache(maxsize=8)(Model)


def _one(rank: Rank) -> Cards:
    return 1 << 8 * HEIGHT[rank]


def _flag(rank: Rank) -> int:
    return 128 * _one(rank)


def _kinds(rules: Rules, ranks: list[Rank]) -> dict[Rank, int]:
    powers = {power: PLAIN_KINDS + index for index, power in enumerate(POWER_KINDS)}
    powers |= {power: powers[alike] for power, alike in _ALIKE.items()}
    kinds = {rank: powers[power] for rank, power in rules.power.items() if power in powers}
    plain = [rank for rank in ranks if rank not in kinds]
    return kinds | {rank: index * PLAIN_KINDS // len(plain) for index, rank in enumerate(plain)}
