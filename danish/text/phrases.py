"""Typed text as a verb and what follows it."""

from itertools import pairwise
from typing import NamedTuple

from danish.i18n import Catalog

from .vocabulary import Word, interpretations

LONGEST_INPUT = 100
_MAY_COME_LAST = [Word(verb=verb) for verb in ("take", "flip", "swap")]


class Unreadable(Exception):
    """The text means no move. `code` names the catalogue entry that says why."""

    def __init__(self, code: str = "unreadable") -> None:
        super().__init__(code)
        self.code = code


class Phrase(NamedTuple):
    """The verb is a key of the catalogue's `typed.verb`, or empty if none was typed."""

    verb: str
    rest: list[Word]


def phrases(text: str, words: Catalog | None) -> list[Phrase]:
    """The text in each language that can read it. Raises Unreadable if it is too long."""
    if len(text) > LONGEST_INPUT:
        raise Unreadable("too_long")
    found = interpretations(text, words)
    # The last word of "2 E" is a Swedish ace, and not an Italian "and" that leads nowhere.
    whole = [each for each in found if not each or each[-1].role != "and"]
    return [_phrase(each) for each in whole or found]


def _phrase(words: list[Word]) -> Phrase:
    verb = ""
    for index, word in enumerate(words):
        if word.verb:
            verb, words = word.verb, words[index + 1 :]
        may_lead = word.amount or word.role in ("and", "at", "card")  # "le prendo", "to take it"
        if word.verb or word.face or not may_lead:
            break
    if not verb and words and words[-1] in _MAY_COME_LAST:  # "6 gegen Dame tauschen"
        verb, words = words[-1].verb, words[:-1]
    if sum(bool(word.face) for word in words) == 1:
        # In "a card" and "3 cards" there is no ace and no 3.
        for index, (word, after) in enumerate(pairwise(words)):
            if word.number and after.role == ("card" if word.number == 1 else "cards"):
                words[index] = Word(number=word.number)
    # A later "up" belongs to the verb: "pick it up", "put A K 2 face up".
    rest = [word for word in words if word.role not in ("card", "cards") and word.verb != "up"]
    return Phrase(verb, rest)
