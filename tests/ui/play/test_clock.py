"""The clock, the stand-in, leavers and stopping: no game sticks, and nobody escapes a loss."""

from danish.engine import PRESETS, Aim
from danish.games.computers import PAUSE

LOW = ["4C 4D 5C 6C 9C JC", "4H 5D 6D 9D JD QD", "4S 5H 6H 9H JH QH"]
DOWN = ["KC", "KD", "KH"]


def order(club):
    (game,) = club.finished()
    seats = sorted(zip(game.seats, game.record.names, strict=True), key=lambda s: s[0].place)
    return [(seat.place, name, seat.status) for seat, name in seats]


async def test_the_swap_ends_after_two_minutes_keeping_what_was_chosen(club):
    ann, bob = people = club.people(2)
    await club.lobby(people)
    await club.say(ann, "start")
    seat = club.live().seat_of(ann.id)
    in_hand = club.position().hands[seat]
    with club.env.held():
        await club.say(ann, "play", move="up " + " ".join(in_hand))
        await club.tap(bob, club.hand(bob), "pick")
    await club.env.advance_time(119)
    assert club.live().phase == "swap"
    await club.env.advance_time(2)
    assert club.live().phase == "play"
    assert sorted(club.live().public.seats[seat].up) == sorted(in_hand)


async def test_one_timeout_makes_one_move_and_two_hold_the_seat(club):
    ann, bob = people = club.people(2)
    await club.rig(people, LOW[:2], down=DOWN[:2])
    await club.env.advance_time(61)
    assert club.live().stand_in == (0,)
    assert "(stand-in)" in club.table().text
    assert "I’m back" not in club.table().labels
    # Bob could not answer the pair, so it is Ann again.
    await club.env.advance_time(61)
    assert "**ann** is away" in club.table().text
    await club.move(people)
    assert club.mover(people) is bob
    assert len(club.live().stand_in) == 3
    await club.tap(ann, club.hand(ann), "I’m back")
    await club.move(people)
    assert club.mover(people) is ann
    assert "away" not in club.table().text


async def test_a_move_between_timeouts_keeps_the_seat(club):
    people = club.people(2)
    await club.rig(people, ["4C 5C 6C 9C JC", "4H 5D 6D 9D JD"], down=DOWN[:2])
    for wait in (True, False, False, False, True):
        await (club.env.advance_time(61) if wait else club.move(people))
    assert [player.presence for player in club.live().players] == ["here", "here"]


async def test_moving_twice_running_starts_the_clock_again(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["10C 5C 6C", "4H"], down=DOWN[:2])
    await club.env.advance_time(50)
    hand = await club.tap(ann, club.hand(ann), "10 · burns")
    assert hand.labels[:2] == ["5", "6"]
    await club.env.advance_time(50)
    assert club.live().move_count == 1


async def test_a_timeout_during_an_aim_or_between_rank_and_count(club):
    ann, *_ = people = club.people(3)
    await club.rig(people, ["AC 4C", "2C 5D", "2D 5H"], down=DOWN, rules=PRESETS["ace_nine"])
    await club.tap(ann, club.hand(ann), "A · you pick")
    await club.restart()
    await club.env.advance_time(61)
    assert isinstance(club.live().public.history[1].move, Aim)

    huge = " ".join(rank + suit for rank in "4569JQ" for suit in "CDH")
    await club.rig(people, [huge, "2C 5S", "2D 6S"], down=DOWN)
    asked = await club.tap(ann, club.hand(ann), "count")
    await club.env.advance_time(61)
    assert club.live().move_count == 1
    assert "moved on" in (await club.tap_stale(ann, asked, asked.starting("move")[0])).text
    assert club.live().move_count == 1


async def test_with_nobody_present_it_pauses_and_then_lapses_unrated(club):
    people = club.people(2)
    await club.begin(people)
    for _ in range(8):
        await club.env.advance_time(61)
    assert "Paused" in club.table().text
    turn = club.live().move_count
    await club.env.advance_time(200)
    assert club.live().move_count == turn
    await club.env.advance_time(400)
    assert club.live() is None
    assert "lapsed" in club.table().text
    assert club.finished() == []


async def test_a_paused_game_goes_on_when_somebody_is_back(club):
    (ann,) = club.people(1)
    await club.begin([ann], computers=1)
    await club.env.advance_time(125)
    assert club.live().paused
    await club.tap(ann, club.table(), "I’m back")
    assert not club.live().paused
    assert club.hand(ann).starting("move", "count")


async def test_a_lapsed_game_counts_if_someone_had_gone_out(club):
    people = club.people(3)
    await club.rig(people, ["4C", *LOW[1:]], down=["", "KD", "KH"])
    await club.move(people)
    await club.env.advance_time(1000)
    assert order(club) == [(1, "ann", "played"), (2, "bob", "away"), (2, "cy", "away")]
    assert "Nobody is the Shithead" in club.table().text


async def test_time_that_the_bot_was_down_counts_against_nobody(club):
    people = club.people(2)
    await club.rig(people, LOW[:2], down=DOWN[:2])
    await club.env.advance_time(55)
    await club.restart()
    # Five seconds were left, and nobody is hurried straight after a restart.
    await club.env.advance_time(14)
    assert club.live().move_count == 0
    await club.env.advance_time(2)
    assert club.live().move_count > 0


async def test_a_computers_turn_survives_a_restart(club):
    (ann,) = club.people(1)
    await club.rig([ann], LOW[:2], down=DOWN[:2])
    with club.env.held():
        await club.say(ann, "play", move="5")
        await club.restart()
        assert club.live().move_count == 1
        await club.env.advance_time(PAUSE + 1)
        assert club.live().move_count == 2


