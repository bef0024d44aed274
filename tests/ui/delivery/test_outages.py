"""A clock runs only while its player can see the turn and move."""

import asyncio
import shutil
from datetime import timedelta

import discord
import pytest

from danish.games.clock import LONGEST_OUTAGE
from danish.settings.setup import DAY
from danish.ui.delivery.table_message import KEEP_TRYING
from tests.club import open_club
from tests.sent import ANY, CALLBACK, CHANNEL_ROUTE, POST, TOKEN_EDIT, Watch, fail, mend, token_of

from .scene import begin, deadline_in, is_current, pass_turn

HOUR = 3600


def discord_now(club):
    return club.env.now().timestamp()


async def times_out_after(club, least, most, channel=None):
    before = club.live(channel).move_count
    await club.env.advance_time(least)
    assert club.live(channel).move_count == before
    await club.env.advance_time(most - least)
    assert club.live(channel).move_count > before


@pytest.mark.parametrize(("after", "least", "most"), [(0, 35, 75), (30, 10, 50)])
async def test_while_every_request_fails_the_position_waits_and_then_play_resumes(
    club, after, least, most
):
    """After 30 s the alert has gone, so that no request fails until the time is up."""
    await begin(club)
    await club.env.advance_time(after)
    fail(club, ANY, 0, 503, times=None)
    await club.env.advance_time(1200)
    assert club.live().move_count == 0 and club.finished() == []
    mend(club)
    await times_out_after(club, least, most)
    assert is_current(club)


async def test_a_turn_that_could_not_be_shown_gets_all_of_its_time(club):
    people = mover, _ = await begin(club)
    hand = club.hand(mover)
    fail(club, ANY, 0, 503, times=None)
    await mover.click(hand.handle, custom_id=hand.starting("move")[0])
    made = club.live().move_count
    await club.env.advance_time(10 * KEEP_TRYING + 1)
    mend(club)
    for _ in range(KEEP_TRYING):
        if not club.alerts():
            await club.env.advance_time(1)
    assert made == club.live().move_count > 0 and is_current(club)
    assert club.alerts()[0].text.startswith(club.mover(people).mention)
    assert deadline_in(club.table()) == pytest.approx(discord_now(club) + 59, abs=3)
    await times_out_after(club, 55, 62)


async def test_a_turn_whose_edits_hang_gets_all_of_its_time(club, monkeypatch):
    async def slowly(interaction, **fields):
        await asyncio.sleep(25)
        return await edit(interaction, **fields)

    ann, _ = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C 6C"], down=["KC", "KD"])
    edit = discord.Interaction.edit_original_response
    monkeypatch.setattr(discord.Interaction, "edit_original_response", slowly)
    await ann.slash(club.channel, "play", move="4")
    await times_out_after(club, 25 + 55, 25 + 65)


async def test_computers_and_stand_ins_wait_too(club):
    (ann,) = club.people(1)
    await club.lobby([ann], computers=2)
    await club.rig([ann], ["4C 9C", "5C 6C 7C", "JC QC KC"], down=["4D", "5D", "6D"])
    fail(club, ANY, 0, 503, times=None)
    await ann.slash(club.channel, "play", move="4")
    await club.env.advance_time(600)
    assert club.live().move_count == 1
    mend(club)
    await club.env.advance_time(2 * KEEP_TRYING)
    assert club.live().move_count > 1


