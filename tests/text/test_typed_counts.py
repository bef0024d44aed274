"""Numbers that may be a count or a rank, passing, and naming a flip, in each language."""

from itertools import product

import pytest

from danish.engine import PRESETS, Rules
from danish.i18n import LANGUAGES

from .positions import facing, outcome

NINES = "9C 9D 9H"


def each(**texts):
    """From language="text|text" to one test a text."""
    rows = [(code, text) for code, some in texts.items() for text in some.split("|")]
    return pytest.mark.parametrize(("code", "text"), rows)


def typed(code, text, *pile_and_hand, **position):
    return outcome(text, facing(*pile_and_hand, **position), LANGUAGES[code])


@each(
    en="all three|all 3|play all three",
    it="tutti e tre|tutte e tre|gioco tutti e 3",
    fr="les trois|tous les trois|je joue les 3",
    de="alle drei|alle 3|alle drei legen",
    es="los tres|todas las tres|tiro los 3",
    nl="alle drie|ik speel alle 3",
    sv="alla tre|de tre|lägg alla 3",
)
def test_all_three_is_asked_about_only_if_it_could_be_either(code, text):
    assert typed(code, text, hand=f"{NINES} 3C") == "3x9 or 1x3?"
    assert typed(code, text, "KC", f"{NINES} 3C") == "1x3?"
    assert typed(code, text, hand=f"{NINES} KC KD KH") == "3x9 or 3xK?"
    assert typed(code, text, hand=f"{NINES} 9S 5C") == "3x9?"
    assert typed(code, text, hand="9C 9D 3C") == "1x3?"
    assert typed(code, text, hand=f"{NINES} 5C") == "3x9"
    assert typed(code, text, hand="", up=NINES) == "3x9"
    assert typed(code, text, hand="3C 3D 5C 6C") == "2x3"
    assert typed(code, text, hand="9C 9D 5C 6C") == "not_held"


@each(en="all three", it="tutti e tre", fr="tous les trois", de="alle drei", sv="alla tre")
def test_two_readings_of_one_move_ask_nothing(code, text):
    assert typed(code, text, hand="3C 3D 3H 5C") == "3x3"


@each(en="three of them|3 cards|x3|three times", sv="tre av dem|3 st", de="drei Karten|3 mal")
def test_a_plain_count_is_never_taken_for_a_rank(code, text):
    assert typed(code, text, hand=f"{NINES} 3C") == "unreadable"


@each(en="3|three|the three", fr="le 3|le trois", de="die Drei", it="il tre", sv="trean|3:an")
def test_a_plain_rank_is_never_taken_for_a_count(code, text):
    assert typed(code, text, hand=f"{NINES} 3C") == "1x3"


@pytest.mark.parametrize(
    ("code", "text", "card", "rank"),
    [
        ("fr", "2d", "2D", "Q"),
        ("fr", "2 D", "2D", "Q"),
        ("de", "2d", "2D", "Q"),
        ("sv", "2D", "2D", "Q"),
        ("nl", "2h", "2H", "K"),
        ("es", "2t", "2C", "10"),
    ],
)
def test_a_letter_that_is_a_suit_and_a_rank(code, text, card, rank):
    pair = f"{rank}C {rank}S"
    question = typed(code, text, hand=f"{card} {pair}")
    assert set(question.removesuffix("?").split(" or ")) == {"1x2", f"2x{rank}"}
    assert typed(code, text, "AC", f"{card} {pair}").endswith("?")
    assert typed(code, text, hand=f"{card} {rank}C") == "1x2"
    assert typed(code, text, hand=f"5C {pair}") == f"2x{rank}"


@each(en="9 x 2|9x2|9*2|2 9|nine times two", it="9 volte 2", de="9 mal 2", fr="9 fois 2")
def test_one_possible_reading_asks_nothing(code, text):
    assert typed(code, text, hand=f"{NINES} 5C") == "2x9"


def test_either_side_of_an_x_may_be_the_count():
    assert typed("en", "3 x 2", hand="2C 2D 2H 3C 3D") == "3x2 or 2x3?"
    assert typed("en", "3 x 2", hand="2C 2D 2H 3C") == "3x2"
    assert typed("en", "3 x 2", hand="2C 3C 3D") == "2x3"


