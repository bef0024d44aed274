"""What laying cards on a pile does. Every power is stated here and nowhere else."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .cards import JOKER, Card, Rank
from .rules import WILD_POWERS, Power, Rules

BURNING_RUN = 4


@dataclass(frozen=True, slots=True)
class Demand:
    """What the pile asks: `count` or more cards of `rank` or higher (or lower)."""

    rank: Rank
    count: int
    lower: bool


class Effect(NamedTuple):
    """What a play does to the order of play, and what a mirror would repeat."""

    skips: int = 0
    reverses: bool = False
    aims: bool = False  # The player picks an opponent, if there is more than one.
    again: bool = False
    gives: bool = False  # The cards leave the game, and the opponent aimed at takes the pile.


class Top(NamedTuple):
    """All that the next play depends on. `Top(rules)` is the empty pile."""

    rules: Rules
    demand: Demand | None = None
    effect: Effect = Effect()
    runs: tuple[Rank, ...] = ()  # Each card that counts towards a run is listed by rank, in order.


class Laid(NamedTuple):
    """What comes of a play."""

    top: Top  # After a give, this is the pile that waits to be handed over.
    effect: Effect
    burns: bool


_NO_EFFECT = Effect()
# Every event in every history points at a demand, so equal ones are shared.
_demand = cache(Demand)


def lay(top: Top, cards: tuple[Card, ...]) -> Laid:
    """What this legal play does to this pile."""
    rules = top.rules
    rank = rules.rank[cards[0]]
    power = rules.power.get(rank)
    run = top.runs.count(rank) + len(cards)
    if power is Power.BURN or run >= BURNING_RUN:
        return Laid(Top(rules), _NO_EFFECT, True)
    effect = _effect(top, cards, power)
    if power is Power.GIVE:
        return Laid(top._replace(effect=effect) if top.runs else top, effect, False)
    if power in WILD_POWERS:
        demand = None if power in (Power.RESET, Power.AGAIN) else top.demand
    else:
        demand = _demand(rank, len(cards) if rules.match_count else 1, power is Power.LOWER)
    runs = (rank,) * run
    if rank in rules.passed_over:
        runs = tuple(sorted(top.runs + (rank,) * len(cards)))
    return Laid(Top(rules, demand, effect, runs), effect, False)


def runs_of(rules: Rules, pile: tuple[Card, ...]) -> tuple[Rank, ...]:
    """The sorted ranks of the cards that count towards a run. The pile is given bottom to top."""
    runs: list[Rank] = []
    solid = None  # A run ends where the first rank that is not glass gives way to another.
    for card in reversed(pile):
        rank = rules.rank[card]
        if rank not in rules.passed_over:
            if solid not in (None, rank):
                break
            solid = rank
        if solid in (None, rank):
            runs.append(rank)
    return tuple(sorted(runs))


def _effect(top: Top, cards: tuple[Card, ...], power: Power | None) -> Effect:
    jokers = cards.count(JOKER)
    if power is None and not jokers:
        return _NO_EFFECT
    if power is Power.MIRROR:
        return top.effect._replace(reverses=True) if jokers else top.effect
    skipping = len(cards) - (jokers if top.rules.jokers == "eight_no_skip" else 0)
    return Effect(
        skipping if power is Power.SKIP else 0,
        (jokers > 0 and top.rules.jokers != "give") or power is Power.REVERSE,
        power is Power.TARGET or (power is Power.GIVE and bool(top.runs)),
        power is Power.AGAIN,
        power is Power.GIVE,
    )
