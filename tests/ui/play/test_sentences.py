"""What the table and the hand say is true of absentees, leavers, house rules and clocks."""

from dataclasses import replace

import pytest

from danish.engine import DANISH, PRESETS, in_order
from danish.engine.dealing import position
from danish.games import Actor, Changed, Channel, Player, Setup, Table
from danish.games.game import Game
from danish.i18n import catalog_for
from danish.ui.core.emojis import CardEmojis
from danish.ui.delivery import HandOverlay
from danish.ui.play.hand_screen import hand_screen
from danish.ui.play.table_screen import table_screen

# Each can always answer the other, so that nobody goes out or picks up for a while.
LONG = ["4C 6C 9C QC", "4D 6D 9D QD"]
DOWN = ["KC", "KD", "KH", "KS"]


async def rig_as_text(club, people, hands, down):
    await club.lobby(people)
    await club.as_bot(club.games.amend(club.live().id, Actor(people[0].id), pictures=False))
    await club.rig(people, hands, down=down)


async def time_out(club, times=1):
    for _ in range(times):
        await club.env.advance_time(61)


async def test_a_timeout_warns_and_an_absentee_is_told_what_it_costs(club):
    ann, _ = people = club.people(2)
    await club.rig(people, LONG, down=DOWN[:2])
    await time_out(club)
    assert "*(stand-in)*" in club.hand(ann).text
    assert "Twice in a row makes you away" in club.hand(ann).text
    await club.move(people)
    await time_out(club)
    hand = club.hand(ann)
    assert "a stand-in is playing for you" in hand.text
    assert "or you finish behind those who play on" in hand.text
    assert "Time ran out" not in (await club.tap(ann, hand, "back")).text


async def test_nobody_is_told_that_a_paused_game_is_being_played(club):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, ["4H", *LONG], down=["", *DOWN[:2]])
    await club.move(people)
    assert "Sit back and watch" in club.hand(ann).text
    await time_out(club, 4)
    assert club.live().paused
    assert "the game is paused" in club.hand(ann).text
    assert "watch" not in club.hand(ann).text
    for person in (bob, cy):
        assert "The game is paused" in club.hand(person).text
        assert "stand-in is playing" not in club.hand(person).text
    assert "a stand-in plays" not in club.table().text
    await club.tap(bob, club.hand(bob), "back")
    assert "Sit back and watch" in club.hand(ann).text
    assert "a stand-in is playing" in club.hand(cy).text


async def test_a_leavers_stand_in_wins_no_place(club):
    ann, *_ = people = club.people(4)
    await rig_as_text(club, people, ["4H", "4S", *LONG], ["", "", *DOWN[:2]])
    await club.say(ann, "leave")
    await club.move(people)
    text = club.table().text
    assert "🚪 **ann** no cards left" in text
    assert "**bob** 🏆 out first" in text
    assert "a stand-in plays" not in text


async def test_places_stay_open_behind_an_absentee_who_may_come_back(club):
    ann, *_ = people = club.people(4)
    hands = ["4H 2H 2D 2C", "5S 6S JS QS", "5C 6C JC QC", "5D 6D JD QD"]
    await rig_as_text(club, people, hands, ["", *DOWN[:3]])
    for _ in people:
        await club.move(people)
    for _ in range(2):
        await time_out(club)
        for _ in range(3):
            await club.move(people)
    assert club.live().public.places == (0,)
    assert "💤 **ann** no cards left" in club.table().text
    assert "out first" not in club.table().text
    await club.tap(ann, club.hand(ann), "back")
    assert "**ann** 🏆 out first" in club.table().text


async def test_a_no_shows_stand_in_wins_no_place(club):
    ann, *_ = people = club.people(3)
    await rig_as_text(club, people, ["4H", "5S 6S JS", "5C 6C JC"], ["", *DOWN[:2]])
    await time_out(club)
    assert "**ann** no cards left" in club.table().text and ann.id not in club.live().awaited


async def test_a_give_is_told_to_its_giver_and_its_receiver(club):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, ["4C 9C", "JK 5C", "6C 6D"], down=DOWN[:3], rules=PRESETS["palace"])
    await club.say(ann, "play", move="4")
    assert "Pick who takes the pile" in (await club.say(bob, "play", move="joker")).text
    assert "Picks who takes the pile" in club.table().pictures[0]["description"]
    await club.tap(bob, club.hand(bob), "Give to cy")
    assert "**bob** gives **cy** the card" in club.hand(cy).text


async def test_nine_cards_can_be_swapped(club):
    (ann,) = people = club.people(1)
    await club.lobby(people)
    await club.as_bot(
        club.games.amend(club.live().id, Actor(ann.id), rules=replace(DANISH, hand_size=6))
    )
    hand = await club.say(ann, "start")
    assert len(hand.starting("pick")) == 9
    seat = club.live().seat_of(ann.id)
    highest = in_order(club.position().hands[seat])[-1]
    hand = await club.tap(ann, hand, hand.starting("pick")[-1])
    await club.tap(ann, hand, "swap")
    assert highest in club.live().public.seats[seat].up


