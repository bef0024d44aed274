"""Names as text that stays text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

from danish.games import Player, Setup
from danish.i18n import LANGUAGES, Catalog
from danish.names import COMPUTER_MARK, name_key, split_label, tidy
from danish.players import LEVELS
from danish.storage import FinishedGame, Placing

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]():./-]")
_NAME_AND_LEVEL = attrgetter("name", "level")
# What the bot calls those who have no name, in any language.
_RESERVED = {
    name_key(words(key))
    for words in LANGUAGES.values()
    for key in ("erased", *(f"level.{level}.seat" for level in LEVELS))
}


def escape(text: str) -> str:
    """Show text as typed. discord.py's own escaping lets links, tags and mentions through."""
    text = _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")
    # Isolated, right-to-left letters cannot drag the rest of the line with them.
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def person_name(label: str, words: Catalog) -> str:
    """A stored label as it is shown. An empty one is of someone erased."""
    name, number = split_label(label)
    if name_key(name) in _RESERVED:
        return f"{tidy(name)} 👤{number}"
    return (tidy(name) or ("?" if name else words("erased"))) + number


def names_of(players: Sequence[Player | Placing], words: Catalog) -> tuple[str, ...]:
    """The names by seat, for labels and pictures, where there is no markdown."""
    return _distinct(tuple(map(_NAME_AND_LEVEL, players)), words)


def seat_names(game: FinishedGame, words: Catalog) -> tuple[str, ...]:
    """A finished game's names by seat, with no markdown."""
    levels = (seat.level for seat in game.seats)
    return _distinct(tuple(zip(game.record.names, levels, strict=True)), words)


@lru_cache(maxsize=2048)
def _distinct(seats: tuple[tuple[str, str | None], ...], words: Catalog) -> tuple[str, ...]:
    """Number, in seat order, those who have no label of their own, such as two Easy bots."""
    wanted = [
        _computer_name(name, level, words) if level else person_name(name, words)
        for name, level in seats
    ]
    names: dict[str, str] = {}
    labels = set(map(name_key, wanted))
    for first_choice in wanted:
        name, number = first_choice, 1
        while name_key(name) in names or (number > 1 and name_key(name) in labels):
            number += 1
            name = f"{split_label(first_choice)[0]} ({number})"
        names[name_key(name)] = name
    return tuple(names.values())


def _computer_name(name: str, level: str, words: Catalog) -> str:
    if name in ("", level):
        return words(f"level.{level}.seat")
    return name if COMPUTER_MARK in name else f"{name} {COMPUTER_MARK}"


def in_bold(names: Iterable[str]) -> tuple[str, ...]:
    """The names are escaped, so that they can go into a message's text."""
    return tuple(map(_bold, names))


@lru_cache(maxsize=4096)
def _bold(name: str) -> str:
    return f"**{escape(name)}**"


def loser_title(setup: Setup, words: Catalog) -> str:
    """What this server calls the loser."""
    return escape(setup.loser) or words("result.shithead")
