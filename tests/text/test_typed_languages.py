"""A new language needs a catalogue and no code. These ones hold only a few typed words."""

import pytest

from danish.engine import FACE
from danish.i18n import LANGUAGES, Catalog
from danish.text.choices import spell
from danish.text.suggestions import suggest
from danish.text.typed import read_swap

from .positions import NAMES, facing, outcome

HAND = "9D 9H JC JD QC QH KC KS AH AS"


def language(code, **tables):
    """English screens, with these typed words in place of the English ones."""
    entries = {
        key: "" if key.startswith("typed.") and key.count(".") == 2 else entry
        for key, entry in LANGUAGES["en"].entries.items()
    }
    for table, lists in tables.items():
        entries |= {f"typed.{table}.{name}": words for name, words in lists.items()}
    return Catalog(code, entries | {"format.locale": code})


FRENCH = language(
    "fr",
    verb={"play": "joue", "take": "ramasse"},
    word={"filler": "je le la de"},
    affix={"plural": "s", "elision": "l’ d’"},
    rank={"2": "deux", "J": "valet v", "Q": "dame d", "K": "roi r", "A": "as"},
    count={"1": "un une", "2": "deux paire", "several": "les"},
    suit={"H": "cœur coeur", "D": "carreau"},
)
GERMAN = language(
    "de",
    rank={"J": "Bube B", "Q": "Dame D", "K": "König"},
    plural={"J": "Buben", "K": "Könige"},
    count={"2": "zwei"},
    suit={"C": "Kreuz"},
)
DUTCH = language("nl", rank={"J": "boer b", "Q": "vrouw v", "K": "heer h"}, plural={"K": "heren"})
SPANISH = language(
    "es", rank={"J": "sota", "K": "rey", "A": "as"}, plural={"K": "reyes"}, count={"2": "dos"}
)
SWEDISH = language(
    "sv", rank={"J": "knekt kn", "A": "ess"}, plural={"K": "kungar"}, count={"2": "två"}
)
# No real one clashes with English or Italian so plainly.
CLASHING = language("eo", rank={"Q": "re k"})


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (FRENCH, {"deux rois": "2xK", "je joue le roi": "1xK", "les rois": "2xK", "RR": "2xK"}),
        (FRENCH, {"V": "1xJ", "D": "1xQ", "D D": "2xQ", "dd": "2xQ", "9d": "1x9", "2xR": "2xK"}),
        (FRENCH, {"l’as": "1xA", "deux as": "2xA", "une paire d’as": "2xA", "un as": "1xA"}),
        (FRENCH, {"as": "1xA or 2xA?", "dame de cœur": "1xQ", "two rois": "2xK"}),
        (FRENCH, {"two kings": "2xK", "due re": "2xK", "a 9": "1x9", "2xK": "2xK"}),
        (GERMAN, {"Bube": "1xJ", "B": "1xJ", "zwei Buben": "2xJ", "D": "1xQ", "konige": "2xK"}),
        (GERMAN, {"Kreuz König": "1xK", "deux rois": "unreadable"}),
        (DUTCH, {"boer": "1xJ", "vrouw": "1xQ", "V": "1xQ", "H": "1xK", "H H": "2xK", "9h": "1x9"}),
        (SPANISH, {"sota": "1xJ", "dos reyes": "2xK", "dos as": "2xA", "AS": "1xA"}),
        (SWEDISH, {"ess": "1xA", "knekt": "1xJ", "Kn Kn": "2xJ", "två kungar": "2xK", "K": "1xK"}),
        (CLASHING, {"re": "1xQ or 1xK?", "K": "1xK", "k": "1xQ or 1xK?", "two re": "2xQ or 2xK?"}),
        (None, {"deux rois": "unreadable", "V": "unreadable", "due re": "2xK"}),
    ],
)
def test_a_players_own_language_is_understood_beside_english_and_italian(words, expected):
    assert {text: outcome(text, facing(hand=HAND), words) for text in expected} == expected


def test_a_word_for_two_cards_asks_nothing_if_only_one_is_held():
    assert outcome("re", facing(hand="KC 4D"), CLASHING) == "1xK"


def test_the_swap_and_suggestions_know_the_language_too():
    view = facing(hand="QC KD 5C", up="AH 2C 6S")
    assert sorted(FACE[card] for card in read_swap("A D R", view, FRENCH)) == ["A", "K", "Q"]
    assert list(map(spell, suggest("val", facing(hand=HAND), NAMES, FRENCH))) == ["1xJ", "2xJ"]


def test_a_misnamed_list_of_words_is_an_error():
    with pytest.raises(ValueError, match=r"typed\.ranks\.K"):
        outcome("roi", facing(), language("fr", ranks={"K": "roi"}))
