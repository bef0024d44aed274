"""The option to have one's only move played."""

from danish.games.computers import AUTO_PLAY_WAITS

DOWN = ["KC KS", "KD KH"]


async def switch(club, person):
    options = await club.tap_stale(person, club.hand(person), f"options:{club.live().id}")
    return await club.tap(person, options, "auto_play")


async def test_only_an_only_move_is_played_never_a_flip_and_not_as_a_stand_ins(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C 6C", "5C"], down=DOWN)
    for person in people:
        await switch(club, person)
    assert club.live().move_count == 0
    await club.say(ann, "play", move="4")
    table = club.live()
    assert [str(event.move) for event in table.public.history] == ["play 4C", "play 5C", "play 6C"]
    assert club.mover(people) is bob and table.stand_in == ()


async def test_it_follows_a_person_to_their_next_table_until_they_switch_it_off(club):
    ann, _ = people = club.people(2)
    await club.lobby(people)
    assert [player.auto_play for player in club.live().players] == [False, False]
    await switch(club, ann)
    await club.say(ann, "leave")
    await club.restart()
    await club.say(ann, "join")
    assert [player.auto_play for player in club.live().players] == [False, True]
    await switch(club, ann)
    assert [player.auto_play for player in club.live().players] == [False, False]


async def test_it_takes_about_as_long_as_the_players_own_moves(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C 6C", "5C 7C"], down=DOWN)
    await switch(club, ann)
    thinking = AUTO_PLAY_WAITS[1] - 2
    await club.env.advance_time(thinking)
    with club.env.held():
        await club.say(ann, "play", move="4")
        await club.say(bob, "play", move="5")
        await club.env.advance_time(0.5 * thinking)
        assert club.live().move_count == 2
        await club.env.advance_time(thinking)
        assert club.live().move_count == 3
