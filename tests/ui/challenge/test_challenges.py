"""/challenge, from the asking to the table."""

from unittest.mock import patch

import discord
import pytest

from danish.games import opening
from danish.settings.setup import DAY
from danish.storage import personal
from tests.sent import POST, Watch, fail, mend

NEW_THREAD = "POST", "/channels/*/threads"


def offer(club):
    return next((m for m in reversed(club.messages()) if "<@" in m.text), None)


def pinged(club, message):
    """SimCord takes every mention for a ping, so the request itself is read."""
    sent = [r.json for r in club.env.backend.http_requests if isinstance(r.json, dict)]
    bodies = [each.get("data", each) for each in sent]
    body = [each for each in bodies if each.get("content") == message.text][-1]
    return [int(user_id) for user_id in body["allowed_mentions"].get("users", [])]


async def accepted(club, ann, bob, **options):
    await club.say(ann, "challenge", opponent=bob, **options)
    await club.tap(bob, offer(club), "Accept")
    return club.channel.threads[-1]


async def test_accepting_deals_a_quick_slow_game_in_a_thread_and_the_channel_stays_free(club):
    ann, bob, cy, di = club.people(4)
    asked = await club.say(ann, "challenge", opponent=bob)
    assert not asked.private and asked.labels == ["Accept", "Decline", "Withdraw"]
    assert "a day a turn" in asked.text and "Quick" in asked.text
    assert pinged(club, asked) == [bob.id]
    await club.begin([cy, di])

    await club.tap(bob, asked, "Accept")
    (thread,) = club.channel.threads
    table = club.live(thread)
    assert thread.name == "Danish: ann v bob" and table.phase == "swap"
    assert table.setup.clock == DAY and table.setup.rules.quick
    assert f"The game is in <#{thread.id}>" in (told := club.messages()[0]).text and not told.ids
    (alert,) = club.alerts(thread)
    assert sorted(pinged(club, alert)) == sorted([ann.id, bob.id])
    assert {person.user_id for person in club.live().players} == {cy.id, di.id}


async def test_it_is_an_ordinary_rated_game_with_a_rematch_in_its_thread(club):
    people = club.people(2)
    thread = await accepted(club, *people, clock=60, quick=True)
    for person in people:
        await club.tap(person, await club.say(person, "hand", thread), "ready")
    await club.finish(people, thread, sensibly=True)
    (game,) = club.finished()
    assert game.origin.is_casual and await club.services.standings.rating_changes(game.id)
    for person in people:
        await club.tap(person, club.hand(person, thread), "rematch")
    assert club.live(thread).phase == "swap" and club.live(thread).setup.rules.quick


@pytest.mark.parametrize(
    ("options", "quick"),
    [
        ({"clock": 60}, False),
        ({"clock": 3 * DAY, "rules": "palace"}, True),
        ({"quick": False}, False),
    ],
)
async def test_only_a_slow_game_is_quick_unasked(club, options, quick):
    setup = club.live(await accepted(club, *club.people(2), **options)).setup
    assert (setup.clock, setup.rules.quick) == (options.get("clock", DAY), quick)


async def test_two_accepts_at_once_seat_one_person(club):
    ann, bob, cy = club.people(3)
    asked = await club.say(ann, "challenge")
    assert asked.labels == ["Accept", "Withdraw"] and not pinged(club, asked)
    backend, clicks = club.env.backend, []
    with patch.object(backend, "emit", lambda *event: clicks.append(event)):
        for person in (bob, cy):
            await person.click(asked.handle, custom_id=asked.ids[0])
    for event in clicks:
        backend.emit(*event)
    await club.env.settle()
    (thread,) = club.channel.threads
    (late,) = [each for each in (bob, cy) if not club.live(thread).holds(each.id)]
    assert "has accepted this one already" in club.private(late).text


