"""The table: one message, kept current by whichever route is open."""

import logging
import time

import pytest

from danish.settings.setup import DAY
from danish.storage import StorageError
from danish.ui import game_screens as screens
from danish.ui.delivery.table_message import PLAINER_FOR
from tests.sent import (
    ANY,
    CALLBACK,
    CHANNEL_ROUTE,
    EDIT,
    POST,
    TOKEN_EDIT,
    Watch,
    fail,
    mend,
    token_of,
)

from .scene import begin, chat, is_current, pass_turn, tables


async def test_the_table_is_edited_by_token_then_by_channel_and_reposted_before_an_hour(club):
    thread = await club.thread("slow")
    people = await begin(club, channel=thread, clock=DAY)
    first, sent = club.table(thread), Watch(club)
    await pass_turn(club, people, thread)
    assert is_current(club, thread) and not sent(CHANNEL_ROUTE)

    for wait, same_message in ((16 * 60, True), (40 * 60, False)):
        await club.env.advance_time(wait)
        sent = Watch(club)
        await club.tap(club.mover(people, thread), club.alerts(thread)[0], "hand")
        await club.move(people, thread)
        (table,) = tables(club, thread)
        assert (table.id == first.id) == bool(sent(EDIT)) == same_message
        assert is_current(club, thread) and not sent(token_of(club, first))


async def test_eight_chat_messages_bring_the_table_down_with_the_next_move(club):
    people = await begin(club)
    first = club.table()
    await chat(club, people[0], 7)
    await club.move(people)
    await chat(club, people[0], 1)
    assert [table.id for table in tables(club)] == [first.id]
    await club.move(people)
    (table,) = tables(club)
    assert table.id != first.id and is_current(club)


async def test_a_table_brought_down_is_the_one_that_a_restart_edits(club):
    people = await begin(club)
    brought = await club.say(people[1], "table")
    await club.restart()
    await club.move(people)
    assert [table.id for table in tables(club)] == [brought.id] and is_current(club)


async def test_a_deleted_table_is_posted_again_at_once(club):
    await begin(club)
    first = club.table()
    await club.person("mod", manage_messages=True).delete(first.handle)
    (table,) = tables(club)
    assert table.id != first.id and is_current(club)


async def test_a_table_deleted_unheard_is_posted_again_with_the_next_move(club):
    people = await begin(club)
    del club.env.backend.messages[club.channel.id][club.table().id]
    await club.move(people)
    assert len(tables(club)) == 1 and is_current(club)


@pytest.mark.parametrize(("code", "status"), [(30046, 429), (50083, 400)])
async def test_a_table_that_takes_no_more_edits_is_replaced_before_it_is_deleted(
    club, code, status
):
    people = await begin(club)
    first, sent = club.table(), Watch(club)
    fail(club, token_of(club, first), code, status, times=None)
    await club.move(people)
    (table,) = tables(club)
    assert table.id != first.id and is_current(club)
    # Only the new message reopens an archived thread, and lets the old one be deleted.
    assert [r.method for r in sent(ANY) if r in sent(POST) or r.method == "DELETE"] == [
        "POST",
        "DELETE",
    ]


@pytest.mark.parametrize(("code", "status"), [(10015, 404), (50027, 401)])
async def test_a_dead_token_is_tried_once_and_the_channel_takes_over(club, code, status):
    people = await begin(club)
    dead, sent = token_of(club, club.table()), Watch(club)
    fail(club, dead, code, status, times=None)
    for _ in range(3):
        await club.move(people)
        assert is_current(club)
    assert len(sent(dead)) == 1 and len(sent(EDIT)) == 3


async def test_an_outage_is_retried_a_few_times_and_again_with_the_next_move(club):
    people = await begin(club)
    route, sent = token_of(club, club.table()), Watch(club)
    fail(club, route, 0, 503, times=None)
    await club.move(people)
    assert 1 < len(sent(route)) < 20
    mend(club)
    await club.move(people)
    assert is_current(club)


@pytest.mark.parametrize(("code", "status"), [(40005, 413), (50035, 400), (50013, 403), (0, 503)])
async def test_a_failed_upload_leaves_a_text_table_and_the_picture_comes_back(club, code, status):
    people = await begin(club, clock=300, pictures=True)
    assert club.table().pictures
    fail(club, token_of(club, club.table()), code, status)
    await club.move(people)
    assert not club.table().pictures and is_current(club)
    await club.env.advance_time(PLAINER_FOR + 1)
    await club.move(people)
    assert club.table().pictures


async def test_a_picture_that_cannot_be_drawn_is_logged_and_leaves_a_text_table(
    club, monkeypatch, caplog
):
    club.expected_errors = True
    monkeypatch.setattr(screens, "draw_table", lambda *_: 1 / 0)
    await begin(club, pictures=True)
    assert not club.table().pictures and is_current(club)
    assert "the picture failed" in caplog.text


async def test_a_click_is_answered_while_the_picture_is_still_being_drawn(club, monkeypatch):
    people = await begin(club, pictures=True)
    draw, sent, answered_first = screens.draw_table, Watch(club), []

    def slow(*args):
        for _ in range(300):
            if not sent(CALLBACK):
                time.sleep(0.01)
        answered_first.append(bool(sent(CALLBACK)))
        return draw(*args)

    monkeypatch.setattr(screens, "draw_table", slow)
    await club.move(people)
    assert answered_first == [True]


async def test_a_rejected_table_loses_its_emojis_then_its_names_and_is_never_resent(club, caplog):
    club.expected_errors = True
    people = await begin(club)
    route, sent = token_of(club, club.table()), Watch(club)
    fail(club, route, 200000, times=None)
    await club.move(people)
    full, plain, nameless = (str(request.json) for request in sent(route))
    assert "<:card" in full and "<:card" not in plain
    assert "**ann**" in plain and "**ann**" not in nameless
    assert [r.levelno for r in caplog.records if "plainest" in r.message] == [logging.ERROR]


async def test_a_lobby_that_automod_blocks_for_a_name_opens_without_names(club):
    (ann,) = club.people(1)
    fail(club, ("POST", "/interactions/*"), 200000)
    await club.say(ann, "join")
    assert club.table().starting("join") and "ann" not in club.table().text
    assert club.hand(ann)


async def test_the_result_is_shown_although_its_ratings_could_not_be_read_at_first(
    club, monkeypatch
):
    people = club.people(2)
    await club.rig(people, ["5H", "6H 7H"])
    store = club.services.standings

    async def unreadable(game_id):
        monkeypatch.undo()
        raise StorageError("locked")

    monkeypatch.setattr(store, "rating_changes", unreadable)
    await club.move(people)
    assert club.table().starting("rematch")


async def test_no_edit_or_repost_can_ping_anyone(club):
    sent = Watch(club)
    people = await begin(club)
    await club.restart()
    await club.move(people)
    assert sent(EDIT) and sent(TOKEN_EDIT)
    assert all(r.json["allowed_mentions"] == {"parse": []} for r in sent(("PATCH", "*")))


async def test_a_short_reconnection_costs_no_request(club):
    await begin(club)
    sent = Watch(club)
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.advance_time(1.5)
    club.env.bot.dispatch("shard_resumed", 0)
    await club.env.settle()
    assert not sent(ANY)
