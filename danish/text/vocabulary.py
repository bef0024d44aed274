"""What each typed word means, according to the `typed` part of the catalogues."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

from danish.engine import JOKER, RANKS, SUITS, Rank
from danish.i18n import DEFAULT_LANGUAGE, LANGUAGES, Catalog

from .cards import SUIT_SIGNS
from .spelling import JOKER_SIGN, fold, split

#: Every player is understood in these languages, beside their own.
COMMON_LANGUAGES = (DEFAULT_LANGUAGE, "it")
#: The `slot` of "the last one", which is the rightmost of the face-down cards that are left.
LAST_SLOT = -1
_MOST_OF_A_RANK = 20  # With a higher limit, "22" would not be two 2s.


class Amount(Enum):
    """How many cards of a rank were asked for, where no number says so."""

    UNSAID = auto()  # "king"
    ONE = auto()  # "a king", and each of "two kings"
    SEVERAL = auto()  # "kings"
    ALL = auto()  # "all my kings"


class Word(NamedTuple):
    """All that one word can mean. "two" is a card and a number, and "9s" a spade or a plural."""

    face: Rank = ""
    plural: bool = False
    suits: str = ""  # A letter can name several suits: "c" is clubs, and cuori.
    number: int = 0
    amount: Amount | None = None
    slot: int = 0  # Face-down cards are counted from 1.
    verb: str = ""
    role: str = ""  # A role is a key of the catalogue's `typed.word`, such as "filler".
    symbol: bool = False  # "9" and "K" are symbols, and "nine" and "king" are not.
    capital: bool = False

    @property
    def is_suit(self) -> bool:
        return bool(self.suits and not self.face)


UNKNOWN = Word(role="unknown")
FILLER = Word(role="filler")
_SIGNS = {
    **{str(count): Word(number=count, symbol=True) for count in range(1, _MOST_OF_A_RANK + 1)},
    **{
        rank.lower(): Word(rank, number=int(rank) if rank.isdecimal() else 0, symbol=True)
        for rank in (*RANKS, JOKER)
    },
    **{sign: Word(suits=suit) for suit, sign in SUIT_SIGNS.items()},
    JOKER_SIGN: Word(JOKER, symbol=True),
    "x": Word(role="times"),
    ",": Word(role="and"),
    "→": Word(verb="aim"),
}


class Vocabulary:
    """Turns text into words."""

    def __init__(
        self, words: Mapping[str, Word], endings: Iterable[str], elisions: Iterable[str]
    ) -> None:
        self.words, self.endings, self.elisions = words, tuple(endings), tuple(elisions)
        letters = {text: word for text, word in words.items() if len(text) == 1}
        faces = "".join(text for text, word in letters.items() if word.face)
        suits = "".join(text for text, word in letters.items() if word.is_suit)
        self._card_code = re.compile(rf"(jk|10|[{faces}])([{suits}]?)")

    def read(self, text: str) -> list[Word]:
        """The words of the text, less filler, with `UNKNOWN` for any that it lacks."""
        words = (word for token in split(text) for word in self._read_token(token))
        return [word for word in words if word != FILLER]

    def gist(self, text: str) -> str:
        """The text without filler or punctuation, to compare with a listed phrase."""
        tokens = (token.casefold() for token in split(text) if token != ",")
        kept = (token for token in tokens if self.words.get(token) != FILLER)
        return " ".join(kept).replace("'", "")

    def _read_token(self, typed: str) -> list[Word]:
        token = typed.casefold()
        cards = self._card_codes(token)
        if word := self.words.get(token):
            if not word.face and len(cards) == 1:  # "AD" is a card, whatever else "ad" means
                return cards
            return [word._replace(capital=word.symbol and typed.isupper())]
        for elision in self.elisions:
            if token.startswith(elision):
                return self._read_token(typed[len(elision) :])
        if face := self._plural_of(token):
            if not cards:
                return [Word(face, plural=True)]
            # "9S" is how records spell the spade, but "9s" is as likely to be a plural.
            return [cards[0]._replace(plural=True, capital=typed[-1].isupper())]
        joined = re.fullmatch(r"(\d+)(\D+)", token)
        if joined and len(cards) == 2 and not cards[0].suits:  # "2K" is read as "2 K" is
            return [self.words[joined[1]], cards[1]]
        if cards:
            return cards
        if (times := re.fullmatch(r"x(\d+)", token)) and (word := self.words.get(times[1])):
            return [word._replace(role="multiplier")]
        if joined:  # "2kings"
            return [self.words.get(part, UNKNOWN) for part in joined.groups()]
        return [UNKNOWN]

    def _plural_of(self, token: str) -> Rank:
        stems = (token.removesuffix(ending) for ending in self.endings)
        return next(filter(None, (self.words.get(stem, UNKNOWN).face for stem in stems)), "")

    def _card_codes(self, token: str) -> list[Word]:
        """Cards written with no space between them: "9h", "99", "9h9s"."""
        codes = self._card_code.findall(token)
        if "".join(face + suit for face, suit in codes) != token:
            return []
        return [
            Word(self.words[face].face, suits=self.words[suit].suits if suit else "", symbol=True)
            for face, suit in codes
        ]


def understood(words: Catalog | None) -> tuple[Catalog, ...]:
    """The languages that a player may type in: their own, then the common ones."""
    own = [words] if words else []
    return tuple(dict.fromkeys([*own, *(LANGUAGES[code] for code in COMMON_LANGUAGES)]))


def interpretations(text: str, words: Catalog | None) -> list[list[Word]]:
    """The text as words, in each language that knows them all. Failing that, in a mix."""
    for typed, mixed in product(dict.fromkeys((text, text.replace(":", " "))), (False, True)):
        found = [each.read(typed) for each in vocabularies(understood(words), mixed=mixed)]
        if known := [each for each in found if UNKNOWN not in each]:
            return known
    return found


def is_pass(text: str, words: Catalog | None) -> bool:
    """Whether the whole text, filler aside, is a way to say "I can't go"."""
    languages = understood(words)
    return any(
        vocabulary.gist(text) in _passes(language, vocabulary)
        for language, vocabulary in zip(languages, vocabularies(languages, mixed=True), strict=True)
    )


@cache
def _passes(language: Catalog, vocabulary: Vocabulary) -> set[str]:
    """The gist of each way to pass, whose words the catalogue joins with underscores."""
    return set(map(vocabulary.gist, _listed(language, "typed.phrase.pass"))) - {""}


@cache
def vocabularies(languages: tuple[Catalog, ...], *, mixed: bool) -> list[Vocabulary]:
    """A vocabulary for each language. A mixed one borrows the words that its language lacks."""
    own = [_words_of(language) for language in languages]
    # Suits never change a move, so every language borrows those.
    suits: dict[str, Word] = {}
    for text, word in (item for words in own for item in words.items()):
        if word.is_suit:
            both = suits.get(text, Word()).suits + word.suits
            suits[text] = Word(suits="".join(dict.fromkeys(both)))
    everything = {text: word for words in reversed(own) for text, word in words.items()}
    result = []
    for language, words in zip(languages, own, strict=True):
        known = (everything if mixed else {}) | suits | words
        known |= {text: suit for text, suit in suits.items() if known[text].is_suit}
        sources = languages if mixed else (language,)
        endings = [text for each in sources for text in _listed(each, "typed.affix.plural")]
        elisions = [text for each in sources for text in _listed(each, "typed.affix.elision")]
        result.append(Vocabulary(known, endings, elisions))
    return result


def _words_of(language: Catalog) -> dict[str, Word]:
    words = dict(_SIGNS)
    for key in language.entries:
        match key.split("."):
            case ["typed", table, name] if table not in ("affix", "phrase"):
                for text in _listed(language, key):
                    words[text] = _with_meaning(words.get(text, Word()), text, table, name)
    return words


def _with_meaning(word: Word, text: str, table: str, name: str) -> Word:
    """The word, given the meaning that it is listed under."""
    match table:
        case "rank":
            return word._replace(face=name, symbol=word.symbol or len(text) == 1)
        case "plural":
            return word._replace(face=name, plural=True)
        case "count" if name.isdecimal():
            return word._replace(number=int(name))
        case "count":
            return word._replace(amount=Amount[name.upper()])
        case "suit" if name in SUITS:
            return word._replace(suits=word.suits + name)
        case "slot":
            return word._replace(slot=LAST_SLOT if name == "last" else int(name))
        case "verb":
            return word._replace(verb=name)
        case "word":
            return word._replace(role=name)
    raise ValueError(f"typed.{table}.{name} is not a list of words that moves can use")


def _listed(language: Catalog, key: str) -> list[str]:
    return fold(language(key)).split()
