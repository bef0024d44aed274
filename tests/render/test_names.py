from random import Random

import pytest

from danish.names import name_key, tidy
from danish.render.names import Label, short_names
from danish.render.text import width_of

SIZE, ROOM = 22, 104
LONG = "Alessandro Magno di Macedonia"


def shown(*names, username="user"):
    return short_names([Label(name, username) for name in names], SIZE, [ROOM] * len(names))


@pytest.mark.parametrize(
    "name",
    [
        *("Niccolò", "Łukasz", "Nguyễn", "Σοφία", "Дмитрий", "李明", "さくら", "민준", "สมชาย"),
        *("ნინო", "Անի", "Giulia 🌸", "🔥🔥", "**a_b", "@here"),
    ],
)
def test_a_name_is_shown_as_typed(name):
    assert shown(name) == [name]


@pytest.mark.parametrize("name", ["مريم", "שרה", "अमित 🌸", "", "  ", "\u200b\u202e", "\ud800"])
def test_the_username_stands_in_for_a_name_that_cannot_be_drawn(name):
    assert shown(name) == ["@user"]


def test_a_namesake_keeps_the_number_that_the_text_gives():
    assert shown("مريم", "مريم (2)", "Bo 🌸", "Bo 🌸 (2)", username="m") == [
        "@m",
        "@m (2)",
        "Bo 🌸",
        "Bo 🌸 (2)",
    ]


def test_the_seat_number_stands_in_for_both():
    assert shown("Bea", "مريم", username="") == ["Bea", "#2"]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("Ali علي", "Ali…"),
        ("Z\u0338\u0322o", "Zo"),
        ("Bo 👍🏽", "Bo 👍"),
        ("👨\u200d👩❤\ufe0f", "👨❤"),
    ],
)
def test_all_that_can_be_drawn_is_kept(name, kept):
    assert shown(name) == [kept]


@pytest.mark.parametrize(
    ("name", "plain"),
    [("𝓑𝓮𝓪", "Bea"), ("Zoe\u0308", "Zoë"), ("\u202eBea\u200f", "Bea"), ("a\n\tb", "a b")],
)
def test_dressed_up_letters_are_made_plain(name, plain):
    assert shown(name) == [plain]


def test_a_cut_name_keeps_its_number():
    first, second = shown(LONG, LONG + " (2)")
    assert first.startswith("Aless") and first.endswith("…")
    assert second.startswith("Aless") and second.endswith("…(2)")


def test_names_that_start_alike_show_their_ends():
    assert [name[-3:] for name in shown(LONG + " III", LONG + " VII")] == ["III", "VII"]


def test_names_always_fit_and_differ():
    rng = Random(0)
    pieces = ["W" * 14, "i", " #1", " #2", " (2)", "…", "李", "م", "🌸", "\u200b", "Ǆ", "#3"]
    for _ in range(150):
        typed = ["".join(rng.choices(pieces, k=rng.randint(0, 3))) for _ in range(16)]
        names = shown(*typed)
        assert len(set(names)) == 16, typed
        assert all(0 < width_of(name, SIZE) <= ROOM for name in names), typed


@pytest.mark.parametrize(
    "blank", ["\u1cbb", "\u1cbc", "\u0378", "\ue000", "\uf8ff", "\ufdd0", "\U0010ffff"]
)
def test_unassigned_and_private_characters_make_no_name(blank):
    assert tidy(blank * 3) == ""
    assert name_key(f"Bea{blank}") == name_key("Bea")
    assert shown(blank, f"Bea{blank}") == ["@user", "Bea"]


@pytest.mark.parametrize("name", ["\U0001fa77", "\U0001fae9", "\U0001f6dc", "\U00031350"])
def test_emoji_and_letters_newer_than_python_are_still_a_name(name):
    assert tidy(name) == name_key(name) == name
