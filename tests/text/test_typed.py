"""What people type, and what it is taken to mean."""

import pytest

from danish.engine import FACE, PRESETS, Rules, read_move
from danish.i18n import LANGUAGES
from danish.text.choices import spell
from danish.text.suggestions import begins_ready, suggest
from danish.text.typed import Unreadable, read, read_swap

from .positions import NAMES, aiming, facing, outcome

TAKE_FACE_UP = Rules.from_json({"take_face_up": True})


def cases(table):
    """From {expected: "text|text"} to one test a text."""
    rows = [(text, expected) for expected, texts in table.items() for text in texts.split("|")]
    return pytest.mark.parametrize(("text", "expected"), rows)


@cases(
    {
        "1x9": "9|nine|NOVE|９|9f|a 9|a nine|9️⃣|9!|9…|9?|“9”|**9**|9 🔥|un nove|il 9|9S|a single 9",
        "2x9": "9 9|2x9|99|9,9| 2 X 9 |2×9|2*9|9-9|9 – 9|9/9|9+9|9 & 9|9 and 9|9️⃣9️⃣|9 x2|x2 9"
        "|2 x9|9 ✖️2|two nines|two 9's|two 9’s|two 9s|2 9s|2 nines|2nines|due nove|2 nove|nine nine"
        "|pair of 9s|a pair of nines|A pair of 9’s.|una coppia di nove|due 9|9h 9s|double 9",
        "3x9": "all my 9s|all 9’s|all the nines|all three nines|tutti i nove|tutti e tre i 9"
        "|tris di nove|un tris di 9|999|three nines",
        "1xK": "K|k|re|Re|king|a king|a k|gioco il re|K❤️|K♥|❤️K|K 💙|king of hearts|re di cuori"
        "|I’ll play my king|just one king|metto un re|K please",
        "2xK": "kings|Kings.|king's|K’s|ks|2 kings|2 re|K x2|Kx2|k x 2|KK|both kings|both my kings"
        "|coppia di re|i re|i due re|entrambi i re|tutti e due i re|K❤️ K♣️|♥K ♣K",
        "2xQ": "queens|donne|le donne|le mie regine",
        "1xA": "a|A|ace|a ace|an ace|A ace|l’asso|l'asso|L´asso|lasso|l asso|un asso|AD|gioca ad",
        "1xJK": "jolly|JOKER|jk|🃏|a joker|la matta",
        "1x10": "10|T|t|ten|dieci|10d|🔟|1️⃣0️⃣",
        "1x8": "an 8|l’otto|l’8",
        "2x3": "3 3|2x3|two threes",
        "3x3": "three threes|3 threes",
        "1x8 1xJK": "8 jolly|jk 8|otto jolly|8 and a joker",
    }
)
def test_plays(text, expected):
    assert outcome(text, facing()) == expected


@cases(
    {
        "2x9 or 3x9?": "nines|9’s|the nines|gioco i nove",
        "1x9 or 2x9 or 3x9?": "9s",
        "2x9?": "2 9",
        "1x9?": "A 9",
        "1xK?": "A K",
        "1xA?": "aces|assi",
        "2x3 or 3x3?": "tre tre|3s",
    }
)
def test_two_readings_get_a_question(text, expected):
    assert outcome(text, facing(hand="2C 3C 3D 3H 9C 9H 9S KC AD")) == expected


@cases(
    {
        "mixed_ranks": "Q A|9 K|2 and king|2, kings|a, 9|ace king",
        "not_held": "7|sevens|all my 7s|4 kings|K♦|10 10",
        "unreadable": "not 9|9 or K|a card|play 2 cards|pair|all|hearts|pick K|9 on 7"
        "|@everyone **|.",
        "too_long": "9" * 101,
    }
)
def test_refusals(text, expected):
    assert outcome(text, facing()) == expected


@cases(
    {
        "2x9": "9|nine|il nove",
        "1x3": "3",
        "2xK": "kings|K",
        "too_few": "1x9|9x1|9h|a 9|one nine|aces",
        "1x8 1xJK?": "8",
    }
)
def test_on_a_pair_a_bare_rank_plays_the_fewest_that_answer(text, expected):
    assert outcome(text, facing("5C 5D")) == expected


def test_a_plural_plays_a_pair_if_that_is_all_there_is():
    assert outcome("nines", facing(hand="2C 9C 9D KC")) == "2x9"


@cases({"2x2": "22", "2xA": "Ax2|A x2|a e asso", "2x5": "fivex2", "1x8": "8 · you again"})
def test_codes_that_could_pass_for_something_else(text, expected):
    assert outcome(text, facing(hand="2C 2D 5C 5D 8C AC AD")) == expected


def test_a_named_suit_is_the_card_that_goes():
    for text in ("9h 9s", "9H,9S", "9h9s", "9♥️ 9♠", "play 9H 9S", "9 cuori e 9 di picche"):
        assert read(text, facing(), NAMES) == read_move("play 9H 9S")


@cases(
    {
        "take": "take|pick it up|Pick them all up!|I’ll take it|pick up the pile|take all|pickup"
        "|take the cards|take 2 cards|prendo tutto|Raccogli la pila|prendo su|le prendo"
        "|prendo tutte le carte",
        "take?": "prendo il mazzo",
        "no_chance": "chance",
        "unreadable": "don’t take|non prendo",
    }
)
def test_taking(text, expected):
    assert outcome(text, facing("AC AD", "4S")) == expected


