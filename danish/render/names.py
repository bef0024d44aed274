"""Players' names, made drawable, short enough and different from one another."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .canvas import font
from .text import width_of

_NUMBERED = re.compile(r" \(\d{1,2}\)$")
_NOT_A_CHARACTER = "\uffff"


class Label(NamedTuple):
    """Who sits in a seat. The username stands in for a name that the font cannot draw."""

    name: str
    username: str
    computer: bool = False
    away: bool = False


def short_names(labels: Sequence[Label], size: int, rooms: Sequence[int]) -> list[str]:
    """A different name for each seat, none wider than that seat's room."""
    whole = [
        _drawable(label.name) or _drawable(label.username) or f"#{seat}"
        for seat, label in enumerate(labels, 1)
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


def _alike(names: list[str]) -> list[int]:
    counts = Counter(names)
    return [seat for seat, name in enumerate(names) if counts[name] > 1]


@lru_cache(maxsize=4096)
def _drawable(name: str) -> str:
    """The name in plain letters, or nothing if the font lacks one of them."""
    plain = unicodedata.normalize("NFKC", name)
    visible = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
    tidy = " ".join(visible.split())
    return tidy if all(map(_in_font, tidy)) else ""


@lru_cache(maxsize=4096)
def _in_font(letter: str) -> bool:
    return _outline(letter) != _outline(_NOT_A_CHARACTER)


def _outline(letter: str) -> bytes:
    return bytes(font(16).getmask(letter))


@lru_cache(maxsize=4096)
def _shorten(name: str, size: int, room: int, keep: int = 0) -> str:
    """Cut to fit, keeping a final "(2)" or else the last `keep` letters."""
    if width_of(name, size) <= room:
        return name
    numbered = _NUMBERED.search(name)
    cut = numbered.start() if numbered else len(name) - keep
    head, tail = name[:cut], "…" + name[cut:].lstrip()
    left = room - width_of(tail, size)
    for length, letter in enumerate(head):
        left -= width_of(letter, size)
        if left < 0:
            return head[:length].rstrip() + tail
    return head + tail
