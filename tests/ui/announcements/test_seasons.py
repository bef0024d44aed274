"""A season's podium, seasons that turn by themselves, and the line of activity."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from danish.settings.calendar import next_turn
from danish.storage import servers
from tests.sent import POST, fail

from .helpers import end_season, newsroom, pass_to, podium, posts, rated, scored, server_page


def season(club):
    with club.database() as db:
        return servers.season(db, club.guild.id)


async def set_zone(club, boss, name):
    page = await server_page(club, boss)
    form = await boss.click(page.handle, custom_id="ask_zone")
    (row,) = form.modal["components"]
    await boss.submit_modal(form, {row["component"]["custom_id"]: name})
    return club.private(boss)


@pytest.mark.parametrize(
    ("start", "months", "turn"),
    [
        ("2026-01-31T22:59Z", 1, "2026-01-31T23:00Z"),
        ("2026-01-31T23:00Z", 1, "2026-02-28T23:00Z"),
        ("2026-01-01T12:00Z", 3, "2026-03-31T22:00Z"),
        ("2026-12-05T12:00Z", 3, "2026-12-31T23:00Z"),
    ],
)
def test_a_season_turns_at_the_local_midnight(start, months, turn):
    start, turn = (datetime.fromisoformat(each).timestamp() for each in (start, turn))
    assert next_turn(start, months, ZoneInfo("Europe/Rome")) == turn


async def test_an_erasure_and_a_void_before_the_post_are_counted_in_it(club):
    boss, news = await newsroom(club)
    ann, bob, cy, di = club.people(4)
    await rated(club, ann, bob, cy, di)
    cheats = [await rated(club, di, cy, bob) for _ in range(2)]
    fail(club, POST, 0, 503)
    with club.env.held():
        assert "post_season" not in str((await end_season(club, boss)).ids)
        await club.as_bot(club.games.erase(ann.id))
        for game in cheats:
            await club.as_bot(club.services.standings.set_voided(club.guild.id, game.id, True))
        assert posts(club, news) == []
    await club.env.advance_time(60)
    (post,) = club.messages(channel=news)
    assert podium(post.text) == ["🥇 **bob**", "🥈 **cy**", "🥉 **di**", "💩 **di**"]
    assert "Season 1" in (await club.tap(cy, post, "Final standings")).text


async def test_with_no_channel_the_podium_is_offered_and_posted_once(club):
    boss, (ann, bob) = club.person("boss", manage_guild=True), club.people(2)
    assert not (await end_season(club, boss)).starting("post_season")  # Nobody played.
    await rated(club, ann, bob)
    page = await end_season(club, boss)
    assert posts(club, club.channel) == []
    await club.tap(boss, page, "Post season 2’s podium here")
    assert "posted already" in (await club.tap(boss, page, "post_season")).text
    (post,) = club.messages()
    assert podium(post.text) == ["🥇 **ann**", "🥈 **bob**", "💩 **bob**"]
    assert "Manage Server" in (await club.tap_stale(ann, post, "post_season:2")).text
    assert "no podium" in (await club.tap_stale(boss, post, "post_season:3")).text
    assert not (await club.tap_stale(boss, page, "season:2")).starting("post_season")


async def test_downtime_across_turns_and_a_change_of_zone_each_turn_one_season(club):
    boss, news = await newsroom(club)
    await rated(club, *club.people(2))
    page = await club.choose(boss, await server_page(club, boss), "month")
    assert "<t:1769904000:R>, at midnight (UTC)" in page.text
    await club.restart(down_for=89 * 86_400)
    assert (season(club), len(posts(club, news))) == (2, 1)

    assert "(Asia\\/Tokyo)" in (await set_zone(club, boss, "Asia/Tokyo")).text
    await pass_to(club, "2026-03-31T14:59Z")
    assert season(club) == 2
    await pass_to(club, "2026-03-31T15:01Z")
    assert season(club) == 3
    await set_zone(club, boss, "America/New_York")  # April has yet to begin there.
    await pass_to(club, "2026-04-01T06:00Z")
    assert (season(club), len(posts(club, news))) == (3, 1)  # Nobody played in the second.

    await club.choose(boss, await server_page(club, boss), "by_hand")
    await club.restart(down_for=40 * 86_400)
    assert season(club) == 3


async def test_the_activity_is_that_of_the_last_30_days(club):
    boss, (ann, bob, cy, di) = club.person("boss", manage_guild=True), club.people(4)
    await rated(club, ann, boss)
    scored(club, ann, 1)
    await club.restart(down_for=31 * 86_400)
    await rated(club, bob, cy)
    await rated(club, cy, bob)
    voided = await rated(club, ann, bob)
    await club.as_bot(club.services.standings.set_voided(club.guild.id, voided.id, True))
    for person in (bob, di):
        scored(club, person, 1)
    page = await server_page(club, boss)
    assert "Last 30 days: 2 games · 3 players · 2 daily deals" in page.text.replace("\u00a0", " ")
