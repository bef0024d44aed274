"""Those whom a rematch waits for are pinged once, and can say no. The queue waits with them."""

import pytest

from tests.sent import POST, Watch, fail

from .test_inviting import pings
from .test_next_game import names, played


def calls(club):
    return [alert for alert in club.alerts() if "rematch" in alert.text]


async def waiting_for(club, count, *, back=2):
    """A rematch to which the first `back` people have come."""
    people = club.people(back + count)
    result = await played(club, people)
    for person in people[:back]:
        await club.tap(person, result, "Rematch")
    return people


async def test_the_missing_are_pinged_once_twenty_seconds_after_the_first_rematch(club):
    ann, bob, cy, di = people = club.people(4)
    result = await played(club, people)
    await club.env.advance_time(60)
    sent = Watch(club)
    with club.env.held():
        await club.tap(ann, result, "Rematch")
        await club.env.advance_time(15)
        await club.tap(bob, result, "Rematch")
        await club.env.advance_time(4)
        assert not calls(club)
        await club.env.advance_time(2)
    assert pings(sent) == [cy.id, di.id]
    await club.restart()
    await club.env.advance_time(120)
    await club.tap(cy, calls(club)[0], "Rematch")
    (call,) = calls(club)
    assert call.text.startswith(f"<@{di.id}> up for") and len(sent(POST)) == 1
    answer = await club.tap(di, call, "Not this time")
    assert "sitting this one out" in answer.text and not calls(club)
    assert club.live().phase == "swap" and names(club) == ["ann", "bob", "cy"]


@pytest.mark.parametrize("how", ["button", "command", "beside a private game"])
async def test_leave_declines_and_the_rest_are_dealt(club, how):
    *_, cy = await waiting_for(club, 1)
    if how == "beside a private game":
        await club.say(cy, "solo")
    await (club.tap(cy, club.table(), "Leave") if how == "button" else club.say(cy, "leave"))
    assert club.live().phase == "swap" and names(club) == ["ann", "bob"]
    await club.env.advance_time(30)
    assert not calls(club)


async def test_someone_left_alone_is_not_dealt_in_and_a_decliner_may_still_come(club):
    _, bob = await waiting_for(club, 1, back=1)
    await club.say(bob, "leave")
    assert "Start now against a computer" in club.table().text
    (result,) = [message for message in club.messages() if message.starting("rematch")]
    await club.tap(bob, result, "Rematch")
    assert club.live().phase == "swap" and names(club) == ["ann", "bob"]


@pytest.mark.parametrize("pinged", [False, True])
@pytest.mark.parametrize("what", ["erased", "stop", "start"])
async def test_no_ping_outlives_the_wait(club, what, pinged):
    ann, _, cy = await waiting_for(club, 1)
    await club.env.advance_time(25 * pinged)
    assert len(calls(club)) == pinged
    await (club.as_bot(club.games.erase(cy.id)) if what == "erased" else club.say(ann, what))
    await club.env.advance_time(30)
    assert not calls(club)


async def test_a_ping_waits_out_a_restart_an_outage_and_a_failed_post(club):
    await waiting_for(club, 1)
    await club.restart()
    await club.gateway("disconnect")
    await club.env.advance_time(60)
    assert not calls(club)
    await club.gateway("resumed")
    fail(club, POST, 0, 503)
    for _ in range(3):
        await club.env.advance_time(20)
    assert len(calls(club)) == 1


async def test_where_the_bot_is_not_installed_a_token_pings_and_tidies_up(club):
    ann, bob = people = club.people(2)
    with club.as_guests(ann):
        await club.tap(ann, await played(club, people), "Rematch")
        await club.env.advance_time(25)
        await club.tap(bob, calls(club)[0], "Rematch")
    assert club.live().phase == "swap" and not calls(club)


async def test_opening_the_same_rematch_again_pings_nobody(club):
    ann, bob = people = club.people(2)
    result = await played(club, people)
    sent = Watch(club)
    for _ in range(2):
        await club.tap(ann, result, "Rematch")
        await club.env.advance_time(25)
        await club.say(ann, "leave")
    assert pings(sent) == [bob.id]


async def test_a_late_tap_on_not_this_time_threatens_no_loss(club):
    ann, _, cy = await waiting_for(club, 1)
    (leave,) = club.table().starting("leave")
    await club.say(ann, "start")
    assert "no seat" in (await club.tap_stale(cy, club.table(), leave)).text


async def test_with_someone_queued_the_lobby_is_the_rematch(club):
    ann, bob, cy, di = club.people(4)
    await played(club, [ann, bob, cy], queued=[di])
    text = club.table().text
    assert "Rematch" in text and text.count("⏳") == 3 and "computer" not in text
    assert [alert.text.split()[0] for alert in club.alerts()] == [f"<@{di.id}>"]
    await club.tap(ann, club.table(), "Join")
    assert "👑 **ann**" in club.table().text
    await club.env.advance_time(25)
    await club.tap(bob, calls(club)[0], "Not this time")
    await club.tap(cy, calls(club)[0], "Rematch")
    assert club.live().phase == "swap" and names(club) == ["ann", "cy", "di"]


async def test_the_queues_rematch_does_not_wait_for_a_leaver(club):
    *people, di = club.people(4)
    await club.rig(people, ["4C", "5C 6C", "9C 9D"])
    await club.say(di, "join")
    await club.say(people[2], "leave")
    await club.finish(people)
    assert {person.name for person in club.live().missing} == {"ann", "bob"}


async def test_someone_queued_reacts_until_it_fades_and_brings_none_to_the_next_game(club):
    *people, cy = club.people(3)
    await club.rig(people, ["4C", "5C"])
    await club.tap(cy, await club.say(cy, "join"), "queue_react")
    assert "**cy** 💬😂" in club.table().text
    await club.env.advance_time(21)
    assert "💬" not in club.table().text
    waiting = await club.tap(cy, club.table(), "My hand")
    await club.tap(cy, waiting, waiting.starting("queue_react")[2])
    assert "**cy** 💬🔥" in club.table().text
    assert "every few seconds" in (await club.tap(cy, waiting, "queue_react")).text
    await club.move(people)
    assert not any(message.starting("queue_react") for message in club.messages(cy))
    assert not any(player.reaction for player in club.live().players)
