"""The time of a night, as organisers type it."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from danish.i18n import LANGUAGES
from danish.refusal import Refused
from danish.text.when import read_when, suggestions
from danish.ui.widgets.time_zone import zone_named

ROME = ZoneInfo("Europe/Rome")
# A Wednesday, before the clocks go forward on Sunday the 28th.
NOW = datetime(2027, 3, 24, 12, tzinfo=ROME).timestamp()
SATURDAY_AT_EIGHT = {
    "en": [
        "sat 20:00",
        "Saturday at 8pm",
        "8 pm on sat",
        "this Sat, 20.00",
        "in 3 days and 8 hours",
    ],
    "it": ["sab 20:00", "sabato alle 20", "Sabato ore 20.00", "3g 8h", "tra 3 giorni e 8 ore"],
    "de": ["Sa 20:00", "am Samstag um 20 Uhr", "Sa. 20.00 Uhr", "3t 8std"],
    "fr": ["sam 20:00", "samedi à 20h", "sam. 20h00", "samedi 20 h", "dans 3j 8h"],
    "es": ["sáb 20:00", "el sabado a las 20", "sábado 20h", "en 3 días y 8 horas"],
    "nl": ["za 20:00", "zaterdag om 20 uur", "za 20u00", "over 3d 8u"],
    "sv": ["lör 20:00", "på lördag kl 20", "lordag kl. 20.00", "om 3 dagar 8 timmar"],
}
ANYWHERE = ["sat 20:00", "2027-03-27 20:00", "2027-3-27T20:00", "3d 8h", "<t:1806174000:F>"]


def read(text, language="en", now=NOW, zone=ROME):
    at = read_when(text, LANGUAGES[language], now, zone)
    return f"{datetime.fromtimestamp(at, ROME):%m-%d %H:%M}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_in_every_language(language):
    texts = [*SATURDAY_AT_EIGHT[language], *ANYWHERE]
    assert {text: read(text, language) for text in texts} == dict.fromkeys(texts, "03-27 20:00")


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("20:00", "en", "03-24 20:00"),
        ("09:30", "en", "03-25 09:30"),
        ("9:30", "de", "03-25 09:30"),
        ("wed 11:00", "en", "03-31 11:00"),
        ("wed 13:00", "en", "03-24 13:00"),
        ("sun 20:00", "en", "03-28 20:00"),
        ("domani alle 21", "it", "03-25 21:00"),
        ("tomorrow 12am", "en", "03-25 00:00"),
        ("à 20h", "fr", "03-24 20:00"),
        ("20h30", "fr", "03-24 20:30"),
        ("2h", "en", "03-24 14:00"),
        ("90m", "en", "03-24 13:30"),
    ],
)
def test_the_next_such_time_is_meant(text, language, expected):
    assert read(text, language) == expected


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("today 09:00", "en", "when_past"),
        ("2027-03-01 20:00", "en", "when_past"),
        ("0m", "en", "when_past"),
        ("31d", "en", "when_too_far"),
        ("9999-12-31 23:00", "en", "when_too_far"),
        ("sat", "en", "when_needs_time"),
        ("sat 8:00", "en", "when_morning_or_evening"),
        ("sabato alle 8", "it", "when_morning_or_evening"),
        ("20h", "fr", "when_time_or_wait"),
        ("4/3 20:00", "en", "when_day_or_month"),
        ("2027-02-30 20:00", "en", "when_no_such_date"),
        ("sat 25:00", "en", "when_no_such_date"),
        ("sun 02:30", "en", "when_skipped"),
        ("sat sun 20:00", "en", "when_unreadable"),
        ("soon", "en", "when_unreadable"),
        ("", "en", "when_unreadable"),
    ],
)
def test_a_bad_time_names_its_cause(text, language, cause):
    with pytest.raises(Refused) as refused:
        read(text, language)
    assert refused.value.code == cause
    assert LANGUAGES[language](f"refused.{cause}", **refused.value.values)


def test_the_hour_that_comes_twice_is_refused():
    with pytest.raises(Refused, match="when_twice"):
        read("2027-10-31 02:30", now=datetime(2027, 10, 20, tzinfo=ROME).timestamp())


def test_only_a_time_of_day_needs_a_zone():
    assert read("3d 8h", zone=None) == read("<t:1806174000>", zone=None) == "03-27 20:00"
    with pytest.raises(Refused, match="needs_time_zone"):
        read("sat 20:00", zone=None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_suggestion_says_how_it_was_read_and_its_label_reads_the_same(language):
    words = LANGUAGES[language]
    offered = suggestions("", words, NOW, ROME)
    assert offered[0][0].startswith("2027-03-27 20:00 · ") and "Europe/Rome" in offered[0][0]
    for label, value in offered:
        assert read(label, language) == read(value, language)
    ((label, value),) = suggestions("x" * 300, words, NOW, None)
    assert len(label) == len(value) == 100


def test_six_days_are_not_called_a_week():
    assert suggestions("6d 4h", LANGUAGES["en"], NOW, None) == [("6d 4h · in 6 days", "6d 4h")]


def test_a_zone_is_a_city_and_never_a_guess():
    for text in ("Europe/Rome", " europe/rome ", "Rome", "roma", "Rom"):
        assert zone_named(text) == "Europe/Rome"
    assert zone_named("new york") == "America/New_York"
    for text in ("EST", "UTC+1", "", "../../etc/passwd", "Roem"):
        with pytest.raises(Refused, match="unknown_zone"):
            zone_named(text)


async def test_a_manager_sets_the_zone_in_settings(club):
    boss = club.person("boss", manage_guild=True)
    page = await club.tap_stale(boss, await club.say(boss, "settings"), "setup:0:server")
    assert "Times of day" not in page.text
    shown = await boss.click(page.handle, custom_id="ask_zone")
    await boss.submit_modal(shown, {"zone": "Roma"})
    assert "Times of day are read as in **Europe/Rome**" in club.private(boss).text.replace(
        "\\", ""
    )
