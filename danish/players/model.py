"""A rule set compiled for playouts.

A set of cards is one integer with a byte for each rank, holding its count. The top of the pile is
a `Top`, which links each `Lay` that answers it to the `Top` that it leaves. The engine works out
each link the first time it is needed, so no power is written out a second time here.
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
    Demand,
    Effect,
    Play,
    Power,
    PublicView,
    Rank,
    Rules,
    Seat,
    foresee,
    why_no_answer,
)

K = TypeVar("K")
V = TypeVar("V")

#: A set of cards.
Cards = int

#: A joker that counts as an 8 is in the 8s' byte, and tallied again in this one.
_JOKERS = 1 << 8 * len(HEIGHT)
_RANK_BYTES = _JOKERS - 1
_FULL_SEATS = (Seat(1_000, (), ()),) * 3

#: What a rank is to a player, whatever the rules: its power, or else how high it is.
PLAIN_KINDS = 8
POWER_KINDS = (Power.LOWER, Power.SKIP, Power.RESET, Power.MIRROR, Power.BURN)
KINDS = PLAIN_KINDS + len(POWER_KINDS)


def size(cards: Cards) -> int:
    # 256 leaves 1 over 255, so this adds up the bytes.
    return (cards & _RANK_BYTES) % 255


class Lazy(dict[K, V]):
    """A table that fills itself in: quicker to read than a cached function."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value


class Model:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.card: dict[Card, Cards] = {
            card: _one(rules.rank[card]) + (_JOKERS if card == JOKER != rules.rank[card] else 0)
            for card in rules.deck(2)
        }
        ranks = sorted({rules.rank[card] for card in self.card}, key=HEIGHT.__getitem__)
        plain = [rank for rank in ranks if rank not in rules.wild]
        wild = sorted(rules.wild, key=lambda rank: WILD_POWERS.index(rules.power[rank]))
        #: From the first that the baseline would play to the last.
        self.ranks = (*plain, *wild)
        self.kind = _kinds(rules, ranks)
        #: Picks out the ranks that are not wild from `Top.answers`.
        self.plain = sum(_flag(rank) for rank in plain)
        #: For the ranks in `Top.answers`, in the baseline's order, masks that pick out their cards.
        self.masks: Lazy[int, tuple[int, ...]] = Lazy(self._masks)
        self._tops: dict[tuple[Demand | None, Effect, tuple[Card, ...]], Top] = {}
        self.empty = self.top(PublicView(rules, (), 0, 0))

    def pack(self, cards: Iterable[Card]) -> Cards:
        return sum(self.card[card] for card in cards)

    def top(self, public: PublicView) -> "Top":
        run = _some(self.rules.rank[public.pile[-1]], public.run) if public.pile else ()
        key = public.demand, public.effect, run
        if key not in self._tops:
            table = PublicView(self.rules, _FULL_SEATS, 0, 0, 1, run, public.demand, public.effect)
            self._tops[key] = Top(self, table)
        return self._tops[key]

    def _masks(self, answers: int) -> tuple[int, ...]:
        return tuple(
            255 * (_one(rank) + (_JOKERS if rank == "8" else 0))
            for rank in self.ranks
            if answers & _flag(rank)
        )


class Top:
    """All that matters about a pile but the cards buried in it."""

    __slots__ = ("_model", "_table", "asks", "flags", "lays", "lift")

    def __init__(self, model: Model, table: PublicView) -> None:
        self._model, self._table = model, table
        self.lift = self.flags = 0
        for rank in model.ranks:
            # Four of a kind burn, so no pile asks for more than three.
            if counts := self._counts(rank, 3):
                self.lift += (128 - counts[0]) * _one(rank)
                self.flags += _flag(rank)
        demand = table.demand
        #: 0 for anything, 1 for low cards, 2 for one high card, 3 for several.
        self.asks = 0 if demand is None else 1 if demand.lower else 2 + (demand.count > 1)
        #: For all of a seat's cards of one rank: the most and the fewest of them that answer.
        #: The baseline's choice comes first.
        self.lays: Lazy[Cards, tuple[Lay, ...]] = Lazy(self._lays)

    def answers(self, cards: Cards) -> int:
        """A flag for each rank that can answer: with enough cards, `lift` sets the top bit.

        The playouts write this line out, to save the call.
        """
        return (cards + self.lift) & self.flags

    def lay(self, cards: tuple[Card, ...], held: int) -> "Lay":
        """A legal play, by a seat that holds this many cards of its rank."""
        return Lay(self._model, cards, held, foresee(self._table, Play(cards)))

    def _counts(self, rank: Rank, held: int) -> list[int]:
        return [n for n in range(1, held + 1) if why_no_answer(self._table, rank, n) is None]

    def _lays(self, group: Cards) -> tuple["Lay", ...]:
        rank = next(rank for rank in self._model.ranks if group & 255 * _one(rank))
        held, jokers = size(group), group // _JOKERS
        cards = _some(rank, held - jokers) + (JOKER,) * jokers
        counts = self._counts(rank, held)
        ends = sorted({*counts[:1], *counts[-1:]}, reverse=rank not in self._model.rules.wild)
        return tuple(self.lay(cards[:count], held) for count in ends)


class Lay:
    """A play on a certain `Top`, and what it does."""

    __slots__ = (
        "aims",
        "burns",
        "cards",
        "kind",
        "leaves",
        "reverses",
        "several",
        "skips",
        "splits",
    )

    def __init__(self, model: Model, cards: tuple[Card, ...], held: int, after: PublicView) -> None:
        self.cards = model.pack(cards)
        self.kind = model.kind[model.rules.rank[cards[0]]]
        self.several = len(cards) > 1
        self.splits = len(cards) < held
        self.burns = not after.pile
        self.skips, self.reverses, self.aims = after.effect[:3]
        self.leaves = model.top(after)


#: A model grows to a few megabytes, and a server seldom has many rule sets in play.
model_of = lru_cache(maxsize=8)(Model)


def _one(rank: Rank) -> Cards:
    return 1 << 8 * HEIGHT[rank]


def _flag(rank: Rank) -> int:
    return 128 * _one(rank)


def _some(rank: Rank, count: int) -> tuple[Card, ...]:
    return (JOKER if rank == JOKER else rank + SUITS[0],) * count


def _kinds(rules: Rules, ranks: list[Rank]) -> dict[Rank, int]:
    powers = {power: PLAIN_KINDS + index for index, power in enumerate(POWER_KINDS)}
    powers[Power.GLASS] = powers[Power.MIRROR]
    kinds = {rank: powers[power] for rank, power in rules.power.items() if power in powers}
    plain = [rank for rank in ranks if rank not in kinds]
    return kinds | {rank: index * PLAIN_KINDS // len(plain) for index, rank in enumerate(plain)}