async def test_each_button_is_for_its_own_person(club):
    ann, bob, cy = club.people(3)
    asked = await club.say(ann, "challenge", opponent=bob)
    assert "your own challenge" in (await club.tap(ann, asked, "Accept")).text
    for button in ("Accept", "Decline"):
        assert f"Only <@{bob.id}> can answer" in (await club.tap(cy, asked, button)).text
    assert f"Only <@{ann.id}> or a moderator" in (await club.tap(bob, asked, "Withdraw")).text
    await club.tap(bob, asked, "Decline")
    assert "declined" in offer(club).text and not offer(club).ids
    assert "no longer open" in (await club.tap_stale(bob, asked, asked.ids[0])).text

    await club.tap(ann, await club.say(ann, "challenge", opponent=cy), "Withdraw")
    assert len(club.messages()) == 1 and not club.channel.threads


@pytest.mark.parametrize(("clock", "wait"), [(DAY, DAY), (60, 900)])
async def test_an_unanswered_one_is_tidied_away_on_time_across_a_restart(club, clock, wait):
    ann, bob = club.people(2)
    await club.say(ann, "challenge", opponent=bob, clock=clock)
    await club.restart(down_for=300)
    await club.env.advance_time(wait - 330)
    assert offer(club)
    await club.env.advance_time(60)
    assert not offer(club)


async def test_someone_who_ignores_it_is_not_pinged_again_by_that_person_that_day(club):
    ann, bob, cy = club.people(3)
    await club.say(ann, "challenge", opponent=bob)
    await club.restart()
    assert "didn’t ping" in (await club.say(ann, "challenge", opponent=bob, clock=60)).text
    (again,) = club.messages()
    assert "60 s" in again.text and not pinged(club, again)
    assert pinged(club, await club.say(cy, "challenge", opponent=bob)) == [bob.id]
    await club.env.advance_time(DAY)
    asked = await club.say(ann, "challenge", opponent=bob)
    assert pinged(club, asked) == [bob.id]
    await club.tap(bob, asked, "Accept")
    assert pinged(club, await club.say(ann, "challenge", opponent=bob)) == [bob.id]


async def test_a_challenger_who_has_left_the_server_is_not_seated(club):
    ann, bob = club.people(2)
    asked = await club.say(ann, "challenge")
    club.guild.remove_member(ann)
    await club.tap(bob, asked, "Accept")
    assert f"<@{ann.id}> has left the server" in offer(club).text
    assert not offer(club).ids and not club.channel.threads


@pytest.mark.parametrize("erased", [0, 1])
async def test_erasing_either_person_takes_the_challenge_away(club, erased):
    ann, bob = people = club.people(2)
    asked = await club.say(ann, "challenge", opponent=bob)
    person = people[erased]
    assert len((await club.services.store.read(personal.export, person.id))["challenges"]) == 2
    with club.failing_requests():
        await club.as_bot(club.games.erase(person.id))
    assert "no longer open" in (await club.tap(bob, asked, "Accept")).text
    await club.tap_stale(person, await club.say(person, "privacy"), "erase")
    assert not offer(club)
    with club.database() as db:
        assert str(person.id) not in "".join(db.iterdump())


async def test_too_many_tables_is_said_of_whoever_has_them(club, monkeypatch):
    monkeypatch.setattr(opening, "MOST_TABLES_A_PERSON", 1)
    ann, bob, cy = club.people(3)
    asked = await club.say(ann, "challenge")
    await club.say(ann, "join")
    assert f"<@{ann.id}> is at 1 tables" in (await club.tap(bob, asked, "Accept")).text
    await club.say(ann, "leave")
    await club.say(cy, "join")
    assert "You are at 1 tables" in (await club.tap(cy, asked, "Accept")).text
    assert "You are at 1 tables" in (await club.say(cy, "challenge")).text
    await club.tap(bob, asked, "Accept")
    assert club.live(club.channel.threads[0])


