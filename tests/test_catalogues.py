"""Every language says everything, within Discord's limits."""

import ast
import json
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel import Locale

from danish.engine import Reason
from danish.i18n import LANGUAGES, Catalog, catalog_for
from danish.text.spelling import fold

ENGLISH = LANGUAGES["en"].entries
ROOT = Path(__file__).parents[1]
LIMITS = {
    r"(command|preset|level|jokers|power|clock)\.": 100,
    r"(button|label|setup\.tab)\.": 80,
    r"settings\.(rename|loser_label)": 45,
    r"settings\.loser_help": 100,
    r"": 2000,
}
WORD_LIST = re.compile(r"typed\.\w+\.\w+")
each_language = pytest.mark.parametrize("words", LANGUAGES.values(), ids=LANGUAGES)


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def placeholders(entry):
    return {name for form in forms(entry) for _, name, _, _ in Formatter().parse(form) if name}


@each_language
def test_the_same_keys_and_placeholders(words):
    assert words.entries.keys() == ENGLISH.keys()
    for key, entry in words.entries.items():
        # A plural is always given its number, whether or not English shows it.
        given = set() if isinstance(ENGLISH[key], str) else {"n"}
        assert placeholders(entry) | given == placeholders(ENGLISH[key]) | given, key
        assert isinstance(entry, str) or "n" in given | placeholders(ENGLISH[key]), key


@each_language
def test_within_discords_limits(words):
    for key, entry in words.entries.items():
        limit = next(limit for pattern, limit in LIMITS.items() if re.match(pattern, key))
        assert all(len(form) <= limit for form in forms(entry)), key
        assert all(forms(entry)) or WORD_LIST.fullmatch(key), key


@each_language
def test_plural_forms_are_ones_that_the_language_has(words):
    locale = Locale.parse(words("format.locale"))
    for key, entry in words.entries.items():
        if not isinstance(entry, str):
            rule = locale.ordinal_form if key == "format.ordinal" else locale.plural_form
            assert {form for form in entry if not form.isdecimal()} <= {*rule.tags, "other"}, key


@each_language
def test_no_typed_word_has_two_meanings_of_one_kind(words):
    """A word may be a rank and a count, but not two ranks. A letter may be two suits."""
    listed = [
        (key.split(".")[1].replace("plural", "rank"), word)
        for key in words.entries
        if WORD_LIST.fullmatch(key) and not key.startswith("typed.suit")
        for word in fold(words(key)).split()
    ]
    assert [each for each, count in Counter(listed).items() if count > 1] == []


def sources():
    paths = [*(ROOT / "danish").rglob("*.py"), *(ROOT / "cogs").glob("*.py")]
    return [path.read_text("utf-8") for path in paths]


def unused(keys, sources):
    """The keys that no string in the code spells, whatever fills the gaps of an f-string."""
    texts, patterns = set(), set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Constant):
            texts.add(node.value)
        elif isinstance(node, ast.JoinedStr):
            parts = [part.value if isinstance(part, ast.Constant) else "" for part in node.values]
            # One with no name and dot of its own, like f"{a}.{b}", would pass for any key.
            if re.search(r"[a-z]\.|\.[a-z]", " ".join(parts)):
                patterns.add("".join(re.escape(part) or ".+" for part in parts))
    pattern = re.compile("|".join(patterns))
    return {key for key in keys if key not in texts and not pattern.fullmatch(key)}


def test_every_key_is_used():
    keys = {key for key in ENGLISH if not WORD_LIST.fullmatch(key)}
    assert unused({*keys, "nothing.uses_this"}, sources()) == {"nothing.uses_this"}


def test_every_key_that_the_code_names_is_there():
    source = "\n".join(sources())
    keys = set(re.findall(r"""\b(?:words|described)\(\s*["']([\w.]+)["']""", source))
    keys |= {f"refused.{code}" for code in re.findall(r'Refused\(\s*"(\w+)"', source)}
    keys |= {f"illegal.{reason}" for reason in Reason}
    assert len(keys) > 150
    assert keys - ENGLISH.keys() == set()


def test_plurals_and_fallback():
    assert [catalog_for("it")("tell.take", name="Ada", n=n) for n in (1, 2)] == [
        "📥 Ada raccoglie la carta",
        "📥 Ada raccoglie 2 carte",
    ]
    assert [catalog_for(locale).language for locale in ("en-GB", "it", "ko")] == ["en", "it", "en"]


def test_plurals_follow_the_languages_own_rules():
    forms = {"2": "a pair", "one": "one", "few": "few", "other": "other"}
    said = {}
    for code in ("en", "fr", "pl"):
        words = Catalog(code, {"format": {"locale": code}, "cards": forms})
        said[code] = [words("cards", n=n) for n in (0, 1, 2, 3, 5)]
    assert said == {
        "en": ["other", "one", "a pair", "other", "other"],
        "fr": ["one", "one", "a pair", "other", "other"],
        "pl": ["other", "one", "a pair", "few", "other"],
    }


def test_lists_ordinals_and_numbers():
    english, italian = LANGUAGES["en"], LANGUAGES["it"]
    assert [english.all_of(["{a}", "b", "c"][:n]) for n in range(4)] == [
        "",
        "{a}",
        "{a} and b",
        "{a}, b and c",
    ]
    assert italian.any_of(["a", "b", "c"]) == "a, b o c"
    assert " ".join(map(english.ordinal, (1, 2, 3, 11, 22))) == "1st 2nd 3rd 11th 22nd"
    assert italian.ordinal(8) == "8º"
    assert (english.number(12500), italian.number(12500)) == ("12,500", "12.500")
    assert english.percent(2 / 3) == "67%"


async def test_commands_are_described_in_italian_under_the_same_names(club):
    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path]
    assert {"join", "start", "play", "hand", "table", "leave", "stop"} < {
        c["name"] for c in sync.json
    }
    for command in sync.json:
        assert command["contexts"] in ([0], [0, 1])
        for described in (command, *command["options"]):
            assert described["description_localizations"]["it"] != described["description"]
            assert not described.get("name_localizations")


async def test_the_losers_title_is_nowhere_in_the_registered_commands(club):
    """Bad language there can bar the app from verification."""
    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path]
    registered = json.dumps(sync.json, ensure_ascii=False).casefold()
    titles = {words("result.shithead").split()[-1].casefold() for words in LANGUAGES.values()}
    assert {"shithead", "comemierda", "skitgubbe"} < titles and "clásico" in registered
    assert [word for word in (*titles, "shit", "💩") if word in registered] == []
