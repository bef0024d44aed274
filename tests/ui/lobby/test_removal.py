"""Whoever is removed from a table is told, and stays away from it."""

from tests.ui.challenge.test_challenges import pinged

BARRED = "You were removed from this table"


async def test_removal_from_a_lobby_lasts_into_its_game_until_an_erasure(club):
    ann, cy, bob = people = club.people(3)
    await club.lobby(people)
    await club.tap(ann, await club.tap(ann, club.table(), "Seats"), "Remove seat")
    await club.restart()
    assert BARRED in (await club.tap(bob, club.table(), "Join")).text
    assert "didn’t invite" in (await club.say(cy, "join", invite=bob)).text
    await club.say(ann, "start")
    for command in ("join", "hand"):
        assert BARRED in (await club.say(bob, command)).text
    assert not club.live().holds(bob.id)

    await club.as_bot(club.games.erase(bob.id))
    with club.database() as db:
        assert str(bob.id) not in db.execute("SELECT document FROM tables").fetchone()[0]


async def test_a_moderator_is_asked_first_and_it_counts_as_leaving(club):
    ann, bob, cy = people = club.people(3)
    mod = club.person("mod", manage_messages=True)
    await club.lobby(people)
    early = await club.say(mod, "remove", player=bob)
    await club.rig(people, ["4C", "5C 6C", "7C 8C"])
    assert "just been dealt" in (await club.tap(mod, early, "Remove")).text
    question = await club.say(mod, "remove", player=bob)
    assert "Remove **bob**?" in question.text and club.live().holds(bob.id)
    refused = await club.tap_stale(cy, club.hand(cy), question.ids[0])
    assert "Only a moderator" in refused.text

    told = await club.tap(mod, question, "Remove")
    assert "removed you from this game" in told.text and pinged(club, told) == [bob.id]
    assert BARRED in club.hand(bob).text and BARRED in (await club.say(bob, "join")).text
    await club.say(ann, "play", move="4")
    (game,) = club.finished()
    assert (game.seats[1].status, game.seats[1].place) == ("left", 3)
    await club.say(bob, "join")
    assert club.live().holds(bob.id)