async def test_a_reaction_shows_by_its_seat_for_a_while_and_costs_no_message(club):
    ann, bob = people = club.people(2)
    await rig_as_text(club, people, LONG, DOWN[:2])
    assert not club.hand(ann).starting("react")
    messages = len(club.messages(bob))
    await club.tap(bob, club.hand(bob), "react")
    (row,) = [line for line in club.table().text.splitlines() if "😂" in line]
    assert "**bob**" in row and len(club.messages(bob)) == messages
    assert "every few seconds" in (await club.tap(bob, club.hand(bob), "react")).text
    await club.env.advance_time(6)
    await club.tap(bob, club.hand(bob), club.hand(bob).starting("react")[1])
    assert "😱" in club.table().text and "😂" not in club.table().text
    await club.env.advance_time(21)
    assert "😱" not in club.table().text
    assert "Play my only move: off" in (await club.tap(bob, club.hand(bob), "options")).labels


async def test_two_computers_of_one_level_have_their_own_faces(club):
    (ann,) = people = club.people(1)
    await club.lobby(people, computers=2)
    await club.say(ann, "start")
    assert "🦊 **Pip 🤖** · Normal" in club.table().text and "🦉 **Olive 🤖**" in club.table().text


async def test_a_private_games_buttons_act_on_it_and_not_on_the_channels(club):
    ann, _ = people = club.people(2)
    await club.rig(people, LONG, down=DOWN[:2])
    solo = await club.tap(ann, await club.say(ann, "solo", rules="pub"), "ready")
    solo = await club.tap(ann, solo, "refresh")
    assert "Pub rules" in solo.text and "bob" not in solo.text
    assert "Pub rules" in (await club.tap(ann, solo, "Rules")).text


async def test_the_swap_does_not_call_its_suggestion_the_best(club):
    (ann,) = club.people(1)
    await club.say(ann, "start")
    assert "A good choice is already face up" in club.hand(ann).text
    hand = await club.tap(ann, club.hand(ann), "pick")
    assert "Now tap a card in hand" in hand.text
    assert "good choice" not in (await club.tap(ann, hand, "swap")).text


@pytest.mark.parametrize("ready", [False, True])
def test_a_stopped_clock_promises_no_time(ready):
    words, emojis = catalog_for("en"), CardEmojis()
    players = tuple(Player(n, f"P{n}", ready=ready) for n in (1, 2))
    state = position(DANISH, [hand.split() for hand in LONG], [[], []], [[], []])
    game = Game.starting_at(Table(1, Channel(1, 1), Setup(), players, 0), state)
    news = replace(Changed(game.table, game.views), pauses={"saves_failing"})
    for screen in (
        table_screen(game.table, None, None, emojis, words, news.pauses),
        hand_screen(news, 1, emojis, words, HandOverlay()),
    ):
        text = "".join(part for part in screen.parts if isinstance(part, str))
        assert "clock stopped" in text and "<t:" not in text


async def test_a_3_on_an_empty_pile_is_not_said_to_copy(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["3C 3D 4C", "9C 4D"], down=DOWN[:2])
    assert "3" in club.hand(ann).labels
    await club.say(ann, "play", move="3")
    log = (await club.tap(ann, club.table(), "log")).text
    assert "The pile asked for nothing" in log and "copies" not in log
    await club.say(bob, "play", move="9")
    assert "3 · copies" in club.hand(ann).labels
    await club.say(ann, "play", move="3")
    assert "The 3 copies the last play" in (await club.tap(ann, club.table(), "log")).text


async def test_nobody_who_may_chance_is_said_to_have_to_pick_up(club):
    ann, bob = people = club.people(2)
    hands, up = ["6C 7C 10C 10D", ""], ["", "3D"]
    await club.lobby(people)
    await club.as_bot(club.games.amend(club.live().id, Actor(ann.id), hints=True))
    await club.rig(people, hands, up=up, down=DOWN[:2], stock="4D 4H", rules=PRESETS["vandtia"])
    await club.say(ann, "play", move="6")
    assert "**bob** holds no answer to it, and must chance" in (await club.say(ann, "hint")).text
    await club.say(ann, "play", move="7")
    await club.say(bob, "play", move="take")
    log = (await club.tap(ann, club.table(), "log")).text
    assert log.count("takes it, or chances the stock") == 1


async def test_a_name_that_shows_as_nothing_gives_way_to_the_username(club):
    people = [
        club.person("ann", nick="\u1cbc"),
        club.person("bob"),
        club.person("cy", nick="bob\u1cbc"),
    ]
    await rig_as_text(club, people, [*LONG, "5C"], DOWN[:3])
    text = club.table().text
    assert "**ann**" in text and "**bob\u1cbc \\(2\\)**" in text
