"""Names as text that stays text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from danish.games import Player, Setup
from danish.i18n import Catalog
from danish.storage import FinishedGame

LONGEST_NAME = 32

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]():.-]")
_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")


def escape(text: str) -> str:
    """Show text as typed. discord.py's own escaping lets links, tags and mentions through."""
    text = _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")
    # Isolated, right-to-left letters cannot drag the rest of the line with them.
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def tidy(text: str, longest: int = LONGEST_NAME) -> str:
    """One line, with no control characters or direction marks. Empty if nothing would show."""
    kept = (
        char
        for char in " ".join(text.translate(_BLANKS).split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept)[:longest].strip(" " + _JOINERS)


def names_of(players: Sequence[Player], words: Catalog) -> tuple[str, ...]:
    """By seat, for labels and pictures, where there is no markdown."""
    return distinct_names(tuple((player.name, player.level) for player in players), words)


def seat_names(game: FinishedGame, words: Catalog) -> tuple[str, ...]:
    """The same for a finished game."""
    levels = (seat.level for seat in game.seats)
    return distinct_names(tuple(zip(game.record.names, levels, strict=True)), words)


@lru_cache(maxsize=2048)
def distinct_names(seats: tuple[tuple[str, str | None], ...], words: Catalog) -> tuple[str, ...]:
    """From each seat's stored name and computer level. A second "Ann" becomes "Ann (2)"."""
    names: dict[str, str] = {}
    for stored, level in seats:
        name = base = words(f"level.{level}.seat") if level else tidy(stored) or words("erased")
        count = 1
        while name.casefold() in names:
            count += 1
            name = f"{base} ({count})"
        names[name.casefold()] = name
    return tuple(names.values())


def in_bold(names: Iterable[str]) -> tuple[str, ...]:
    """For message text."""
    return tuple(map(_bold, names))


@lru_cache(maxsize=8192)
def _bold(name: str) -> str:
    return f"**{escape(name)}**"


def loser_title(setup: Setup, words: Catalog) -> str:
    """What this server calls the loser."""
    return escape(setup.loser) or words("result.shithead")