@pytest.mark.parametrize(
    ("code", "status", "cause"),
    [(50013, 403, "Create Public Threads"), (160006, 400, "all the open threads")],
)
async def test_a_refused_thread_is_explained_and_can_be_tried_again(club, code, status, cause):
    ann, bob = club.people(2)
    fail(club, NEW_THREAD, code, status)
    await club.tap(bob, await club.say(ann, "challenge"), "Accept")
    assert cause in offer(club).text
    await club.tap(bob, offer(club), "Accept")
    assert club.live(club.channel.threads[0]) and cause not in offer(club).text


async def test_a_name_that_automod_refuses_is_left_off_the_thread(club):
    fail(club, NEW_THREAD, 200001)
    assert (await accepted(club, *club.people(2))).name == "Danish"


async def test_an_outage_and_a_restart_after_accept_still_deal_once(club):
    ann, bob = club.people(2)
    fail(club, NEW_THREAD, 0, 503, times=None)
    await club.tap(bob, await club.say(ann, "challenge"), "Accept")
    assert "making a thread" in offer(club).text and not offer(club).ids
    mend(club)
    fail(club, ("PATCH", f"/channels/{club.channel.id}/messages/*"), 0, 503, times=None)
    await club.restart()
    await club.env.advance_time(60)
    (thread,) = club.channel.threads
    dealt, posts = club.live(thread).id, Watch(club)
    await club.restart(lambda: mend(club))
    await club.env.advance_time(60)
    assert len(club.channel.threads) == 1 and club.live(thread).id == dealt
    assert f"<#{thread.id}>" in offer(club).text and not posts(POST)


async def test_a_missing_permission_is_named_before_anyone_is_pinged(club):
    ann, bob = club.people(2)
    granted = discord.Permissions.all()
    granted.update(administrator=False, create_public_threads=False)
    with club.rewriting(app_permissions=str(granted.value)):
        refusal = await club.say(ann, "challenge", opponent=bob)
    assert refusal.private and "I need Create Public Threads." in refusal.text
    assert "another person" in (await club.say(ann, "challenge", opponent=ann)).text
    assert not club.messages()


async def test_in_a_thread_it_is_played_in_place(club):
    ann, bob, cy = club.people(3)
    thread = await club.thread("corner")
    asked = await club.say(ann, "challenge", thread)
    await club.tap(bob, asked, "Accept")
    assert club.live(thread).setup.slow and len(club.channel.threads) == 1
    assert "Choose your cards" in club.hand(bob, thread).text
    assert pinged(club, club.alerts(thread)[-1]) == [ann.id]
    assert not club.messages(channel=thread)[0].ids
    assert "already a game on" in (await club.say(cy, "challenge", thread)).text


async def test_a_server_at_its_limit_of_games_gets_no_more_by_a_challenge(club, monkeypatch):
    monkeypatch.setattr(opening, "MOST_GAMES_A_SERVER", 1)
    ann, bob, cy = club.people(3)
    asked = await club.say(ann, "challenge")
    await club.say(cy, "join")
    await club.tap(bob, asked, "Accept")
    assert club.games.count() == 1 and "already has 1 games" in club.messages()[0].text
    await club.say(cy, "leave")
    await club.tap(bob, club.messages()[0], "Accept")
    assert club.live(club.channel.threads[0])


async def test_a_table_that_is_finishing_in_a_barred_channel_lets_no_new_game_begin(club):
    ann = club.person("ann", manage_events=True)
    await club.say(ann, "join")
    elsewhere = club.guild.create_text_channel("games")
    await club.services.settings.change(club.guild.id, channels=(elsewhere.id,))
    for command in ("challenge", "tournament"):
        refusal = await club.say(ann, command)
        assert refusal.private and f"<#{elsewhere.id}>" in refusal.text


async def test_a_challenge_that_was_never_shown_does_not_use_up_its_ping(club):
    ann, bob = club.people(2)
    with club.failing_requests():
        await ann.slash(club.channel, "challenge", opponent=bob)
    assert not club.messages()
    await club.say(ann, "challenge", opponent=bob)
    assert pinged(club, offer(club)) == [bob.id]
