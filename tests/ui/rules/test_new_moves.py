"""What buttons promise and the log says under the house rules of record format 2."""

from itertools import pairwise

import pytest

from danish.engine import DANISH, OPTIONS, PRESETS, Play, Power, forced_take, legal_moves, read_move
from danish.engine.dealing import position
from danish.engine.state import apply
from danish.i18n import LANGUAGES
from danish.text.cards import cards_text
from danish.text.choices import label
from danish.text.narrator import Narrator
from danish.text.rules import answers_text, option_text, rules_page
from tests.positions import positions

EN = LANGUAGES["en"]
DOWN = ["6C", "6D", "6H"]
GLASS = DANISH.with_power("5", Power.GLASS)


def after(rules, hands, *moves, stock="", up=("", "")):
    cards = ([each.split() for each in group] for group in (hands, up, DOWN[:2]))
    state = position(rules, *cards, stock.split())
    for move in moves:
        state = apply(state, read_move(move))
    return state


async def test_a_joker_gives_the_pile_to_the_player_picked(club):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, ["2C KC 4C", "JK 4D", "5C"], down=DOWN, rules=PRESETS["palace"])
    await club.tap(ann, club.hand(ann), "2 · you again")
    await club.tap(ann, club.hand(ann), "K")
    await club.tap(bob, club.hand(bob), "Joker · gives the pile")
    await club.restart()
    await club.say(cy, "hand")
    await club.tap(bob, club.hand(bob), "Give to cy")
    assert club.position().hands[2] == ("5C", "2C", "KC")
    assert "_KC:" in club.hand(cy).text
    log = (await club.tap(ann, club.table(), "Log")).text
    for line in ("And goes again", "The Joker leaves the game", "gives **cy** the pile: 2 cards"):
        assert line in log


async def test_the_bot_makes_no_pick_up_for_someone_who_may_chance(club):
    ann, bob = people = club.people(2)
    hands = ["AC 4C 4D 4H", "5C 5D 5H"]
    await club.rig(people, hands, down=DOWN[:2], stock="9S QS", rules=PRESETS["vandtia"])
    await club.tap(ann, club.hand(ann), "A")
    assert club.hand(bob).labels[:2] == ["Chance the stock", "Take the card"]
    assert not any("9S" in str(message.parts) for message in club.messages(bob))
    await club.tap(bob, club.hand(bob), "Chance the stock")
    assert club.position().hands[1] == ("5C", "5D", "5H", "AC", "9S")
    assert "a chance that fails" in (await club.tap(ann, club.table(), "Log")).text


async def test_a_player_picks_the_face_up_card_that_goes_with_the_pile(club):
    ann, bob = people = club.people(2)
    rules = DANISH.with_option("take_face_up", True)
    await club.rig(people, ["AC 4C", ""], up=["", "5C 9C"], down=DOWN[:2], rules=rules)
    await club.tap(ann, club.hand(ann), "A")
    await club.tap(bob, club.hand(bob), "Take the card + my 9")
    assert club.position().hands[1] == ("AC", "9C")


@pytest.mark.parametrize(
    ("hand", "up", "stock", "promise"),
    [
        ("8C 9C", "", "", "you again"),
        ("8C 4C", "", "", "then you pick up"),
        ("8C 4C 5C", "", "AC", "skips"),
        ("8C", "9C", "", "you again"),
        ("8C", "9C", "4C", "skips"),
        ("8C", "4C", "", "then you pick up"),
        ("8C", "", "", "skips"),
    ],
)
def test_a_skip_back_to_oneself_promises_only_what_is_certain(hand, up, stock, promise):
    view = after(DANISH, [hand, "5D"], stock=stock, up=(up, "")).view(0)
    assert label(view.public, Play(("8C",)), "ab", EN, view.hand) == f"8 · {promise}"


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_promises_come_true_and_every_move_has_words(seed):
    names = ["a", "b", "c"]
    for before, now in pairwise(positions(seed, players=2 + seed % 2)):
        view, event = before.view(before.public.turn), now.public.history[-1]
        text = label(view.public, event.move, names, EN, view.hand)
        if text.endswith("you again"):
            assert now.public.turn == view.seat
            following = legal_moves(now.view(view.seat))
            assert not now.public.demand or any(isinstance(move, Play) for move in following)
        if text.endswith("then you pick up"):
            assert forced_take(now.view(view.seat))
        for words in LANGUAGES.values():
            narrator = Narrator(names, words, now.public.rules)
            assert names[event.seat] in narrator.move(event)
            assert narrator.ruling(event) or not (event.taken or event.removed or event.given)


@pytest.mark.parametrize(
    ("option", "value", "moves", "asked"),
    [
        ("burn_on_lower", False, ["play 7C"], "a wild 2, 3 or 5"),
        ("wild_lower", True, ["play JC"], "a wild 2, 3, 5, 7 or 10"),
        ("run_through_glass", True, ["play JC JD JH", "play 5D"], "one J to make four"),
    ],
)
def test_what_the_pile_is_said_to_take(option, value, moves, asked):
    state = after(GLASS.with_option(option, value), ["7C JC JD JH", "5D 4D"], *moves)
    assert f"or {asked}" in answers_text(state.public, EN).splitlines()


@pytest.mark.parametrize(
    ("option", "value", "hands", "moves", "ruling"),
    [
        ("wild_lower", True, ["AC 4C", "7C 4D"], ["play AC", "play 7C"], "7 goes on anything"),
        (
            "run_through_glass",
            True,
            ["JC JD JH JS", "5C 4D"],
            ["play JC JD JH", "play 5C", "play JS"],
            "see-through cards between",
        ),
    ],
)
def test_the_log_gives_the_house_rule_behind_a_surprise(option, value, hands, moves, ruling):
    public = after(GLASS.with_option(option, value), hands, *moves).public
    assert ruling in Narrator("ab", EN, public.rules).ruling(public.history[-1])


@pytest.mark.parametrize("words", LANGUAGES.values(), ids=LANGUAGES)
def test_rules_states_every_option_that_a_table_has_changed(words):
    for name, option in OPTIONS.items():
        for value in set(option.values[1:]) - {"none"}:
            rules = GLASS.with_option(name, value)
            does = option_text(rules, name, value, "does", words)
            assert does in "\n".join(rules_page(rules, words, cards_text))
            assert does not in "\n".join(rules_page(GLASS, words, cards_text))


async def test_a_stand_in_chances_and_hands_over_a_pile(club):
    ann, *_ = people = club.people(3)
    rules = PRESETS["palace"].with_option("chance", True)
    hands = ["AC 4C 4D 4H", "5C 5D 5H", "7C 7D 7H"]
    await club.rig(people, hands, down=DOWN, stock="JK", rules=rules)
    await club.tap(ann, club.hand(ann), "A")
    for _ in range(2):
        await club.env.advance_time(61)
    _, chance, aim = club.live().public.history[:3]
    assert (chance.source, chance.gives, aim.given) == ("stock", True, ("AC",))
    assert "AC" in club.position().hands[aim.receiver]
