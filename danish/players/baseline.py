"""The fixed yardstick, and the stand-in for absent players. docs/rules.md defines it."""

from collections.abc import Sequence
from random import Random

from danish.engine import (
    HEIGHT,
    TABLE_CARDS,
    WILD_POWERS,
    Card,
    Chance,
    Move,
    Play,
    Rules,
    SeatView,
    Take,
    legal_moves,
)


def choose(view: SeatView, rng: Random) -> Move:
    moves = legal_moves(view)
    plays = [move for move in moves if isinstance(move, Play)]
    rules = view.public.rules
    if not plays:
        if Chance() in moves:
            return Chance()
        if face_up := [move.card for move in moves if isinstance(move, Take) and move.card]:
            return Take(min(face_up, key=lambda card: _worth(rules, card)))
        return rng.choice(moves)

    def reluctance(play: Play) -> tuple[int, int]:
        wild = rules.rank[play.cards[0]] in rules.wild
        return _worth(rules, play.cards[0]), len(play.cards) if wild else -len(play.cards)

    return min(plays, key=reluctance)


def face_up(rules: Rules, cards: Sequence[Card]) -> tuple[Card, ...]:
    """The three of a seat's cards to put face up."""
    return tuple(sorted(cards, key=lambda card: _worth(rules, card))[-TABLE_CARDS:])


def _worth(rules: Rules, card: Card) -> int:
    rank = rules.rank[card]
    if rank in rules.wild:
        return len(HEIGHT) + WILD_POWERS.index(rules.power[rank])
    return HEIGHT[rank]
