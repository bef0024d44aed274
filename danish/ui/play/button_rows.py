"""Lays things out in rows that a phone shows on one line each.

A phone wraps a row that is too wide, and starts the next row below, which wastes most of a line.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from danish.ui.core.screen import ROW, Button

#: The pixels that a message has on a screen 390 wide.
LINE = 302
_GAP, _PADDING, _EMOJI = 8, 27, 30
_LETTER, _LETTERS = 8, dict.fromkeys(" ·fijlrtJ", 4) | dict.fromkeys("→…mwMQW", 12)


def phone_rows(groups: Iterable[Sequence[Button]]) -> list[list[Button]]:
    """The buttons in order. A group is split only if it is too much for a row of its own."""
    rows: list[list[Button]] = []
    for group in groups:
        for run in [group] if _fit(group) else [[button] for button in group]:
            if rows and _fit([*rows[-1], *run]):
                rows[-1] += run
            elif run:
                rows.append([*run])
    return rows


def _fit(row: Sequence[Button]) -> bool:
    return len(row) <= ROW and sum(_width(b.label, bool(b.emoji)) for b in row) <= LINE + _GAP


@lru_cache(maxsize=4096)
def _width(label: str, emoji: bool) -> int:
    """This includes the gap after the button."""
    text = sum(_LETTERS.get(letter, _LETTER) for letter in label)
    return _PADDING + text + _EMOJI * emoji + _GAP
