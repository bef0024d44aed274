"""Typed text as the name of a player to aim at."""

from collections.abc import Sequence

from danish.engine import IllegalMove, Reason
from danish.i18n import Catalog

from .phrases import phrases
from .readings import readings
from .spelling import fold, trim
from .vocabulary import FILLER, Word, understood, vocabularies


def seats_named(text: str, names: Sequence[str], words: Catalog | None) -> list[int]:
    """By whole name, by number, or by the start of a word. Raises IllegalMove if there are none."""
    has_verb, endings = _endings(text, words)
    number = trim(endings[-1])
    if number.startswith("#") and number[1:].isdecimal():
        return [int(number[1:]) - 1]
    folded = [" ".join(fold(name).split()) for name in names]
    tidied = [trim(each) or each for each in (ending.removeprefix("@") for ending in endings)]
    for typed, seated in ((endings, folded), (tidied, folded), (tidied, map(trim, folded))):
        if seats := [seat for seat, name in enumerate(seated) if name and name in typed]:
            return seats
    # "K" is a card played too soon, and not the start of Kim.
    if has_verb or not any(readings(phrase.rest) for phrase in phrases(text, words)):
        for start in tidied[has_verb:]:
            if seats := [seat for seat, name in enumerate(folded) if f" {start}" in f" {name}"]:
                return seats
    *before, last = text.split() or [""]
    if before and any(word.verb == "aim" or word.role == "at" for word in _meanings(last, words)):
        return seats_named(" ".join(before), names, words)  # "Marco wählen", "wijs Marco aan"
    raise IllegalMove(Reason.BAD_TARGET if has_verb else Reason.MUST_AIM)


def _endings(text: str, words: Catalog | None) -> tuple[bool, list[str]]:
    """Whether there is a verb, and what may be the name: "aim at bob", "at bob" and "bob"."""
    parts = fold(text).split()
    has_verb, endings = False, [" ".join(parts)]
    for index, part in enumerate(parts, 1):
        meanings = _meanings(part, words)
        # "pick" is also how one takes the pile.
        is_verb = not has_verb and any(word.verb in ("aim", "take") for word in meanings)
        is_filler = any(word == FILLER or word.role == "at" for word in meanings)
        if not is_verb and not (is_filler and parts[index:]):
            break
        has_verb = has_verb or is_verb
        endings.append(" ".join(parts[index:]))
    return has_verb, endings


def _meanings(typed: str, words: Catalog | None) -> list[Word]:
    key = trim(fold(typed)) or fold(typed)
    return [each.words.get(key, Word()) for each in vocabularies(understood(words), mixed=True)]
