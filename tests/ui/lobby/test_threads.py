"""Lobbies in threads: another table for the queue, and a lobby that picks a slow clock."""

import asyncio
from unittest.mock import patch

import discord

from danish.settings.setup import DAY
from tests.sent import POST, fail, mend
from tests.ui.challenge.test_challenges import NEW_THREAD, pinged


def ids(players):
    return [player.user_id for player in players]


def signposts(club):
    return [message for message in club.messages() if "<#" in message.text]


async def queue_up(club, how_many):
    ann, bob, *waiting = club.people(2 + how_many)
    await club.lobby([ann, bob])
    await club.say(ann, "start")
    return waiting, [await club.say(person, "join") for person in waiting]


async def pick_clock(club, person, clock, channel=None):
    panel = await club.tap(person, await club.tap(person, club.table(channel), "Rules"), "Table")
    (menu,) = [each for each in panel.ids if each.endswith(":clock")]
    await person.select(panel.handle, [str(clock)], custom_id=menu)


async def test_another_table_asks_the_queue_once_and_its_thread_is_used_again(club):
    (cy, di, eve), (offer, *_) = await queue_up(club, 3)
    await club.tap(cy, offer, "Open another table")
    (thread,) = club.channel.threads
    (asking,) = signposts(club)
    assert f"You have a seat in <#{thread.id}>" in club.private(cy).text
    assert pinged(club, asking) == ids(club.live().queue) == [di.id, eve.id]

    await club.restart()
    await club.tap(di, asking, "Join the other table")
    assert ids(club.live(thread).players) == [cy.id, di.id] and ids(club.live().queue) == [eve.id]
    assert "**di**" in club.table(thread).text

    await club.say(cy, "stop", thread)
    assert "begun or closed" in (await club.tap(eve, asking, "Join the other table")).text
    await club.tap(cy, await club.say(cy, "join"), "Open another table")
    assert len(club.channel.threads) == 1 and not pinged(club, signposts(club)[-1])
    await club.say(eve, "join", thread)
    assert ids(club.live(thread).players) == [cy.id, eve.id] and not club.live().queue

    await club.say(cy, "start", thread)
    assert not (await club.say(di, "join", thread)).starting("second_table")


async def test_a_failure_loses_nothing_and_two_taps_at_once_get_one_table(club):
    people, offers = await queue_up(club, 2)
    for code, status, cause in ((160006, 400, "all the open threads"), (0, 503, "didn’t answer")):
        fail(club, NEW_THREAD, code, status, times=None)
        assert cause in (await club.tap(people[0], offers[0], "second_table")).text
        mend(club)
    assert len(club.live().queue) == 2

    backend, clicks = club.env.backend, []
    with patch.object(backend, "emit", lambda *event: clicks.append(event)):
        for person, offer in zip(people, offers, strict=True):
            await person.click(offer.handle, custom_id="second_table")
    for event in clicks:
        backend.emit(*event)
    await club.env.settle()
    (thread,) = club.channel.threads
    assert {*ids(club.live(thread).players)} == {each.id for each in people}
    assert not club.live().queue


async def test_a_slow_lobby_moves_whole_and_says_where_even_after_an_outage_and_a_restart(club):
    ann, bob, cy = club.people(3)
    await club.lobby([ann, bob], computers=1)
    before = club.live()
    fail(club, NEW_THREAD, 160006)
    await pick_clock(club, ann, DAY)
    assert "all the open threads" in club.private(ann).text and club.live() == before
    club.expected_errors = True
    with club.failing_saves():
        await pick_clock(club, ann, DAY)
    assert club.live() == before and len(club.games.tables()) == 1

    fail(club, (POST[0], f"/channels/{club.channel.id}/messages"), 0, 503, times=None)
    await pick_clock(club, ann, DAY)
    (thread,) = club.channel.threads
    await club.restart(lambda: mend(club))
    moved, (told,) = club.live(thread), signposts(club)
    assert not club.table()
    assert moved.players == before.players and not club.live()
    assert moved.setup.clock == DAY and moved.setup.rules == before.setup.rules.with_quick(True)
    assert f"moved to <#{thread.id}>" in told.text and pinged(club, told) == [ann.id, bob.id]

    await club.tap(cy, club.table(thread), "Join")
    await club.tap(ann, club.table(thread), "Start")
    assert len(club.live(thread).people) == 3 and club.live(thread).phase == "swap"
    await club.say(cy, "join")
    assert club.live().setup == before.setup


async def test_a_slow_default_is_for_threads_and_hand_lists_what_waits_first(club):
    ann, bob = club.people(2)
    await club.as_bot(club.services.settings.change(club.guild.id, clock=DAY))
    idle, urgent = await club.thread("idle"), await club.thread("urgent")
    await club.lobby([ann], idle)
    await club.lobby([ann, bob], urgent)
    await club.say(ann, "start", urgent)
    assert club.live(urgent).setup.slow and club.live(urgent).setup.rules.quick
    await club.say(bob, "join")
    assert club.live().setup.clock == 300 and not club.live().setup.rules.quick

    far = club.env.create_guild()
    await club.say(far.add_member(ann.user), "join", far.create_text_channel("far"))
    await club.say(ann, "solo", club.guild.create_text_channel("alone"))
    listed = await club.say(ann, "hand")
    deadline = int(club.games.latest(club.live(urgent).id).deadline)
    assert listed.text.splitlines()[1:6] == [
        f"<#{urgent.id}>",
        f"🃏 **Pick cards** · ⏱️ <t:{deadline}:R>",
        f"<#{idle.id}>",
        "-# Not dealt yet",
        "-# You have a table outside this server. /hand in a DM with me lists it.",
    ]
    await club.tap(ann, listed, "hand")
    assert (await club.say(ann, "hand")).starting("ready")
    assert any(f"<#{urgent.id}>" in each.text for each in club.messages(ann)[-2:])


async def test_in_a_dm_a_slow_clock_applies_in_place(club):
    ann = club.person("ann").user
    await ann.slash("join")
    (before,) = club.games.tables()
    panel = await club.tap(ann, await club.tap(ann, club.table(before.place), "Rules"), "Table")
    await club.choose(ann, panel, str(DAY))
    assert club.games.table(before.id).setup.slow


async def test_what_happens_while_a_thread_is_being_made_stands(club, held):
    ann, bob, cy = people = club.people(3)
    await club.lobby(people)
    create = discord.TextChannel.create_thread

    async def slowly(*args, **kwargs):
        await asyncio.sleep(120)
        return await create(*args, **kwargs)

    with patch.object(discord.TextChannel, "create_thread", slowly):
        await pick_clock(club, ann, DAY)
        assert "can take a few minutes" in club.private(ann).text
        await club.say(bob, "leave")
        await club.as_bot(club.games.erase(cy.id))
        await club.env.advance_time(121)
        assert ids(club.live(club.channel.threads[0]).players) == [ann.id]

        await club.lobby([bob])
        await pick_clock(club, bob, DAY)
        await club.say(bob, "start")
        await club.env.advance_time(121)
    assert "stays here on its old clock" in club.private(bob).text and not club.live().setup.slow
