"""The Quick game switch, and the result of a game that ends with the first one out."""

import re

import pytest

from danish.engine import DANISH, PRESETS

QUICK = DANISH.with_quick(True)


def rows(club):
    return re.findall(r"(?m)^(?:🥇|🥈|🥉|💩|`\d+\.`) .*", club.table().text.replace("*", ""))


async def test_the_switch_is_the_openers_and_works_on_top_of_any_rules(club):
    ann, bob = people = club.people(2)
    await club.lobby(people)
    await club.choose(ann, await club.tap(ann, club.table(), "Rules"), "pub")
    assert "This lobby is" in (await club.tap(bob, club.table(), "Quick game: off")).text
    (switch,) = club.table().starting("quick")
    for _ in range(2):
        await club.tap_stale(ann, club.table(), switch)
    assert club.live().setup.rules == PRESETS["pub"].with_quick(True)
    await club.tap(ann, club.table(), "Quick game: on")
    assert club.live().setup.rules == PRESETS["pub"]


async def test_the_channel_remembers_it_until_start_says_otherwise(club):
    (ann,) = club.people(1)
    for options, rules in [
        ({"quick": True}, QUICK),
        ({}, QUICK),
        ({"rules": "pub"}, PRESETS["pub"].with_quick(True)),
        ({"quick": False}, PRESETS["pub"]),
        ({}, PRESETS["pub"]),
    ]:
        await club.say(ann, "start", **options)
        assert club.live().setup.rules == rules
        await club.say(ann, "stop")


async def test_the_rest_place_by_cards_left_and_the_game_is_rated(club):
    people = club.people(4)
    await club.rig(people, ["4C", "5C 6C 7C", "9C 9D", "JC JD"], rules=QUICK)
    await club.move(people)
    assert rows(club) == ["🥇 ann", "🥈 cy · 2 cards", "🥉 di · 2 cards", "💩 bob · 3 cards"]
    assert "fewest cards left. Ties:" in club.table().text
    (game,) = club.finished()
    assert game.rated and [seat.place for seat in game.seats] == [1, 4, 2, 3]
    ratings = (await club.tap(people[0], club.table(), "Ratings")).text
    after = [int(number) for number in re.findall(r"(\d+)\? ", ratings)]
    assert len(after) == 4 and after == sorted(after, reverse=True)


@pytest.mark.parametrize("erased", [False, True])
async def test_a_leaver_whose_stand_in_ends_the_game_still_loses(club, erased):
    _, bob, _ = people = club.people(3)
    await club.rig(people, ["4C 5C 6C", "AC", "JC"], rules=QUICK)
    await (club.as_bot(club.games.erase(bob.id)) if erased else club.say(bob, "leave"))
    await club.finish(people)
    first, second, last = rows(club)
    assert (first, second) == ("🥇 cy · 1 card", "🥈 ann · 2 cards")
    assert last.startswith("💩") and last.endswith("(left)")
    assert "ran out of cards" in club.table().text and "Ties" not in club.table().text


async def test_a_no_show_comes_last_however_few_cards_they_hold(club):
    people = club.people(3)
    await club.rig(
        people, ["4C 4D 5H", "KC", "9C 9D 9H JC"], rules=QUICK.with_option("match_count", False)
    )
    await club.env.advance_time(61)
    await club.finish(people)
    assert rows(club) == ["🥇 bob", "🥈 cy · 4 cards", "💩 ann (never moved)"]
