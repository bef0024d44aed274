"""Nobody can hog the bot or a channel."""

from danish.games.opening import MOST_TABLES_A_PERSON


async def test_a_person_has_only_so_many_tables_and_is_pointed_to_them(club):
    ann, bob = club.people(2)
    *theirs, more = (
        club.guild.create_text_channel(f"c{n}") for n in range(MOST_TABLES_A_PERSON + 1)
    )
    for channel in theirs:
        await club.say(ann, "join", channel)
        await club.env.advance_time(30)
    for command in ("join", "start"):
        assert "at 10 tables already" in (await club.say(ann, command, more)).text
    await club.say(bob, "join", more)
    assert "at 10 tables already" in (await club.say(ann, "join", more)).text
    for command, options in (("hand", {}), ("play", {"move": "9"})):
        pointer = (await club.say(ann, command, **options)).text
        assert all(f"<#{channel.id}>" in pointer for channel in theirs)
    await club.say(ann, "leave", theirs[0])
    await club.say(ann, "join", more)
    assert club.live(more).seat_of(ann.id) is not None


async def test_a_leaver_is_no_company_and_still_takes_their_loss(club):
    ann, bob, cy = club.people(3)
    await club.begin([ann, bob], computers=1)
    while club.live().players[club.live().seat_of(ann.id)].yet_to_move:
        await club.move([ann, bob])
    await club.say(bob, "leave")
    assert "within two minutes" in (await club.say(cy, "join")).text
    await club.env.advance_time(121)
    assert [player.name for player in club.live().players] == ["cy"]
    (game,) = club.finished()
    assert [seat.user_id for seat in game.seats if seat.shithead] == [bob.id]


async def test_rematch_and_leave_leave_no_litter(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    await club.move(people)
    result = club.table()
    for _ in range(3):
        await club.tap(ann, result, "Rematch")
        await club.tap(ann, club.table(), "Leave")
    assert [message.id for message in club.messages()] == [result.id]


async def test_tables_can_be_opened_only_so_fast(club):
    (ann,) = club.people(1)
    for _ in range(10):
        assert "You have a seat" in (await club.say(ann, "join")).text
        await club.say(ann, "leave")
    assert "a lot of tables" in (await club.say(ann, "join")).text
    await club.env.advance_time(31)
    assert "You have a seat" in (await club.say(ann, "join")).text


async def test_the_table_can_be_reposted_only_so_often(club):
    (ann,) = club.people(1)
    await club.lobby([ann])
    answers = [await club.say(ann, "table") for _ in range(4)]
    assert [answer.private for answer in answers] == [False, False, False, True]
    assert answers[-1].text.endswith(f"/{club.channel.id}/{club.table().id}")
    await club.env.advance_time(31)
    assert not (await club.say(ann, "table")).private
