"""An evening: the tally, the awards, and what the loser wears."""

import re
from collections import Counter

import pytest

from danish.storage.series import QUIET


def tally(message):
    rows = re.findall(r"\*\*(.+?)\*\*.* · (?=[🏆💩])(?:🏆\s(\d+))? ?(?:💩\s(\d+))?", message.text)
    return {name: (int(wins or 0), int(losses or 0)) for name, wins, losses in rows}


def result_of(club):
    return [message for message in club.messages() if message.starting("rematch")][-1]


async def play(club, *order):
    """The first of them wins, and the last loses."""
    await club.rig(order, [*["4C"] * (len(order) - 1), "5C 6C"])
    await club.finish(order)


async def test_five_games_by_rematch_with_a_restart_a_leaver_and_a_newcomer(club):
    ann, bob, cy, di = club.people(4)

    async def rematch(*people):
        result = result_of(club)
        for person in people:
            await club.tap(person, result, "Rematch")
        assert club.live().phase == "swap"
        for person in (ann, bob, cy, di):
            if club.live().seat_of(person.id) is not None:
                hand = club.hand(person) or await club.tap(person, club.alerts()[0], "My hand")
                await club.tap(person, hand, "Ready")

    await play(club, ann, bob, cy)
    await rematch(ann, bob, cy)
    await play(club, bob, ann, cy)
    await club.restart()
    await rematch(cy, bob, ann)
    await club.say(di, "join")
    while any(player.yet_to_move for player in club.live().players):
        await club.move([ann, bob, cy])
    await club.say(cy, "leave")
    await club.say(ann, "leave")
    await rematch(ann, bob)
    await play(club, di, ann, bob)
    await rematch(di, ann, bob)
    await play(club, ann, di, bob)

    result, wins, losses = result_of(club), Counter(), Counter()
    for game in (each.to_json() for each in club.finished()):
        wins.update(seat["name"] for seat in game["seats"] if seat["place"] == 1)
        losses.update(seat["name"] for seat in game["seats"] if seat["shithead"])
    assert "After 5 games" in result.text
    assert tally(result) == {name: (wins[name], losses[name]) for name in ("ann", "bob", "di")}
    assert tally(result) == {"ann": (2, 0), "bob": (2, 2), "di": (1, 0)}


async def test_a_series_ends_after_hours_of_quiet_and_is_its_channels_own(club):
    people, other = club.people(2), club.guild.create_text_channel("more")
    await play(club, *people)
    await club.env.advance_time(QUIET - 600)
    await play(club, *people)
    assert "After 2 games" in club.table().text
    await club.rig(people, ["4C", "5C"], channel=other)
    await club.finish(people, other)
    assert "wins" in club.table(other).text and not tally(club.table(other))
    await club.env.advance_time(QUIET + 60)
    await play(club, *people)
    assert "wins" in club.table().text and not tally(club.table())


async def test_a_voided_game_and_an_erased_person_leave_the_tally(club):
    ann, bob, cy = people = club.people(3)
    mod = club.person("mod", manage_messages=True)
    await play(club, *people)
    await play(club, bob, ann)
    replay = await club.tap(mod, club.table(), "Replay")
    await club.tap(mod, await club.tap(mod, replay, "Void"), "Void it")
    await club.tap(cy, await club.tap(cy, await club.say(cy, "privacy"), "Erase me"), "erase")
    await play(club, ann, bob)
    assert "After 2 games" in club.table().text
    assert tally(club.table()) == {"ann": (2, 0), "bob": (0, 1)}


async def test_the_loser_wears_the_poo_until_somebody_else_loses(club):
    ann, bob = people = club.people(2)
    await play(club, ann, bob)
    await club.begin(people)
    assert [player.name for player in club.live().players if player.lost_last] == ["bob"]
    await club.say(club.person("mod", manage_messages=True), "stop")
    await club.lobby(people)
    assert "**bob** 💩" in club.table().text
    await club.begin(people)
    await play(club, bob, ann)
    await club.lobby(people)
    assert "**ann** 💩" in club.table().text and "**bob** 💩" not in club.table().text


@pytest.mark.parametrize(
    ("hands", "down", "awards"),
    [
        (["4C", "5C"], ["", ""], []),
        (["", "4C 5C 6C 9C"], ["10C 10D 10H", ""], ["**ann** got away with 3 blind flips"]),
    ],
)
async def test_an_award_only_for_what_stood_out(club, hands, down, awards):
    people = club.people(2)
    await club.rig(people, hands, down=down)
    await club.finish(people)
    lines = [line for line in club.table().text.splitlines() if line[0] in "🦸🍀🧲🔥"]
    assert len(lines) == len(awards) and all(map(str.__contains__, lines, awards))


async def test_the_servers_forfeit_stays_text(club):
    await club.as_bot(club.services.settings.change(club.guild.id, forfeit="**sing** @everyone"))
    await play(club, *club.people(2))
    assert "\\*\\*sing\\*\\* @\u200beveryone" in club.table().text
