"""Stand-ins earn nothing in an ordinary game."""

import re

import pytest

from danish.games import Private
from tests.ui.story import CLOCK, LAPSE

LONG = ["4C 6C 8C JC KC AC", "4D 6D 8D JD KD AD", "4H 6H 8H JH KH AH"]


async def leave(club, person):
    await club.as_bot(club.games.leave(club.live().id, person.id))


def places(club):
    (game,) = club.finished()
    seats = game.to_json()["seats"]
    return [(seat["place"], seat["status"], "no_show" in seat) for seat in seats]


async def test_a_table_where_nobody_moves_has_no_result(club):
    people = club.people(2)
    await club.rig(people, ["4C", "5C 6C"])
    await club.env.advance_time(CLOCK + 1)
    for message in (club.table(), *map(club.private, people)):
        assert "No person made a move" in message.text and not message.starting("rematch")
    assert not club.finished()


async def test_a_forced_pick_up_is_not_a_persons_move(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["KC AC", "4C 5C"])
    await club.env.advance_time(CLOCK + 1)
    assert club.live().move_count == 2 and club.live().stand_in == (0,)
    await leave(club, ann)
    assert not club.finished() and "No person made a move" in club.private(bob).text


async def test_an_only_move_that_is_played_for_someone_is_not_their_move(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C", "5C 6C"])
    await club.as_bot(club.games.set_auto_play(club.live().id, ann.id, True))
    await club.env.advance_time(CLOCK / 2)
    assert not club.finished() and "No person made a move" in club.table().text


async def test_a_lapse_with_only_a_stand_in_out_has_no_result(club):
    await club.rig(club.people(3), ["4C", *LONG[1:]])
    for _ in range(6):
        await club.env.advance_time(CLOCK + 1)
    await club.env.advance_time(LAPSE)
    assert not club.finished() and "No person made a move" in club.table().text


async def test_leaving_before_any_move_gives_nobody_a_result(club):
    ann, _ = people = club.people(2)
    await club.begin(people)
    await leave(club, ann)
    assert not club.finished() and "No person made a move" in club.table().text
    assert "counts for nobody" in club.hand(ann).text and "behind" not in club.hand(ann).text


async def test_giving_up_a_private_game_before_any_move_is_still_a_loss(club):
    (ann,) = club.people(1)
    await club.say(ann, "solo")
    (table,) = club.games.tables()
    assert isinstance(table.place, Private)
    await club.as_bot(club.games.leave(table.id, ann.id))
    (game,) = club.finished()
    assert [seat.user_id for seat in game.seats if seat.shithead] == [ann.id]


async def test_someone_whose_turn_never_came_wins_by_forfeit(club):
    ann, _ = people = club.people(2)
    await club.rig(people, LONG[:2])
    await club.move(people)
    await leave(club, ann)
    assert places(club) == [(2, "left", False), (1, "played", False)]
    assert club.finished()[0].rated and "**bob** wins" in club.table().text


async def test_a_no_show_is_last_although_the_stand_in_went_out_first(club):
    ann, *_ = people = club.people(3)
    await club.rig(people, ["4C", "5C", "6C 8C"])
    await club.env.advance_time(CLOCK + 1)
    assert "finishes last" in club.hand(ann).text and "You’re out" not in club.hand(ann).text
    await club.finish(people)
    assert places(club) == [(3, "away", True), (1, "played", False), (2, "played", False)]
    assert "💩 **ann** *(never moved)*" in club.table().text


async def test_no_shows_tie_behind_a_leaver_who_played_and_get_no_medal(club):
    ann, _, cy, _ = people = club.people(4)
    await club.rig(people, ["4C 8C", "5C 8D", "5D KC", "6C"])
    await club.move(people)
    await club.env.advance_time(2 * CLOCK + 2)
    assert "finishes last" in club.hand(cy).text
    await club.move(people)
    await leave(club, ann)
    await club.env.advance_time(CLOCK + 1)
    assert [place for place, *_ in places(club)] == [2, 3, 3, 1]
    assert "`3.` **cy** *(never moved)*" in club.table().text
    assert "You never moved" in club.hand(cy).text


async def test_leaving_a_no_show_alone_wins_nothing_for_either(club):
    ann, _ = people = club.people(2)
    await club.rig(people, LONG[:2])
    await club.move(people)
    await club.env.advance_time(CLOCK + 1)
    await leave(club, ann)
    assert not club.finished() and "Everyone who made a move has left" in club.table().text


@pytest.mark.parametrize("others_agree_first", [True, False])
async def test_a_leaver_is_told_when_the_game_is_called_off(club, others_agree_first):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, LONG)
    await club.move(people)
    await club.say(ann, "stop")
    if others_agree_first:
        await club.say(bob, "stop")
    await club.say(cy, "leave")
    if not others_agree_first:
        assert "behind those who play on" in club.hand(cy).text
        await club.say(bob, "stop")
    assert "called off" in club.hand(cy).text and "behind" not in club.hand(cy).text


async def test_the_number_on_a_result_opens_that_game(club):
    people = club.people(2)
    await club.say(people[0], "join")
    await club.say(people[0], "leave")
    await club.rig(people, ["4C", "5C"])
    await club.finish(people)
    (number,) = re.findall(r"Game #?(\d+)", club.table().text)
    assert int(number) == club.finished()[0].id != 1
    assert "🏆 **ann**" in (await club.say(people[0], "replay", game=number)).text
