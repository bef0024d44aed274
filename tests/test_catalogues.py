"""Every language says everything, within Discord's limits."""

import re
from pathlib import Path
from string import Formatter

import pytest

from danish.engine import Reason
from danish.i18n import LANGUAGES, catalog_for

ENGLISH = LANGUAGES["en"].entries
ROOT = Path(__file__).parents[1]
LIMITS = {
    r"(command|preset|level|jokers|power|clock)\.": 100,
    r"(button|label|setup\.tab)\.": 80,
    r"settings\.(rename|loser_label)": 45,
    r"settings\.loser_help": 100,
    r"": 2000,
}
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
        assert all(0 < len(form) <= limit for form in forms(entry)), key


def test_every_key_that_the_code_names_is_there():
    paths = [*(ROOT / "danish").rglob("*.py"), *(ROOT / "cogs").glob("*.py")]
    source = "\n".join(path.read_text("utf-8") for path in paths)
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
    assert [catalog_for(locale).language for locale in ("en-GB", "it", "fr")] == ["en", "it", "en"]


async def test_commands_are_described_in_italian_under_the_same_names(club):
    (sync,) = [r for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path]
    assert {"join", "start", "play", "hand", "table", "leave", "stop"} < {
        c["name"] for c in sync.json
    }
    for command in sync.json:
        assert command["contexts"] == [0]
        for described in (command, *command["options"]):
            assert described["description_localizations"]["it"] != described["description"]
            assert not described.get("name_localizations")
