"""What the ordinary commands and old buttons mean in a tournament's channel and threads."""

from tests.ui.lobby.test_next_game import played
from tests.ui.solo.helpers import LONGER, cards_in, rigged


async def test_an_entrants_commands_mean_the_tournament_and_not_a_solo_game(night, club):
    await night.open(4, rules="pub")
    player, onlooker = night.people[0], club.person("onlooker")
    for person in (player, onlooker):
        await rigged(club, person, LONGER, rules="classic")
    await club.say(night.org, "start")
    assert f"Your table is <#{night.threads[0].id}>" in (await club.say(player, "hand")).text
    assert "Pub rules" in (await club.say(player, "rules")).text
    assert "QH" in cards_in(await club.say(onlooker, "hand"))


async def test_old_buttons_open_no_lobby_during_sign_up(night, club):
    people = club.people(2)
    await club.lobby(people)
    (join,) = club.table().starting("join")
    result = await played(club, people)
    await night.open(1)
    for old in (*result.starting("rematch"), join):
        assert "A tournament is using" in (await club.tap_stale(people[0], result, old)).text
    assert club.live() is None
    await club.say(people[0], "join")
    assert len(night.now.playing) == 2


async def test_the_organisers_stop_in_a_thread_asks_what_is_meant(night, club):
    await night.open(3)
    night.people.append(night.org)
    await club.say(night.org, "join")
    await club.say(night.org, "start")
    (thread,) = night.threads
    question = await club.say(night.org, "stop", thread)
    assert question.private and club.live(thread) and not club.live(thread).stop_votes
    assert question.labels == [
        "This game, if all agree",
        "This game now, as moderator",
        "The whole tournament",
        "Carry on",
    ]
    sure = await club.tap(night.org, question, "The whole tournament")
    assert night.now
    await club.tap(night.org, sure, "Call it off")
    assert night.now is None and club.live(thread) is None