@cases(
    {
        "chance": "chance|Chance it!|try the deck|take a chance|try my luck|draw a card|deck"
        "|flip the top card of the deck|tento|tento la sorte|provo il mazzo|pesco una carta",
        "take": "take|pick it up",
        "take or chance?": "take from the deck|prendo il mazzo",
        "unreadable": "try 4|take 4",
    }
)
def test_chancing_the_stock(text, expected):
    assert outcome(text, facing("AC", "4S", stock="5C 6C", rules=PRESETS["vandtia"])) == expected


@cases(
    {
        "take K": "take K|take k|take a king|prendo il re|take the pile and my king|take K❤️"
        "|prendo tutto con il re",
        "take 5 or take K?": "take|pick it up|prendo|take 2 cards|take a card",
        "not_held": "take Q",
        "unreadable": "take 5 K",
    }
)
def test_taking_a_face_up_card_with_the_pile(text, expected):
    assert outcome(text, facing("AC", "", up="5C KH KS", rules=TAKE_FACE_UP)) == expected


def test_a_bare_take_is_enough_where_there_is_no_choice():
    assert outcome("take", facing("AC", "", up="KH KS", rules=TAKE_FACE_UP)) == "take K"
    holding = facing("AC", "4S", up="5C KH", rules=TAKE_FACE_UP)
    assert [outcome(text, holding) for text in ("take", "take K")] == ["take", "pile_alone"]


def test_the_new_moves_are_suggested_in_both_languages():
    chancing = facing("AC", "4S", stock="5C 6C", rules=PRESETS["vandtia"])
    taking = facing("AC", "", up="5C KH", rules=TAKE_FACE_UP)
    for words in LANGUAGES.values():
        for view, text, expected in [
            (chancing, "", ["chance", "take"]),
            (chancing, "tr", ["chance"]),
            (chancing, "tent", ["chance"]),
            (taking, "pren", ["take 5", "take K"]),
            (taking, "prendo il re", ["take K"]),
        ]:
            assert list(map(spell, suggest(text, view, NAMES, words))) == expected


def test_three_cards_go_face_up_from_a_hand_of_six():
    view = facing(hand="4C 5C 6C 7C QD AD", up="KC AC 2C", rules=Rules.from_json({"hand_size": 6}))
    assert sorted(read_swap("Q 7 6", view)) == ["6C", "7C", "QD"]
    assert sorted(read_swap("swap 2 Q", view)) == ["AC", "KC", "QD"]
    with pytest.raises(Unreadable, match="unreadable_swap"):
        read_swap("4 5 6 7 Q K", view)


@cases(
    {
        "flip 1": "flip|1|flip a card|flip one|turn one over|gira una carta|flip left",
        "flip 2": "2|2️⃣|flip 2|Flip #2|flip card 2|flip two|flip the second one|middle|gira la 2ª"
        "|Flip 2ª|giro la seconda",
        "empty_slot": "flip 4",
        "unreadable": "flip 0",
        "must_flip": "K|take",
    }
)
def test_flipping(text, expected):
    assert outcome(text, facing("5C", "", down="4C 5D 6H")) == expected


@cases(
    {
        "aim #2": "marco|@Marco|aim #2|#2|pick marco|aim at marco|Aim at Marco!|I choose @marco"
        "|mira a marco|punto su Marco|marc|→ Marco",
        "aim #3": "aim MARIA|maria  sol|sol",
        "aim #4": "9|9️⃣",
        "aim #2 or aim #3?": "mar",
        "aim #2 or aim #3 or aim #4?": "aim",
        "bad_target": "aim ann|aim at zed|#9",
        "must_aim": "arc|a",
    }
)
def test_aiming(text, expected):
    assert outcome(text, aiming()) == expected


def test_a_name_may_begin_with_a_small_word():
    names = ("Ann", "At Bob", "Bob", "The King!")
    typed = ("bob", "aim at bob", "aim at the king!", "the king")
    assert [outcome(text, aiming(), names=names) for text in typed] == [
        "aim #3",
        "aim #2 or aim #3?",
        "aim #4",
        "aim #4",
    ]


@cases(
    {
        "ready": "ready|Pronto!|OK|I’m ready|sono pronta|ok 👍|ready to go",
        "2 A A": "a a 2|Face up: 2 A A|Scoperte: 2 A A|up 2C AC AD|two aces and a 2|aces and 2"
        "|A-A-2|due assi e un 2",
        "2 A K": "2 A K|a k 2|a 2, a king and an ace|l’asso, il re e il due",
        "2 4 A": "swap 4 K|scambia re con 4|swap my 4 for the king|swap a 4 with a K",
        "2 4 K": "swap a 4|swap 4 A",
        "swap_unclear": "two ace king",
        "swap_not_held": "9 9 9|swap 4 5",
        "unreadable_swap": "K||not ready|ok A K 2|A K 2 4",
    }
)
def test_swapping(text, expected):
    try:
        up = read_swap(text, facing(hand="4C 5C AD", up="KC AC 2C"))
    except Unreadable as unreadable:
        assert unreadable.code == expected
    else:
        assert (" ".join(sorted(FACE[card] for card in up)) if up else "ready") == expected


@cases(
    {
        "2xK 1xK": "kings|both kings",
        "1xK 2xK": "k|kin|gioco il re",
        "1x9 2x9 3x9": "a 9|nov",
        "take": "pren|pick it up",
        "": "zzz",
    }
)
def test_suggestions_put_what_is_meant_first(text, expected):
    view = facing("5C", rules=Rules.from_json({"free_pickup": True}))
    assert " ".join(map(spell, suggest(text, view, NAMES, LANGUAGES["en"]))) == expected


def test_ready_is_offered_for_the_start_of_a_word_for_it():
    offered = [begins_ready(text, LANGUAGES["en"]) for text in ("", "Rea", "pron", "swap A")]
    assert offered == [True, True, True, False]
