"""Typed text without what keyboards add to it: capitals, accents, curly quotes and emoji."""

import re
import unicodedata

from .cards import SUIT_SIGNS

JOKER_SIGN = "🃏"
_LOOKALIKES = {
    "'": "’‘ʼ´`′",
    "×": "✖✕",
    "": "ªº°",
    "♥": "❤♡❣💓💖💗💙💚💛💜🖤🤍🧡",
    "♦": "♢◆🔶🔷🔸🔹💎",
    "♣": "♧☘🍀",
    "♠": "♤",
    "10": "🔟",
    "A": "🅰",
    ",": "+&➕",
}
_PLAIN = str.maketrans({odd: plain for plain, odds in _LOOKALIKES.items() for odd in odds})
_MARKS = ("Mn", "Me", "Cf")  # accents, the frames of keycaps, and invisible characters
_SIGNS = "".join(SUIT_SIGNS.values()) + JOKER_SIGN
_TRAILING = re.compile(rf"[^\w{_SIGNS}]+$")
# Punctuation only separates words. A comma is kept, because "2, kings" is not "2 kings".
# So is the colon of the Swedish "8:a".
_TOKEN = re.compile(r"""\d+:[^\W\d_]+|[^\W_]+(?:'[^\W_]+)*|[^\s_;:.!?¡¿/#*'"“”„«»()\[\]‐–—-]""")
# The "x" of "2x9", "2 xK", "Kx2" and "Kx 2". That of "K x2" stays with its number.
_TIMES = re.compile(r"(?<=\d)x|(?<=\d\s)x(?!\d)|(?<=\S)x(?=\d)|(?<=\b\w)x(?=\s)", re.IGNORECASE)


def plain(text: str) -> str:
    """The text without accents, and with one form of each sign. Capitals stay."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    return "".join(char for char in letters if unicodedata.category(char) not in _MARKS)


def fold(text: str) -> str:
    """The text as it is compared: plain, and in lower case."""
    return plain(text).casefold()


def trim(text: str) -> str:
    """The text without the punctuation and emoji at its end."""
    return _TRAILING.sub("", text)


def split(text: str) -> list[str]:
    """The words and signs in the text. A number and its "x" come apart, as in "2 x 9".

    >>> split("L’asso❤️, 2*K!")
    ["L'asso", '♥', ',', '2', 'x', 'K']
    """
    text = re.sub(r"(?<=\w)(\s*)[×*](?=\s*\w)", r"\1×", trim(plain(text)))
    text = re.sub(r"(?<=\s)×(?=\d)", "x", text).replace("×", " x ")
    return _TOKEN.findall(_TIMES.sub(" x ", text))