async def test_a_result_is_shown_however_long_the_outage(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    fail(club, ANY, 0, 503, times=None)
    await ann.slash(club.channel, "play", move="4")
    await club.env.advance_time(1800)
    assert not club.table().starting("rematch")
    mend(club)
    await club.env.advance_time(KEEP_TRYING)
    assert "**ann** wins" in club.table().text


async def test_the_clock_stops_while_saves_fail_and_the_table_says_so(club):
    club.expected_errors = True
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C"], down=["KC", "KD"])
    await club.env.advance_time(10)
    with club.failing_saves():
        await club.say(ann, "play", move="4")
        await club.env.advance_time(595)
        assert "<t:" not in club.table().text
    await times_out_after(club, 50, 70)


async def test_a_restored_game_waits_until_its_table_is_redrawn(club):
    await begin(club)
    fail(club, CHANNEL_ROUTE, 0, 503, times=None)
    await club.restart()
    await club.env.advance_time(20 * KEEP_TRYING + 1)
    assert club.live().move_count == 0
    mend(club)
    await times_out_after(club, 60, 60 + KEEP_TRYING + 2)


@pytest.mark.parametrize("back", ["resumed", "connect"])
async def test_a_server_that_is_still_unavailable_when_its_shard_is_back(club, back):
    await begin(club)
    env = club.env
    env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    for event in ("disconnect", back):
        await club.gateway(event)
    await env.advance_time(600)
    assert club.live().move_count == 0


async def test_a_request_that_fails_while_the_gateway_is_down_does_not_stop_the_clock_for_good(
    club,
):
    mover, _ = await begin(club)
    await club.gateway("disconnect")
    with club.failing_requests():
        await mover.slash(club.channel, "hand")
    await club.gateway("resumed")
    await times_out_after(club, 55, 65)


async def test_a_thread_that_is_both_archived_and_locked(club):
    thread = await club.thread("side")
    people = await begin(club, channel=thread)
    for route in (TOKEN_EDIT, CHANNEL_ROUTE):
        fail(club, route, 50083, times=None)
    await club.env.advance_time(21)
    sent = Watch(club)
    await club.env.advance_time(HOUR)
    assert club.live(thread).move_count == 0 and not sent(ANY)
    mend(club)
    await club.say(people[0], "hand", thread)
    await times_out_after(club, 35, 45, thread)


async def test_a_game_that_cannot_be_reached_for_a_week_closes_with_no_result(club):
    await begin(club)
    fail(club, CHANNEL_ROUTE, 50001, 403, times=None)
    for _ in range(3):
        await club.restart()
        assert club.live()
        await club.env.advance_time(LONGEST_OUTAGE / 3 + 1)
    assert club.live() is None and club.finished() == []


async def test_daily_restarts_neither_refill_a_day_clock_nor_ping_again(club):
    thread = await club.thread("slow")
    await begin(club, channel=thread, clock=DAY)
    sent = Watch(club)
    await club.env.advance_time(23 * HOUR)
    await club.restart(down_for=HOUR)
    ping, reminder = filter(None, (request.json.get("content") for request in sent(POST)))
    assert "your turn" in ping and "a reminder" in reminder
    await times_out_after(club, HOUR - 60, HOUR + 60, thread)


async def test_a_crash_refills_a_twentieth_of_a_clock_at_most(club, tmp_path):
    thread = await club.thread("slow")
    await begin(club, channel=thread, clock=DAY)
    await club.env.advance_time(23 * HOUR)
    with club.database() as db:
        db.execute("VACUUM INTO ?", [str(tmp_path / "crash.db")])
    await club.restart(lambda: shutil.copyfile(tmp_path / "crash.db", club.config.database))
    await times_out_after(club, HOUR, HOUR + DAY / 20, thread)


async def test_a_forgotten_lobby_closes_across_restarts(club):
    await club.lobby(club.people(1))
    for _ in range(2):
        await club.env.advance_time(400)
        await club.restart()
    await club.env.advance_time(110)
    assert club.live() is None


@pytest.mark.parametrize("minutes", [-15, 15])
async def test_the_hosts_clock_may_be_wrong_or_jump(tmp_path, monkeypatch, minutes):
    async with open_club(tmp_path / "d.db", pace=0.001) as club:
        people = await begin(club)
        utcnow = discord.utils.utcnow
        with monkeypatch.context() as patch:
            patch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(minutes=minutes))
            mover, _ = await pass_turn(club, people)
            assert club.hand(mover).starting("move") and not club.alerts()
            assert deadline_in(club.table()) == pytest.approx(discord_now(club) + 60, abs=3)


async def test_a_server_that_limits_uploads_gets_a_text_table(club):
    people = await begin(club, pictures=True)
    fail(club, token_of(club, club.table()), 400001, 403)
    await club.move(people)
    assert is_current(club) and not club.table().pictures
    assert "permission" not in club.hand(people[0]).text
    fail(club, CALLBACK, 400001, 403)
    assert (await club.say(people[0], "hand")).starting("refresh")


async def test_no_access_to_a_private_thread_is_not_blamed_on_view_channel(club):
    parent = club.env.bot.get_channel(club.channel.id)
    await parent.create_thread(name="secret", type=discord.ChannelType.private_thread)
    await club.env.settle()
    (thread,) = club.channel.threads
    people = [club.person(name, administrator=True) for name in ("ann", "bob")]
    await club.begin(people, thread)
    fail(club, CHANNEL_ROUTE, 50001, 403, times=None)
    await club.env.advance_time(21)
    text = (await club.say(people[0], "hand", thread)).text
    assert "add me to this thread" in text and "View Channel" not in text


async def test_an_outage_at_the_start_delays_only_the_commands(club):
    sync, sent = ("PUT", "/applications/*/commands"), Watch(club)
    fail(club, sync, 0, 503)
    await club.restart()
    await club.lobby(club.people(1))
    await club.env.advance_time(200)
    assert club.live() and len(sent(sync)) == 2
