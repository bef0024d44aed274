import pytest

from danish.tournaments import steps


def pings(club, thread):
    sent = [r.json for r in club.env.http_requests if r.path.endswith(f"/{thread.id}/messages")]
    return [
        int(user) for body in sent if body for user in body["allowed_mentions"].get("users", [])
    ]


async def test_fourteen_people_play_three_rounds_and_a_final(club, night):
    await night.begin(14)
    board, threads = night.board, night.threads
    assert sorted(len(night.seated(thread)) for thread in threads) == [3, 3, 4, 4]
    assert f"**Round 1 of 3** · time’s up <t:{int(night.now.deadline)}:R>" in board.text
    for thread in threads:
        assert sorted(pings(club, thread)) == sorted(p.id for p in night.seated(thread))
        assert f"<t:{int(night.now.deadline)}:R>" in club.table(thread).text
    person = night.seated(threads[2])[0]
    assert threads[2].mention in (await club.tap(person, board, "My table")).text

    await night.finish(threads[2])
    assert f"Finished: {threads[2].mention}" in night.board.text
    result = club.table(threads[2])
    assert {"Replay", "Standings"} <= {*result.labels} and "Rematch" not in result.labels
    assert "next round" in (await club.tap(person, board, "My table")).text
    for _ in range(3):
        await night.next_round()
    assert [
        p.name for p in sorted(night.seated(threads[0]), key=lambda p: [*night.rows].index(p.name))
    ] == [*night.rows][:4]
    await night.finish()

    games = [game.to_json() for game in club.finished()]
    assert [game["tournament"] for game in games] == [
        {"id": 1, "round": number} for number in [1] * 4 + [2] * 4 + [3] * 4 + [4]
    ]
    assert not any(game["rated"] for game in games) and len(club.channel.threads) == 4
    assert night.rows == night.recount()
    podium = [seat["name"] for seat in sorted(games[-1]["seats"], key=lambda seat: seat["place"])]
    assert [*night.rows][:4] == podium and f"**{podium[0]}** wins" in night.board.text
    assert night.board.id == board.id and night.board.pictures[0]["description"].startswith("1st")
    assert (await club.tap(person, night.board, "Replay the final")).starting("replay_record")

    await club.say(night.org, "tournament")
    for person in night.people:
        await club.say(person, "join")
    await club.say(night.org, "start")
    assert len(night.threads) == len(club.channel.threads) == 4


async def test_at_the_time_limit_stand_ins_finish_the_games(club, night, monkeypatch):
    monkeypatch.setattr(steps, "ROUND_TIME", 100)
    await night.open(6)
    with club.env.held():
        await club.say(night.org, "start")
        for thread in night.threads:
            await night.take_part(thread)
        await club.env.advance_time(99)
    assert len(night.threads) == 2
    await club.env.advance_time(2)
    assert not night.threads and sum(night.rows.values()) == 36
    assert "**Round 2 of 3** starts" in night.board.text
    await club.say(night.org, "start")
    assert len(night.threads) == 2


async def test_a_latecomer_plays_from_the_next_round_until_the_last_is_dealt(club, night):
    await night.begin(4, rounds=2)
    assert "next round" in (await night.arrive("late")).text
    assert night.thread_of(night.people[-1]) is None
    await night.next_round()
    assert len(night.seated(night.thread_of(night.people[-1]))) == 5
    assert "too late" in (await night.arrive("later")).text


async def test_a_leaver_loses_the_game_keeps_their_row_and_can_come_back(club, night):
    await night.begin(5)
    (thread,), leaver = night.threads, night.people[0]
    assert "left the tournament and your table" in (await club.say(leaver, "leave", thread)).text
    await night.next_round()
    assert night.thread_of(leaver) is None and "**p0** · 0 points 🚪" in night.board.text
    assert "next round" in (await club.say(leaver, "join", thread)).text
    await night.next_round()
    assert night.thread_of(leaver) and "🚪" not in night.board.text


async def test_someone_away_for_a_whole_game_is_dropped_and_can_come_back(club, night):
    await night.begin(4)
    absent = night.people[0]
    await night.play_without(absent, night.threads[0])
    assert night.board.text.count("💤") == 1 and "**p0** · 0 points 💤" in night.board.text
    await club.env.advance_time(steps.BREAK_TIME)
    assert len(night.seated(night.threads[0])) == 3
    told = await club.tap(absent, night.board, "My table")
    assert "away for a whole game" in told.text
    await club.tap(absent, told, "Join")
    await night.next_round()
    assert night.thread_of(absent)


async def test_a_tournament_that_everyone_walks_away_from_ends_by_itself(club, night):
    await night.begin(4)
    await night.next_round()
    for _ in range(13):
        await club.env.advance_time(60)
    assert night.now is None and "Too few were left" in night.board.text


async def test_a_stopped_table_and_a_deleted_one_hold_up_nobody(club, night):
    await night.begin(12)
    stopped, deleted, played = night.threads
    scorers = {person.name for person in night.seated(played)}
    question = await club.say(night.org, "stop", stopped)
    await club.tap(night.org, question, "This game now, as moderator")
    club.env.backend.delete_channel(deleted.id)
    await club.env.settle()
    assert f"No result: {stopped.mention} {deleted.mention}" in night.board.text
    await night.next_round()
    assert {name for name, points in night.rows.items() if points} <= scorers
    assert [thread.name for thread in night.threads] == ["Table 1", "Table 3", "Table 2"]
    assert all(night.thread_of(person) for person in night.people)


@pytest.mark.parametrize(("staying", "last_round"), [(3, 4), (2, 2), (1, 1)])
async def test_those_who_are_left_play_on_as_far_as_they_can(club, night, staying, last_round):
    await night.begin(4)
    await night.finish()
    for person in night.people[staying:]:
        await club.say(person, "leave")
    await night.run_out()
    last = club.finished()[-1]
    assert last.tags["tournament"]["round"] == last_round
    winner = next(
        n for n, seat in zip(last.record.names, last.seats, strict=True) if seat.place == 1
    )
    assert f"**{winner if staying > 1 else 'p0'}** wins" in night.board.text
    assert ("points decided" in night.board.text) == (staying == 1)


async def test_calling_it_off_takes_a_confirmation_and_stops_the_tables(club, night):
    await night.begin(6)
    await night.finish(night.threads[0])
    question = await club.say(night.org, "stop")
    assert question.private and night.threads
    await club.tap(night.org, question, "Call it off")
    assert not night.threads and "called off" in night.board.text and not night.board.pictures
    assert [game.voided for game in club.finished()] == [False]
    again = await club.tap_stale(night.org, question, "tournament_stop:1")
    assert "is over" in again.text
    assert "no champion" in (await club.say(night.org, "tournaments")).text
