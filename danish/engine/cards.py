"""Cards, spelt as in game records: "4H", "10C", "JK"."""

from collections.abc import Iterable

Card = str
Rank = str

RANKS: tuple[Rank, ...] = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
JOKER: Card = "JK"
#: How many cards each seat is dealt face up, and as many face down.
TABLE_CARDS = 3
PLAIN_DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

#: The rank printed on each card. What a joker counts as is up to `Rules.rank`.
FACE: dict[Card, Rank] = {card: card[:-1] for card in PLAIN_DECK} | {JOKER: JOKER}
HEIGHT: dict[Rank, int] = {rank: height for height, rank in enumerate((*RANKS, JOKER))}

_ORDER = {card: (HEIGHT[FACE[card]], card) for card in PLAIN_DECK} | {JOKER: (HEIGHT["8"], JOKER)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort as a player would: lowest first, jokers beside the 8s."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Iterable[Card], removed: Iterable[Card]) -> tuple[Card, ...]:
    """Take one copy of each removed card. Raises ValueError if one is not there."""
    left = list(cards)
    for card in removed:
        left.remove(card)
    return tuple(left)
