"""Typed text as words and cards, in any of the catalogues' languages."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from danish.engine import FACE, JOKER, RANKS, SUITS, Card, Rank
from danish.i18n import LANGUAGES

from .cards import SUIT_SIGNS

LONGEST_INPUT = 100
_MOST_CARDS = 24


class Wanted(NamedTuple):
    """One typed card. With no `suits`, any will do."""

    face: Rank
    suits: str = ""


def fold(text: str) -> str:
    """Lower case, without accents or emoji selectors."""
    letters = unicodedata.normalize("NFKD", text.replace("×", "x").replace("*", "x")).casefold()
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def split(text: str) -> list[str]:
    joined = re.sub(r"(?<=\d)\s*x\s*(?=\S)", "x", fold(text))
    return re.findall(r"[^\s,;:+.!/]+", joined)


def _vocabulary(table: str, keys: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for words in LANGUAGES.values():
        for key in keys:
            for word in split(words(f"typed.{table}.{key}")):
                found.setdefault(word, []).append(key)
    return found


VERBS = {
    word: keys[0]
    for word, keys in _vocabulary(
        "verb", ("play", "take", "flip", "aim", "ready", "up", "swap", "filler")
    ).items()
}
READY = [word for word, verb in VERBS.items() if verb == "ready"]
_FACES = {word: keys[0] for word, keys in _vocabulary("rank", (*RANKS, JOKER)).items()}
_FACES |= {rank.lower(): rank for rank in (*RANKS, JOKER)} | {"t": "10", "🃏": JOKER}
_COUNTS = {word: int(keys[0]) for word, keys in _vocabulary("count", "1234").items()}
# A letter may mean two suits: "c" is clubs, and cuori.
_SUITS = {word: "".join(keys) for word, keys in _vocabulary("suit", SUITS).items()}
_SUITS |= {sign: suit for suit, sign in SUIT_SIGNS.items()} | {"♧": "C", "♤": "S"}
_PACKED = re.compile(rf"(jk|🃏|10|[2-9tjqka])([{''.join(s for s in _SUITS if len(s) == 1)}]?)")


def cards_in(tokens: Sequence[str]) -> list[Wanted] | None:
    """The tokens read as a list of cards: "9h 9s", "99", "2x9", "nine of hearts"."""
    wanted: list[Wanted] = []
    for token in tokens:
        if found := _cards_in_token(token):
            wanted += found
        elif token in _SUITS and wanted and not wanted[-1].suits:
            wanted[-1] = Wanted(wanted[-1].face, _SUITS[token])
        else:
            return None
    return wanted if 0 < len(wanted) <= _MOST_CARDS else None


def counted(tokens: Sequence[str]) -> list[Wanted] | None:
    """The tokens read as a count and a rank: "two nines", "2 9", or "9x2" backwards."""
    if len(tokens) == 1:
        tokens = tokens[0].rsplit("x", 1)[::-1]
    if len(tokens) != 2:
        return None
    count = _COUNTS.get(tokens[0]) or _number(tokens[0])
    face = _FACES.get(tokens[1]) or _FACES.get(tokens[1].removesuffix("s"))
    return [Wanted(face)] * count if count and face else None


def has_count(token: str) -> bool:
    """Whether it is like "1x9" or "9x1", and so not a bare rank."""
    return token not in _FACES and "x" in token


def pick(wanted: Sequence[Wanted], held: Sequence[Card]) -> tuple[Card, ...] | None:
    """Match typed cards to held ones, or None if some are not there."""
    left, picked = list(held), []
    for face, suits in sorted(wanted, key=lambda card: len(card.suits) or len(SUITS)):
        same = [card for card in left if FACE[card] == face]
        if suits and face != JOKER:
            same = [card for suit in suits for card in same if card[-1] == suit]
        if not same:
            return None
        left.remove(same[0])
        picked.append(same[0])
    return tuple(picked)


def _cards_in_token(token: str) -> list[Wanted]:
    if token in _FACES:
        return [Wanted(_FACES[token])]
    times, _, face = token.partition("x")
    if face in _FACES and (count := _number(times)):
        return [Wanted(_FACES[face])] * count
    packed = _PACKED.findall(token)
    if "".join(rank + suit for rank, suit in packed) != token:
        return []
    return [Wanted(_FACES[rank], _SUITS.get(suit, "")) for rank, suit in packed]


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= 2 and int(text) <= _MOST_CARDS else 0
