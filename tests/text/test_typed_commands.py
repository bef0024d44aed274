"""Typed moves through /play."""

import pytest

from danish.engine import FACE, PRESETS, Rules

DOWN = ["4C", "4D", "4H"]


def pile(club):
    return " ".join(FACE[card] for card in club.live().public.pile)


@pytest.mark.parametrize(("text", "played"), [("two 9’s", "9 9"), ("K❤️", "K")])
async def test_a_play_as_typed_on_a_phone(club, text, played):
    ann, _ = people = club.people(2)
    await club.rig(people, ["2C 9C 9D KC KH AC AD", "2D 2H"], down=DOWN[:2])
    await club.say(ann, "play", move=text)
    assert pile(club) == played


async def test_a_plural_that_could_be_two_or_three_is_asked_about(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["KC KD KH 5C", "2D 2H"], down=DOWN[:2])
    question = await club.say(ann, "play", move="kings")
    assert "Did you mean **K K** or **K K K**?" in question.text
    assert pile(club) == ""
    await club.tap(ann, question, "K K K")
    assert pile(club) == "K K K"


async def test_taking_the_pile(club):
    ann, bob = people = club.people(2)
    rules = Rules.from_json({"free_pickup": True})
    await club.rig(people, ["9C 5C", "KD"], down=DOWN[:2], rules=rules)
    await club.say(ann, "play", move="9")
    await club.say(bob, "play", move="pick it up")
    assert pile(club) == ""
    assert club.live().public.seats[1].hand == 2


async def test_aiming_at_someone(club):
    ann, *_ = people = club.people(3)
    await club.rig(people, ["AC 5C", "2D", "2H"], down=DOWN, rules=PRESETS["ace_nine"])
    await club.say(ann, "play", move="A")
    assert club.live().public.aiming
    await club.say(ann, "play", move="aim at bob")
    assert club.live().public.turn == 1


async def test_chancing_the_stock(club):
    ann, bob = people = club.people(2)
    hands, stock = ["9C 5C 5D 5H", "4S 6S 6D"], "KD 7C"
    await club.rig(people, hands, down=DOWN[:2], stock=stock, rules=PRESETS["vandtia"])
    await club.say(ann, "play", move="9")
    assert await club.suggested(bob) == ["chance", "take"]
    await club.say(bob, "play", move="try the deck")
    assert pile(club) == "9 K"


async def test_taking_a_face_up_card_with_the_pile(club):
    ann, bob = people = club.people(2)
    rules = Rules.from_json({"take_face_up": True})
    await club.rig(people, ["AC 5C", ""], up=["", "6S KD"], down=DOWN[:2], rules=rules)
    await club.say(ann, "play", move="A")
    assert await club.suggested(bob) == ["take 6", "take K"]
    assert "Did you mean" in (await club.say(bob, "play", move="take")).text
    await club.say(bob, "play", move="prendo il re")
    assert club.live().public.seats[1].up == ("6S",)


async def test_giving_the_pile_away(club):
    ann, *_ = people = club.people(3)
    await club.rig(people, ["9C 2C JK 5C", "4S", "6S"], down=DOWN, rules=PRESETS["palace"])
    for text in ("2", "joker", "give it to cy"):
        await club.say(ann, "play", move=text)
    assert [seat.hand for seat in club.live().public.seats] == [2, 1, 2]


@pytest.mark.parametrize(
    ("locale", "text", "hand", "meant"),
    [
        ("en-US", "all three", "9C 9D 9H 3C", "9 9 9"),
        ("de", "alle drei", "9C 9D 9H 3C", "9 9 9"),
        ("it", "tutti e tre", "9C 9D 9H 3C", "9 9 9"),
        ("fr", "2d", "2D QC QH", "Q Q"),
    ],
)
async def test_a_number_that_could_be_a_count_is_asked_about(club, locale, text, hand, meant):
    ann, _ = people = club.people(2)
    await club.rig(people, [hand, "2C 2H"], down=DOWN[:2])
    with club.speaking(locale):
        question = await club.say(ann, "play", move=text)
    assert "🤔" in question.text and pile(club) == ""
    await club.tap(ann, question, meant)
    assert pile(club) == meant


@pytest.mark.parametrize(
    ("locale", "text", "played"), [("en-US", "9 x 2", "9 9"), ("sv-SE", "8:a", "8")]
)
async def test_one_possible_reading_is_played(club, locale, text, played):
    ann, _ = people = club.people(2)
    await club.rig(people, ["2D 8C 9C 9D AC", "2C 2H"], down=DOWN[:2])
    with club.speaking(locale):
        await club.say(ann, "play", move=text)
    assert pile(club) == played


async def test_passing_takes_the_pile_or_says_why_not(club):
    ann, bob = people = club.people(2)
    hands, stock = ["5C KC KD 4H", "9S 6S 6D 4S"], "7C 7D 7H"
    await club.rig(people, hands, down=DOWN[:2], stock=stock, rules=PRESETS["vandtia"])
    await club.say(ann, "play", move="5")
    refusal = await club.say(bob, "play", move="pass")
    assert "while you can answer it. You could play **6** or **9**." in refusal.text
    await club.say(bob, "play", move="9")
    await club.say(ann, "play", move="K")
    await club.say(bob, "play", move="can't go")
    assert pile(club) == "" and club.live().public.seats[1].hand == 6


async def test_flipping_the_last_one_and_the_middle_one(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["", "2C 2H"], down=["4C 5C 10C", "4D"])
    await club.say(ann, "play", move="last one")
    assert club.live().public.seats[0].down == (0, 1)
    await club.say(ann, "play", move="middle one")
    assert pile(club) == "5"
