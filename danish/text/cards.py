"""Cards and ranks as plain text."""

from collections import Counter
from collections.abc import Callable, Sequence

from danish.engine import FACE, JOKER, Card, Rank
from danish.i18n import Catalog

ShowCards = Callable[[Sequence[Card]], str]

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_MOST_REPEATED = 4
_COURT = ("J", "Q", "K", "A")


def card_text(card: Card) -> str:
    return "🃏" if card == JOKER else FACE[card] + SUIT_SIGNS[card[-1]]


def cards_text(cards: Sequence[Card]) -> str:
    return " ".join(map(card_text, cards))


def rank_name(rank: Rank, words: Catalog) -> str:
    if words.card_words and rank in _COURT:
        return words(f"card.{rank}")
    return words("card.joker") if rank == JOKER else rank


def in_words(cards: Sequence[Card | None], words: Catalog) -> str:
    """Cards to be read aloud: "two 5s, a king". None is a card's back, and suits never matter."""
    counts = Counter(FACE[card] if card else "back" for card in cards)
    return ", ".join(
        words(f"spoken.{face}", n=n, count=words("spoken.count", n=n)) for face, n in counts.items()
    )


def ranks_text(cards: Sequence[Card], words: Catalog) -> str:
    """A play without its suits: "9 9", "8 Joker", "6×Q"."""
    if words.card_words:
        return in_words(cards, words)
    faces = [FACE[card] for card in cards]
    parts = []
    for face in dict.fromkeys(faces):
        name, count = rank_name(face, words), faces.count(face)
        short = count <= (1 if face == JOKER else _MOST_REPEATED)
        parts.append(" ".join([name] * count) if short else f"{count}×{name}")
    return " ".join(parts)
