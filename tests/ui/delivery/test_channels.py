"""Missing permissions, things deleted, and threads."""

from unittest.mock import patch

import pytest

from danish.ui.core.invite import invite_link
from tests.sent import ANY, CHANNEL_ROUTE, POST, TOKEN_EDIT, Watch, fail, mend, token_of
from tests.storage.results import saved_tables

from .scene import begin, chat, deny, is_current

LONG_ENOUGH_TO_LAPSE = 3600


async def set_locked(club, thread, locked):
    await club.env.bot.get_channel(thread.id).edit(locked=locked)
    await club.env.settle()


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("send_messages", "Send Messages"),
        ("view_channel", "View Channel"),
        ("attach_files", "Attach Files"),
    ],
)
async def test_a_permission_missing_from_the_start_is_named_and_the_game_is_played(
    club, permission, name
):
    await deny(club, permission)
    sent = Watch(club)
    people = mover, _ = await begin(club, pictures=True)
    assert name in club.hand(mover).text
    before = club.table()
    await club.move(people)
    assert club.table().text != before.text and not sent(CHANNEL_ROUTE)
    assert club.table().pictures, "a token needs no permission for one"


async def test_a_server_with_the_commands_and_no_bot_is_offered_the_invite_link(club):
    bot, sent = club.env.bot, Watch(club)
    with (
        patch.object(bot, "get_guild", return_value=None),
        club.rewriting(
            app_permissions="0", authorizing_integration_owners={"0": str(club.guild.id)}
        ),
    ):
        people = mover, _ = await begin(club, pictures=True)
        hand = club.hand(mover).text
        assert invite_link(bot) in hand and "I lack" not in hand
        await club.move(people)
        boss = club.person("boss", manage_events=True)
        refusal = (await club.say(boss, "tournament")).text
        assert invite_link(bot) in refusal and "permission " not in refusal
        await club.env.advance_time(16 * 60)
        assert not sent(CHANNEL_ROUTE)
    assert invite_link(bot) not in (await club.say(mover, "hand")).text, "it has been added"


async def test_where_only_a_person_has_the_app_no_hand_asks_for_the_bot(club):
    with club.as_guests(club.person("installer")):
        mover, _ = await begin(club)
        assert "⚠️" not in club.hand(mover).text


async def test_a_thread_needs_its_own_permission_and_not_the_channels(club):
    thread = await club.thread("side")
    await deny(club, "send_messages_in_threads")
    mover, _ = await begin(club, channel=thread)
    assert "Send Messages in Threads" in club.hand(mover, thread).text


async def test_a_permission_lost_in_mid_game_stops_channel_writes_until_it_is_back(club):
    people = mover, _ = await begin(club, clock=300)
    await deny(club, "send_messages")
    sent = Watch(club)
    await club.env.advance_time(21)
    assert len(sent(CHANNEL_ROUTE)) == 1
    assert len(club.alerts()) == 1, "a token still serves"
    await chat(club, mover, 8)
    await club.move(people)
    assert "Send Messages" in club.hand(mover).text
    assert len(sent(CHANNEL_ROUTE)) == 1 and is_current(club)

    await deny(club)
    assert "Send Messages" not in (await club.say(mover, "hand")).text
    await club.env.advance_time(16 * 60)
    assert len(sent(POST)) > 1


@pytest.mark.parametrize(("code", "name"), [(50001, "View Channel"), (50013, "Send Messages")])
async def test_a_refusal_with_no_token_left_is_not_repeated_and_is_named_at_the_next_click(
    club, code, name
):
    people = await begin(club)
    fail(club, CHANNEL_ROUTE, code, 403, times=None)
    await club.restart()
    sent = Watch(club)
    await club.env.advance_time(61)
    assert club.live().move_count == 0 and not sent(ANY), "nobody could see the turn"
    await club.say(people[0], "hand")
    assert name in club.hand(people[0]).text
    assert is_current(club)


async def assert_closed_for_good(club, channel):
    sent = Watch(club)
    assert club.live(channel) is None
    await club.env.advance_time(LONG_ENOUGH_TO_LAPSE)
    await club.restart()
    assert not sent(CHANNEL_ROUTE) and not sent(TOKEN_EDIT)
    assert await saved_tables(club.services.store) == [] and club.finished() == []


@pytest.mark.parametrize("what", ["channel", "thread", "parent", "server"])
async def test_a_game_closes_with_its_place_and_nothing_more_is_sent(club, what):
    channel = await club.thread("side") if what in ("thread", "parent") else club.channel
    await begin(club, channel=channel)
    await club.say(club.person("next"), "join", channel)
    await club.env.advance_time(21)
    sent = Watch(club)
    if what == "server":
        club.env.backend.remove_guild(club.guild.id)
    else:
        club.env.backend.delete_channel(club.channel.id if what == "parent" else channel.id)
    await club.env.settle()
    assert not sent(ANY)
    await assert_closed_for_good(club, channel)


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_game_closes_when_a_write_finds_its_place_gone(club, code):
    people = await begin(club)
    fail(club, token_of(club, club.table()), code, 404, times=None)
    await club.move(people)
    await assert_closed_for_good(club, club.channel)


async def test_a_channel_its_thread_and_a_forum_post_hold_separate_games(club):
    forum = club.guild.create_forum_channel("forum")
    await club.env.settle()
    await club.env.bot.get_channel(forum.id).create_thread(name="post", content="Anyone?")
    places = [club.channel, await club.thread("side"), *forum.threads]
    people = club.people(2)
    for place in places:
        await club.begin(people, place)
    assert len({club.live(place).id for place in places}) == 3
    for moved, place in enumerate(places, 1):
        await club.move(people, place)
        assert [club.live(each).move_count > 0 for each in places] == [n < moved for n in range(3)]
        assert "lack" not in club.hand(people[0], place).text


async def test_a_locked_thread_pauses_its_game_even_for_a_moderators_click(club):
    thread = await club.thread("side")
    people = await begin(club, channel=thread)
    await set_locked(club, thread, True)
    await club.say(club.person("mod", manage_threads=True), "rules", thread)
    await club.env.advance_time(300)
    assert club.live(thread).move_count == 0 and "locked" in club.table(thread).text
    assert not club.alerts(thread)
    await set_locked(club, thread, False)
    assert is_current(club, thread)
    await club.move(people, thread)


async def test_a_lock_learnt_from_a_write_pauses_the_game_until_the_next_click(club):
    thread = await club.thread("side")
    people = await begin(club, channel=thread)
    for route in (TOKEN_EDIT, CHANNEL_ROUTE):
        fail(club, route, 160005, 403, times=None)
    sent = Watch(club)
    await club.env.advance_time(300)
    assert club.live(thread).move_count == 0
    assert len(sent(ANY)) <= 4
    mend(club)
    await club.say(people[0], "hand", thread)
    assert is_current(club, thread)
    await club.env.advance_time(61)
    assert club.live(thread).move_count > 0


async def test_a_thread_that_archives_is_reopened_by_a_new_table_and_plays_on(club):
    thread = await club.thread("side")
    people = await begin(club, channel=thread)
    first = club.table(thread)
    await club.env.advance_time(50)
    await club.env.bot.get_channel(thread.id).edit(archived=True)
    # SimCord lets an archived thread be edited.
    fail(club, TOKEN_EDIT, 50083, times=None)
    await club.env.advance_time(11)
    assert club.table(thread).id != first.id and is_current(club, thread)
    mend(club)
    await club.tap(club.mover(people, thread), club.table(thread), "hand")
    await club.move(people, thread)
