"""The post after a day's deal, and how any post stays single."""

import json
from unittest.mock import patch

import discord
import pytest

from danish.storage import StorageError, announcements, personal
from tests.sent import POST, Watch, fail, mend
from tests.ui.daily.test_daily import finish

from .helpers import name_channel, newsroom, pass_to, podium, posts, scored, server_page

MIDNIGHT = "2026-01-02T00:00:01Z"
HOUR = 3600


async def test_the_best_three_are_posted_at_midnight_and_the_button_deals_todays(club):
    _, news = await newsroom(club)
    ann, bob, cy, di = club.people(4)
    assert f"posted in <#{news.id}>" in (await finish(club, di)).text
    for person, margin in [(bob, 30), (ann, 40), (cy, 20)]:
        scored(club, person, margin)
    await pass_to(club, "2026-01-01T23:59:59Z")
    assert posts(club, news) == []

    sent = Watch(club)
    await pass_to(club, MIDNIGHT)
    (post,) = club.messages(channel=news)
    assert podium(post.text) == ["🥇 **ann**", "🥈 **bob**", "🥉 **cy**"]
    assert "2026-01-01" in post.text and "4 players" in post.text
    assert [request.json["allowed_mentions"] for request in sent(POST)] == [{"parse": []}]
    deal = await club.tap(di, post, "Play today’s deal")
    assert deal.private and deal.starting("ready")
    await pass_to(club, "2026-01-03T00:10Z")
    assert len(posts(club, news)) == 1  # Nobody finished the second day's.


async def test_staying_off_keeps_the_places_and_erasing_takes_the_score_away(club):
    _, news = await newsroom(club)
    ann, bob, cy, di, ed = club.people(5)
    for person, margin in [(ann, 9), (bob, 8), (cy, 7)]:
        scored(club, person, margin)
    scored(club, di, 0, "gave_up")
    for person in (ann, bob, ed):
        page = await club.tap(person, await club.say(person, "privacy"), "Keep me off daily posts")
    await club.tap(ed, page, "Name me in daily posts")
    await club.tap(bob, await club.tap(bob, club.private(bob), "Erase me"), "erase")
    with club.database() as db:
        kept = [json.dumps(personal.export(db, each.id)) for each in (ann, bob, ed)]
    assert ["unnamed_in_posts" in each for each in kept] == [True, False, False]

    await pass_to(club, MIDNIGHT)
    (post,) = posts(club, news)
    assert podium(post) == ["🥇 *Someone who stays unnamed*", "🥈 **cy**"]
    assert "+9" not in post and "3 players" in post


async def test_nothing_is_posted_once_the_channel_is_cleared(club):
    boss, _ = await newsroom(club)
    scored(club, boss, 3)
    await name_channel(club, boss, None)
    sent = Watch(club)
    await pass_to(club, MIDNIGHT)
    assert sent(POST) == []


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_post_cut_short_is_single_after_a_long_downtime(club, arrived):
    boss, news = await newsroom(club)
    scored(club, boss, 3)
    if not arrived:
        fail(club, POST, 0, 503, times=None)
    with patch.object(announcements, "posted", side_effect=StorageError("full")):
        await pass_to(club, MIDNIGHT)
    assert len(posts(club, news)) == arrived
    mend(club)
    await club.restart(down_for=50 * HOUR)
    await club.env.advance_time(HOUR)
    assert [podium(post) for post in posts(club, news)] == [["🥇 **boss**"]]


async def test_a_missing_permission_is_named_and_the_post_waits_for_it(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    boss, news = await newsroom(club, overwrites=denied)
    assert "give me Send Messages." in club.private(boss).text
    scored(club, boss, 3)
    await pass_to(club, MIDNIGHT)
    assert "give me Send Messages." in (await server_page(club, boss)).text
    assert "⚠️" not in (await name_channel(club, boss, club.channel)).text
    assert (len(posts(club, news)), len(posts(club, club.channel))) == (0, 1)


async def test_a_refused_post_and_a_deleted_channel_are_explained(club):
    boss, news = await newsroom(club)
    scored(club, boss, 3)
    fail(club, POST, 200000)
    await pass_to(club, MIDNIGHT)
    assert "refused my last post" in (await server_page(club, boss)).text
    await club.env.advance_time(HOUR)
    assert len(posts(club, news)) == 1
    assert "⚠️" not in (await server_page(club, boss)).text

    await club.as_bot(club.env.bot.get_channel(news.id).delete())
    assert "has been deleted" in (await server_page(club, boss)).text