@pytest.mark.parametrize("code", LANGUAGES)
def test_text_that_plays_either_of_two_ranks_is_a_question_for_someone_with_both(code):
    words = LANGUAGES[code]

    def listed(table):
        keys = (key for key in words.entries if key.startswith(f"typed.{table}"))
        return [word for key in keys for word in words(key).split()]

    letters = {word for word in listed("rank") + listed("suit") if len(word) == 1} | {*"dht2"}
    threes = ["3", words("typed.count.3").split()[0]]
    texts = [three + gap + last for three, gap, last in product(threes, ("", " "), letters)]
    texts += map(" ".join, product(listed("count.all") + listed("count.several"), threes))
    hands = [f"{rank}C {rank}D {rank}H" for rank in ("2", "3", "10", "Q", "K", "A")]
    views = {hand: facing(hand=f"{hand} 6S") for hand in hands}
    clashes = 0
    for text in texts:
        found = {hand: outcome(text, view, words) for hand, view in views.items()}
        played = [hand for hand, move in found.items() if move[0].isdigit() and "?" not in move]
        if len(played) > 1:
            clashes += 1
            assert typed(code, text, hand=" ".join(played)).endswith("?"), text
    assert clashes


@each(
    en="pass|Pass!|I pass|can't go|I can’t go|cant go|can't play|I cannot play|I’m stuck|passo",
    it="passo|non posso|io passo|non posso giocare",
    fr="je passe|je passe mon tour|je ne peux pas|je peux pas jouer",
    de="passe|ich passe|ich kann nicht|ich muss passen",
    es="paso|no puedo|yo paso|no puedo jugar",
    nl="pas|ik pas|ik kan niet",
    sv="pass|jag passar|jag kan inte|jag står över",
)
def test_passing_takes_the_pile_where_that_is_allowed(code, text):
    assert typed(code, text, "AC", "4S", stock="5C", rules=PRESETS["vandtia"]) == "take"
    assert typed(code, text, "5C", "9S") == "can_answer"
    assert typed(code, text, "", "9S") == "empty_pile"
    assert typed(code, text, "5C", "", down="4C") == "must_flip"
    face_up = Rules.from_json({"take_face_up": True})
    assert typed(code, text, "AC", "", up="5C KH", rules=face_up) == "take 5 or take K?"


@each(
    en="can't take|can't chance|can't play 4|don't pass|go|no|please",
    it="non|posso|non passo",
    fr="je peux|pas|je ne passe pas",
    de="ich kann|nicht",
    es="no|puedo|no paso",
    nl="ik kan|niet",
    sv="jag kan|inte",
)
def test_part_of_a_way_to_pass_is_not_one(code, text):
    assert typed(code, text, "AC", "4S", stock="5C", rules=PRESETS["vandtia"]) == "unreadable"


@each(
    en="last one|the last one|last|flip the last card",
    it="l’ultima|gira l'ultima carta",
    fr="la dernière|retourne la dernière",
    de="die letzte|die letzte Karte aufdecken",
    es="la última|destapo la última",
    nl="de laatste|draai de laatste om",
    sv="sista|vänd det sista kortet",
)
def test_the_last_one_is_the_last_that_is_left(code, text):
    downs = ("4C", "4C 5C", "4C 5C 6C")
    assert [typed(code, text, hand="", down=down) for down in downs] == [
        "flip 1",
        "flip 2",
        "flip 3",
    ]


@each(
    en="middle one|the middle one|the one in the middle|second one",
    it="quella in mezzo|quella al centro|la centrale",
    fr="celle du milieu|la carte au centre",
    de="die mittlere|die in der Mitte",
    es="la del medio|la de en medio",
    nl="de middelste|die in het midden",
    sv="den i mitten|mittenkortet|2:a|vänd 2:an",
)
def test_the_middle_one(code, text):
    assert typed(code, text, hand="", down="4C 5C 6C") == "flip 2"


@pytest.mark.parametrize("rank", [str(rank) for rank in range(2, 11)])
def test_swedish_endings_on_digits(rank):
    hand = f"{rank}C {rank}D AC AD AH AS"
    for text in ("{}:a", "en {}:a", "lägg {}:an", "{}:A"):
        assert typed("sv", text.format(rank), hand=hand) == f"1x{rank}"
    for text in ("{}:or", "två {}:or", "båda {}:orna"):
        assert typed("sv", text.format(rank), hand=hand) == f"2x{rank}"


def test_any_other_colon_only_separates_words():
    assert typed("en", "2:kings", hand="KC KD 5C") == "2xK"
