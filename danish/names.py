"""People's names: what shows of one, and when two look the same."""

import re
import unicodedata

LONGEST_NAME = 32
#: Marks a computer's name, so no person's may have it.
COMPUTER_MARK = "🤖"

_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
# Letters, symbols and unassigned code points that are drawn as nothing.
_BLANKS = re.compile(
    "[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]"
    "|([\u2065\ufff0-\ufff8\U000e0000-\U000e0fff])"
)
# Joiners and marks that leave the letter before them as it was.
_NO_INK = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U00016fe4]")
# Emoji and Chinese characters that are newer than Python's tables look unassigned, but do show.
_NEWER = re.compile("[\U0001f6d8-\U0001faff\U00020000-\U000347ff]")
_NUMBER = re.compile(r" \(\d+\)$")
_BRACKETED_NUMBER = re.compile(r"\(\s*(\d+)\s*\)")


def tidy(text: str, longest: int = LONGEST_NAME) -> str:
    """One line, with no control characters or direction marks. Empty if nothing would show."""
    kept = "".join(
        char
        for char in _BLANKS.sub(lambda blank: "" if blank[1] else " ", text)
        if char in _JOINERS
        or char.isspace()
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    line = " ".join(kept.split())[:longest].strip(" " + _JOINERS)
    shows = any(unicodedata.category(char)[0] not in "MZ" for char in _inked(line))
    return line if shows else ""


def name_key(name: str) -> str:
    """The same for names that differ only in case, letter style or invisible characters."""
    return _plain(name).casefold()


def base_name(name: str) -> str:
    """The start of a person's label: never empty, never numbered, and not a computer's."""
    name = tidy(name.replace(COMPUTER_MARK, " "))
    if _BRACKETED_NUMBER.search(_plain(name)):
        name = tidy(_BRACKETED_NUMBER.sub(r" \1 ", _plain(name)))
        return base_name(name)  # "((2))" has another
    return name or "?"


def split_label(label: str) -> tuple[str, str]:
    """Split "Robin (2)" into "Robin" and " (2)". The second part may be empty."""
    name = _NUMBER.sub("", label)
    return name, label[len(name) :]


def _plain(name: str) -> str:
    return " ".join(_inked(unicodedata.normalize("NFKC", name)).split())


def _inked(text: str) -> str:
    """Fonts draw unassigned and private code points as they please, and often as nothing."""
    return "".join(
        char
        for char in _NO_INK.sub("", text)
        if unicodedata.category(char) not in ("Cn", "Co") or _NEWER.match(char)
    )
