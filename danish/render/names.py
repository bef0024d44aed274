"""Players' names, made drawable, short enough and different from one another."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .fonts import font_for
from .text import NAMES_CACHED, width_of

_NUMBERED = re.compile(r" \(\d{1,2}\)$")
# The fonts have no combined emoji, so the first part stands for the whole.
_JOINED_EMOJI = re.compile("\u200d[\u2600-\u2bff\U0001f000-\U0001faff]")


class Label(NamedTuple):
    """Who sits in a seat, and all that the picture shows of them besides their cards."""

    name: str  # The name matches the message's text, with any "(2)".
    username: str = ""  # The username is shown when no font can draw the name.
    computer: bool = False
    away: bool = False
    left: bool = False
    place: int | None = None  # A place is given only once nothing can change it.
    face: str = ""  # A computer has an emoji for a face.
    last_loser: bool = False
    reaction: str = ""  # A reaction is one emoji.


def short_names(labels: Sequence[Label], size: int, rooms: Sequence[int]) -> list[str]:
    """A different name for each seat, none wider than that seat's room."""
    whole = [
        _legible(label.name, label.username) or f"#{seat}" for seat, label in enumerate(labels, 1)
    ]
    names = [_shorten(name, size, room) for name, room in zip(whole, rooms, strict=True)]
    # Long names that start alike most often end differently.
    for seat in _alike(names):
        names[seat] = _shorten(whole[seat], size, rooms[seat], keep=3)
    # A numbered name may in turn match one that somebody chose, but never another numbered one.
    while alike := _alike(names):
        for seat in alike:
            number = f" #{seat + 1}"
            names[seat] = _shorten(whole[seat] + number, size, rooms[seat], keep=len(number))
    return names


@lru_cache(maxsize=NAMES_CACHED)
def drawable(text: str) -> str:
    """What the fonts can draw of this text. An ellipsis stands for letters that they lack."""
    kept = []
    for character in unicodedata.normalize("NFKC", _JOINED_EMOJI.sub("", text)):
        if character.isspace():
            kept.append(" ")
        elif character.isprintable() and font_for(character):
            kept.append(character)
        elif character.isalnum():
            kept.append("…")
    return re.sub("( ?…)+", "…", " ".join("".join(kept).split()))


def _alike(names: list[str]) -> list[int]:
    counts = Counter(names)
    return [seat for seat, name in enumerate(names) if counts[name] > 1]


@lru_cache(maxsize=NAMES_CACHED)
def _legible(name: str, username: str) -> str:
    """The name, or "@username" if too little of it can be drawn, with its "(2)" either way."""
    base = _NUMBERED.sub("", name)
    shown, number = drawable(base), name[len(base) :]
    if shown and ("…" not in shown or any(map(str.isalpha, shown))):
        return shown + number
    return f"@{username}{number}" if username and drawable(username) == username else ""


@lru_cache(maxsize=NAMES_CACHED)
def _shorten(name: str, size: int, room: int, keep: int = 0) -> str:
    """Cut to fit, keeping a final "(2)" or else the last `keep` letters."""
    if width_of(name, size) <= room:
        return name
    numbered = _NUMBERED.search(name)
    cut = numbered.start() if numbered else max(len(name) - keep, 0)
    head, tail = name[:cut], "…" + name[cut:].lstrip()
    left = room - width_of(tail, size)
    for length, letter in enumerate(head):
        left -= width_of(letter, size)
        if left < 0:
            return head[:length].rstrip(" …") + tail
    return head + tail
