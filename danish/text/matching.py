"""Typed cards, matched to the cards that a player holds."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from danish.engine import FACE, JOKER, SUITS, Card

from .readings import Wanted
from .vocabulary import Amount


def matches(wanted: Sequence[Wanted], held: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Each choice of held cards that fits. Only a plural can give more than one."""
    for groups in product(*(_copies(card, held) for card in wanted)):
        if cards := _pick(list(chain(*groups)), held):
            yield cards


def _copies(wanted: Wanted, held: Sequence[Card]) -> list[list[Wanted]]:
    most = sum(FACE[card] == wanted.face for card in held)
    if wanted.amount is Amount.SEVERAL:
        return [[wanted] * count for count in range(2, most + 1)]
    return [[wanted] * (max(most, 1) if wanted.amount is Amount.ALL else 1)]


def _pick(wanted: Sequence[Wanted], held: Sequence[Card]) -> tuple[Card, ...] | None:
    """One held card for each wanted one, or None if some are not there."""
    left, picked = list(held), []
    for face, _, suits in sorted(wanted, key=lambda card: len(card.suits) or len(SUITS)):
        same = [card for card in left if FACE[card] == face]
        if suits and face != JOKER:
            same = [card for suit in suits for card in same if card[-1] == suit]
        if not same:
            return None
        left.remove(same[0])
        picked.append(same[0])
    return tuple(picked)
