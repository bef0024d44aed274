"""/remove at a tournament's table."""


async def test_it_goes_the_way_of_leaving_and_the_seat_stays_lost(night, club):
    await night.begin(4)
    (thread,), gone = night.threads, night.people[0]
    question = await club.say(night.org, "remove", thread, player=gone)
    assert "out of the tournament" in question.text and "**Manage**" in question.text
    told = (await club.tap(night.org, question, "Remove")).text
    assert "removed you from this game" in told and "out of the tournament too" in told
    assert [each.dropped for each in night.now.entrants].count("left") == 1
    await club.say(gone, "join", thread)
    assert club.live(thread).bars(gone.id) and not club.live(thread).holds(gone.id)
    assert len(night.now.playing) == 4
