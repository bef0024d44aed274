"""What is said and stored where leavers, stand-ins, namesakes and erasure meet."""

import json

from tests.sent import fail, mend

DOWN = ["KC", "KD", "KH"]


async def test_a_forfeit_ends_the_game_where_it_stands_and_says_so_everywhere(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C 6C"], down=DOWN[:2])
    await club.move(people)
    await club.say(bob, "leave")
    (game,) = club.finished()
    assert (game.ending, len(game.record.moves), game.stand_in) == ("forfeit", 1, ())
    result = club.table()
    assert "**ann** wins" in result.text and "by forfeit" in result.text
    assert "plays" not in result.text
    log = await club.tap(ann, result, "Log")
    assert "1–1 of 1" in log.text and "by forfeit" in log.text


async def test_leaving_computers_behind_is_a_forfeit_too(club):
    (ann,) = club.people(1)
    await club.begin([ann], computers=2)
    await club.move([ann])
    made = club.live().move_count
    await club.say(ann, "leave")
    (game,) = club.finished()
    assert (game.ending, len(game.record.moves)) == ("forfeit", made)
    assert "**ann** is the Shithead" in club.table().text


async def test_a_pick_up_forced_on_a_stand_in_is_not_the_players(club):
    _, bob, _ = people = club.people(3)
    await club.rig(people, ["AC AD 4D", "4C", "5C 6C"])
    await club.say(bob, "leave")
    await club.say(people[0], "play", move="A A")
    assert "picks up 2 cards *(stand-in)*" in (await club.tap(bob, club.table(), "Log")).text
    await club.finish(people)
    assert "Has never picked up" in (await club.say(bob, "stats")).text


async def test_a_namesake_has_one_label_on_every_screen_wherever_they_sit(club):
    first, second = (club.person(name, nick="Robin") for name in ("robin1", "robin2"))
    await club.begin([first, second])
    await club.rig([second, first], ["4C", "5C"])
    await club.move([second, first])
    label, result = r"**Robin \(2\)**", club.table()
    assert f"{label} wins" in result.text and "**Robin** is the Shithead" in result.text
    assert f"{label} plays" in (await club.tap(first, result, "Log")).text
    assert f"🏆 {label}" in (await club.say(first, "history")).text
    assert f"🥇 {label}" in (await club.say(first, "leaderboard")).text
    assert label in (await club.say(second, "stats")).text
    other = club.guild.create_text_channel("more")
    await club.say(second, "join", other)
    assert label in club.table(other).text


async def test_erasing_covers_a_result_that_is_still_unsent_and_the_next_lobby(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    for route in (("PATCH", "*"), ("*", "/channels/*")):
        fail(club, route, 0, 503, times=None)
    await club.move(people)
    await club.tap(ann, club.hand(ann), "Rematch")
    question = await club.tap(bob, await club.say(bob, "privacy"), "Erase me")
    assert "You are erased" in (await club.tap(bob, question, "Yes, erase me")).text
    mend(club)
    await club.env.advance_time(31)
    assert not [message for message in club.messages() if "bob" in message.text]
    with club.database() as db:
        assert str(bob.id) not in json.dumps(list(db.iterdump()))


async def test_an_open_log_does_not_hide_that_the_readers_turn_has_come(club):
    _, bob = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C 6C"], down=DOWN[:2])
    log = await club.tap(bob, club.table(), "Log")
    assert bob.mention not in str([alert.text for alert in club.alerts()])
    await club.move(people)
    assert [alert.text.split()[0] for alert in club.alerts()] == [bob.mention]
    assert (await club.tap(bob, log, "My hand")).starting("move")


async def test_a_hint_lasts_through_redraws_until_the_move(club):
    ann, bob = club.people(2)
    await club.lobby([ann], computers=1)
    await club.rig([ann], ["4C 9C JC", "5C 6C 7C"], down=DOWN[:2])
    await club.tap(ann, club.hand(ann), "Hint")
    await club.say(bob, "join")
    assert "New game together" in club.hand(ann).labels and "💡" in club.hand(ann).text
    assert "💡" in (await club.tap(ann, club.hand(ann), "refresh")).text
    await club.move([ann])
    assert "💡" not in club.hand(ann).text


async def test_the_log_of_a_game_in_a_hidden_channel_stays_closed(club):
    people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    await club.move(people)
    elsewhere = club.env.create_guild("Other")
    hall, eve = elsewhere.create_text_channel("hall"), club.person("eve", guild=elsewhere)
    answer = await club.tap_stale(eve, await club.say(eve, "rules", hall), "log:1")
    assert "plays" not in answer.text and "#1" in answer.text
