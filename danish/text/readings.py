"""The ways to read typed words as cards. Which cards a player holds plays no part in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from danish.engine import SUITS, Rank

from .vocabulary import Amount, Word

_MOST_CARDS = 24
_MOST_READINGS = 16


class Wanted(NamedTuple):
    """A typed card, or some cards of one rank. With no `suits`, any will do."""

    face: Rank
    amount: Amount = Amount.ONE
    suits: str = ""


class Reading(NamedTuple):
    """A `doubtful` reading gives way to a usual one that fits the player's cards."""

    cards: tuple[Wanted, ...]
    doubtful: bool = False


def readings(words: Sequence[Word]) -> list[Reading]:
    """Every way to read all the words as cards, the doubtful ones last."""
    words = _attach_suits(list(_drop_articles(words)))
    # Reading from the last word backwards keeps the work in proportion to the text.
    from_here = {len(words): [Reading(())]}
    for start in reversed(range(len(words))):
        found = (
            Reading(first.cards + rest.cards, first.doubtful or rest.doubtful)
            for used, first in _first_cards(words[start:])
            for rest in from_here[start + used]
        )
        ranked = sorted(dict.fromkeys(found), key=lambda reading: reading.doubtful)
        from_here[start] = ranked[:_MOST_READINGS]
    return [reading for reading in from_here[0] if _makes_sense(reading)]


def count_alone(words: Sequence[Word]) -> int:
    """The number in "all three" or "les deux", which may count cards of any rank. Or else 0."""
    match list(_drop_articles(words)):
        case [first, second] if first.amount and second.number > 1:
            return second.number
    return 0


def _makes_sense(reading: Reading) -> bool:
    """A plural covers its whole rank, so the "9s" of "9h 9s" is a spade."""
    faces = [card.face for card in reading.cards]
    plurals = (card for card in reading.cards if card.amount in (Amount.SEVERAL, Amount.ALL))
    return 0 < len(faces) <= _MOST_CARDS and all(faces.count(card.face) == 1 for card in plurals)


def _attach_suits(words: Sequence[Word]) -> list[Word]:
    """Join each suit to the card before it, or else to the one after: "nine hearts", "♥9"."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else Word()
        if word.is_suit and last.face and not last.suits:
            joined[-1] = Word(last.face, suits=word.suits, symbol=last.symbol)
        elif last.is_suit and word.face and not word.suits:
            joined[-1] = Word(word.face, suits=last.suits, symbol=word.symbol)
        else:
            joined.append(word)
    return joined


def _drop_articles(words: Sequence[Word]) -> Iterator[Word]:
    """Leave one count before a rank: "a pair of 9s", "tutti i re", "tutti e due i re"."""
    padded = [Word(), *words, Word()]
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        if not (
            (word.number == 1 and after.number and not after.face)
            or (word.amount is Amount.SEVERAL and (before.amount or before.number))
            or (word.role == "and" and before.amount)
        ):
            yield word


def _first_cards(words: Sequence[Word]) -> Iterator[tuple[int, Reading]]:
    """The cards that the words may begin with, and how many words each takes."""
    first, second, third = (*words, Word(), Word())[:3]
    if first.role == "and":
        yield 1, Reading(())
    elif "multiplier" in (first.role, second.role) or second.role == "times":
        yield from _multiplied(first, second, third)
    elif first.amount and second.number and third.face:  # "all three kings"
        yield 3, _times(second.number, third)
    elif first.amount and second.face:  # "all kings"
        yield 2, Reading((Wanted(second.face, first.amount),))
    elif first.number and second.face:
        yield from _count_or_card(first, second)
    elif first.face:
        yield from _card(first)


def _multiplied(first: Word, second: Word, third: Word) -> Iterator[tuple[int, Reading]]:
    can_count = bool(first.number) and first.face != "A"  # "a" is 1 only as an article
    if second.role == "times":
        if can_count and third.face:  # "2x9"
            yield 3, _times(first.number, third)
        if first.face and third.number:  # "9x2"
            yield 3, _times(third.number, first)
        return
    if second.role == "multiplier" and first.face:  # "K x2"
        yield 2, _times(second.number, first)
    if can_count and second.face:  # "x2 K", "2 x9"
        yield 2, _times(first.number, second)


def _count_or_card(first: Word, second: Word) -> Iterator[tuple[int, Reading]]:
    """Read a word like "two" or "a" as a count and as a card. The next says which is likelier."""
    is_plural = second.plural and not second.suits
    is_article = first.number == 1
    if not first.face or is_plural:  # "both kings", "2 kings"
        as_count, as_card = True, False
    elif first.number > len(SUITS):  # "8 joker", "nine nine"
        as_count, as_card = False, True
    elif first.face == second.face:  # "3 3", "a ace", "tre tre"
        symbols = first.symbol and second.symbol
        as_count = not symbols or (second.plural and not second.capital and not is_article)
        as_card = symbols or not is_article
    elif is_article:  # "a 9", "A K"
        as_count, as_card = True, first.capital and second.symbol
    else:  # "2 9", "2 9s", "due re"
        as_count = second.plural or not (first.symbol and second.symbol)
        as_card = not as_count
    if first.face:
        yield from _card(first, doubtful=not as_card)
    yield 2, _times(first.number, second, doubtful=not as_count)


def _card(word: Word, *, doubtful: bool = False) -> Iterator[tuple[int, Reading]]:
    if word.suits or not word.plural:
        amount = Amount.ONE if word.suits else Amount.UNSAID
        yield 1, Reading((Wanted(word.face, amount, word.suits),), doubtful)
    if word.plural:
        is_card_code = bool(word.suits) and word.capital
        yield 1, Reading((Wanted(word.face, Amount.SEVERAL),), doubtful or is_card_code)


def _times(count: int, word: Word, *, doubtful: bool = False) -> Reading:
    first = Wanted(word.face, suits="" if word.plural else word.suits)
    return Reading((first, *[Wanted(word.face)] * (count - 1)), doubtful)