async def test_leavers_come_last_the_earliest_last_of_all(club):
    ann, bob, cy, di = people = club.people(4)
    await club.rig(people, ["4C", "4D", "4H", "5C 5D 9C JC"])
    await club.say(ann, "leave")
    assert "**ann** left." in club.table().text
    assert "next one" in (await club.say(ann, "join")).text
    assert "down for the next one" in (await club.say(ann, "play", move="4")).text
    await club.say(ann, "leave")
    await club.say(cy, "leave")
    await club.finish([bob, di])
    assert [name for _, name, _ in order(club)] == ["bob", "di", "cy", "ann"]
    assert "**ann** is the Shithead" in club.table().text


async def test_a_place_already_won_stands(club):
    ann, *rest = people = club.people(3)
    await club.rig(people, ["4C", "5C", "6C 9C"])
    await club.move(people)
    await club.say(ann, "leave")
    assert "their place stands" in (await club.say(rest[0], "stop")).text
    await club.finish(rest)
    assert order(club)[0] == (1, "ann", "played")


async def test_someone_away_at_the_end_follows_those_who_played_on(club):
    people = club.people(2)
    await club.rig(people, ["4C 6C JC", "5D 9D QD KD AD"])
    for _ in range(2):
        await club.env.advance_time(61)
        await club.move(people)
    assert order(club) == [(1, "bob", "played"), (2, "ann", "away")]


async def test_a_leaver_in_the_swap_holds_nobody_up(club):
    *people, cy = club.people(3)
    await club.lobby([*people, cy])
    await club.say(people[0], "start")
    for person in people:
        await club.tap(person, club.hand(person), "Ready")
    await club.say(cy, "stop")
    await club.say(cy, "leave")
    assert club.mover(people)
    assert not club.live().stop_votes


async def test_the_last_one_to_stay_need_not_play_on_alone(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C 6C", "5D 9D"])
    await club.move(people)
    await club.say(bob, "leave")
    assert order(club) == [(1, "ann", "played"), (2, "bob", "left")]
    assert "You won" in club.hand(ann).text
    (game,) = club.finished()
    assert (game.ending, len(game.record.moves)) == ("forfeit", 1)


async def test_going_out_on_a_second_timeout_keeps_the_place(club):
    people = club.people(2)
    await club.rig(people, ["4C 6C 8C", "4D 6D QD"])
    await club.move(people)
    await club.move(people)
    await club.env.advance_time(61)
    await club.move(people)
    await club.env.advance_time(61)
    assert order(club) == [(1, "ann", "played"), (2, "bob", "played")]


async def test_a_playing_moderator_who_agrees_gives_one_vote(club):
    people = [*club.people(2), club.person("mod", manage_messages=True)]
    await club.begin(people)
    await club.tap(people[2], await club.say(people[0], "stop"), "Agree to stop")
    assert club.live()


async def test_the_computers_finish_at_once_when_every_person_is_out(club):
    (ann,) = club.people(1)
    await club.lobby([ann], computers=2)
    await club.rig([ann], ["4C", *LOW[1:]], down=["", "KD", "KH"])
    await club.move([ann])
    assert club.live() is None
    assert order(club)[0] == (1, "ann", "played")
    assert club.finished()[0].record.end().public.turn is None


async def test_a_stalemate_is_counted_down_and_has_no_shithead(club):
    people = club.people(2)
    # One card goes to and fro: each 8 comes back to its player, who picks it up.
    await club.lobby(people)
    await club.customise(people[0], "Deal", "Winner shuffles")
    await club.rig(people, ["8C 4C", "8D 4D"], old=True)
    while table := club.live():
        if table.move_count == 80:
            assert "Stalemate in 20 moves" in club.table().text
        await club.say(club.mover(people), "play", move="8")
    assert order(club) == [(1, "ann", "played"), (1, "bob", "played")]
    assert "Nobody is the Shithead" in club.table().text
    await club.tap(people[0], club.table(), "Rematch")
    await club.say(people[0], "start")
    assert "won the last game" not in club.table().text


async def test_stopping_takes_everyone_present_or_a_moderator(club):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, LOW, down=DOWN)
    assert "Only the players" in (await club.say(club.person("eve"), "stop")).text
    asked = await club.say(ann, "stop")
    assert not asked.private
    await club.tap(bob, asked, "Agree to stop")
    await club.move(people)
    await club.say(cy, "stop")
    assert club.live(), "playing on withdrew Ann's wish"
    await club.say(ann, "stop")
    assert club.live() is None

    await club.begin(people)
    await club.say(club.person("mod", manage_messages=True), "stop")
    assert "called this game off as a moderator" in club.table().text
    assert club.finished() == []


async def test_the_queue_gets_the_next_lobby_and_is_called(club):
    *people, cy = club.people(3)
    await club.rig(people, ["4C", "5C"])
    assert "next one" in (await club.say(cy, "join")).text
    assert "**cy** is waiting" in club.table().text
    await club.restart()
    await club.move(people)
    assert [player.name for player in club.live().players] == ["cy"]
    assert [alert.text.split()[0] for alert in club.alerts()] == [f"<@{cy.id}>"]


async def test_a_lone_player_is_offered_a_game_with_the_newcomer(club):
    ann, bob = club.people(2)
    await club.begin([ann])
    assert "within two minutes" in (await club.say(bob, "join")).text
    await club.tap(ann, club.hand(ann), "New game together")
    assert [player.name for player in club.live().players] == ["ann", "bob"]


async def test_a_lone_player_gives_up_the_channel_after_two_minutes(club):
    ann, bob = club.people(2)
    await club.begin([ann])
    await club.say(bob, "join")
    await club.env.advance_time(59)
    await club.move([ann])
    await club.env.advance_time(62)
    assert [player.name for player in club.live().players] == ["bob"]
    assert club.finished() == []
