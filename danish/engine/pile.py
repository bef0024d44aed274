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
    aims: bool = False


class Top(NamedTuple):
    """All that the next play depends on. `Top(rules)` is the empty pile."""

    rules: Rules
    demand: Demand | None = None
    effect: Effect = Effect()
    runs: tuple[Rank, ...] = ()  # a rank for each card that counts towards a run, sorted


_NO_EFFECT = Effect()
# Every event in every history points at a demand, so equal ones are shared.
_demand = cache(Demand)


def lay(top: Top, cards: tuple[Card, ...]) -> Top:
    """The pile after this legal play. It is empty if the play burns it."""
    rules = top.rules
    rank = rules.rank[cards[0]]
    power = rules.power.get(rank)
    run = top.runs.count(rank) + len(cards)
    if power is Power.BURN or run >= BURNING_RUN:
        return Top(rules)
    if power in WILD_POWERS:
        demand = None if power is Power.RESET else top.demand
    else:
        demand = _demand(rank, len(cards) if rules.match_count else 1, power is Power.LOWER)
    return Top(rules, demand, _effect(top, cards, power), (rank,) * run)


def _effect(top: Top, cards: tuple[Card, ...], power: Power | None) -> Effect:
    jokers = cards.count(JOKER)
    if power is None and not jokers:
        return _NO_EFFECT
    if power is Power.MIRROR:
        return top.effect._replace(reverses=True) if jokers else top.effect
    skipping = len(cards) - (jokers if top.rules.jokers == "eight_no_skip" else 0)
    return Effect(
        skipping if power is Power.SKIP else 0,
        jokers > 0 or power is Power.REVERSE,
        power is Power.TARGET,
    )
