"""Restarts, outages, and a Discord or a database that refuses."""

import json
from datetime import timedelta

import pytest
from discord.utils import time_snowflake

from danish.tournaments import steps
from danish.ui.core.load import Load


def rewrite(club, change):
    """Gives a function that edits the saved tournament, as a kill could have left it."""

    def meanwhile():
        with club.database() as db:
            (document,) = db.execute("SELECT document FROM tournaments").fetchone()
            saved = json.loads(document)
            change(saved)
            over = saved["phase"] == "over"
            db.execute("UPDATE tournaments SET document = ?, over = ?", [json.dumps(saved), over])

    return meanwhile


async def test_time_while_the_bot_is_down_is_given_back(club, night):
    await night.begin(4)
    await club.env.advance_time(70)
    game = club.live(night.threads[0]).id
    await club.restart(down_for=7200)
    left = night.time_left
    assert steps.ROUND_TIME - 71 <= left <= steps.ROUND_TIME - 59
    assert f"<t:{int(night.now.deadline)}:R>" in night.board.text
    assert f"<t:{int(night.now.deadline)}:R>" in club.table(night.threads[0]).text
    assert club.live(night.threads[0]).id == game


@pytest.mark.usefixtures("held")
async def test_an_outage_stops_the_round_and_the_break(club, night):
    async def tell(event):
        club.env.bot.dispatch(event, 0)

    async def outage():
        await club.as_bot(tell("shard_disconnect"))
        await club.env.advance_time(1500)
        await club.as_bot(tell("shard_resumed"))

    await night.begin(4)
    await outage()
    assert night.threads and night.time_left > steps.ROUND_TIME - 5
    await night.finish()
    await outage()
    assert not night.threads
    await club.env.advance_time(steps.BREAK_TIME + 1)
    assert night.threads


async def test_a_round_waits_while_discord_fails_every_request(club, night):
    await night.begin(4)
    club.env.inject_error("*", "*", status=503, times=None)
    for _ in range(15):
        await club.env.advance_time(100)
    club.env.backend.faults.clear()
    await club.env.advance_time(100)
    # The outage shows when the swap's two minutes run out.
    assert night.threads and night.time_left > steps.ROUND_TIME - 230


@pytest.mark.usefixtures("held")
async def test_a_round_waits_while_the_bot_is_too_busy_for_its_clicks(club, night, monkeypatch):
    async def drop_a_click():
        club.services.channels.heard_dropped_click(night.threads[0].id)

    await night.begin(4)
    with monkeypatch.context() as overload:
        overload.setattr(Load, "overloaded", True)
        await club.as_bot(drop_a_click())
        await club.env.advance_time(200)
    await club.env.advance_time(2)
    assert club.live(night.threads[0]).phase == "swap"
    assert night.time_left > steps.ROUND_TIME - 10


async def test_a_deal_waits_out_an_outage_of_any_length(club, night):
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    await night.begin(4)
    await club.env.advance_time(steps.WAIT_FOR_THREADS * 2)
    assert "Discord isn’t answering" in night.board.text
    club.env.backend.faults.clear()
    await club.env.advance_time(31)
    assert night.threads


async def test_a_clock_that_is_corrected_takes_the_deadline_along(club, night):
    async def learn_the_time():
        club.services.time.observe(time_snowflake(club.env.now() + timedelta(hours=1)))

    await night.begin(4)
    deadline = night.now.deadline
    await club.as_bot(learn_the_time())
    await night.arrive("late")
    assert night.threads and night.now.deadline == pytest.approx(deadline + 3600, abs=5)


@pytest.mark.parametrize(("down", "left"), [(60, 840), (7200, steps.LAST_CALL)])
@pytest.mark.usefixtures("held")
async def test_a_sign_up_keeps_its_hour_or_gets_a_last_call(club, night, down, left):
    await night.open(4)
    await club.restart(down_for=down)
    assert night.time_left == pytest.approx(left, abs=5)


async def test_games_dealt_just_before_a_kill_are_not_dealt_again(club, night):
    def forget_games(saved):
        for table in saved["dealt"][-1]:
            table.update(game_id=None, over=False)

    await night.begin(7)
    await night.finish(night.threads[0])
    game = club.live(night.threads[0]).id
    await club.restart(rewrite(club, forget_games))
    assert [table.id for table in club.games.tables()] == [game]
    await night.finish()
    assert sum(night.rows.values()) == 42


async def test_tables_that_a_kill_left_running_after_a_call_off_are_stopped(club, night):
    await night.begin(4)
    await club.restart(rewrite(club, lambda saved: saved.update(phase="over", ending="called_off")))
    assert not night.threads and "called off" in night.board.text


async def test_an_unreadable_tournament_does_not_stop_the_bot(club, night, caplog):
    club.expected_errors = True
    await night.begin(4)
    await club.restart(rewrite(club, lambda saved: saved.update(entrants="lost")))
    assert "Tournament 1 cannot be read" in caplog.text and not night.threads
    assert "Sign-up is open" in (await club.say(night.org, "tournament")).text


async def test_a_deleted_board_comes_back_and_a_deleted_channel_ends_it_all(club, night):
    await night.begin(4)
    old = night.board
    club.env.backend.delete_message(old.channel_id, old.id)
    await club.env.settle()
    assert night.board.id != old.id and night.board.text == old.text
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert not night.service.under_way() and not club.games.tables()


async def test_a_locked_thread_is_replaced(club, night):
    await night.begin(4)
    (first,) = night.threads
    await night.finish()
    await club.env.bot.get_channel(first.id).edit(locked=True, archived=True)
    await club.env.advance_time(steps.BREAK_TIME + 1)
    assert [thread.id != first.id for thread in night.threads] == [True]


@pytest.mark.parametrize(
    ("status", "code", "named"),
    [(403, 50013, "Create Public Threads"), (400, 160006, "close some")],
)
async def test_a_refused_thread_is_explained_and_tried_again(club, night, status, code, named):
    club.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=3)
    await night.begin(4)
    assert named in night.board.text
    for _ in range(3):
        await club.env.advance_time(31)
    assert night.threads and named not in night.board.text


async def test_with_no_threads_for_ten_minutes_it_gives_up(club, night):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    await night.begin(4)
    await club.env.advance_time(steps.WAIT_FOR_THREADS + 31)
    assert night.now is None and "couldn’t get threads" in night.board.text


async def test_while_nothing_can_be_saved_nothing_changes_and_then_it_goes_on(club, night):
    club.expected_errors = True
    await night.begin(4)
    await night.finish()
    with club.database() as db:
        db.execute(
            "CREATE TRIGGER broken BEFORE UPDATE ON tournaments BEGIN SELECT raise(FAIL, 'no'); END"
        )
        assert "couldn’t save" in (await night.arrive("late")).text
        await club.env.advance_time(steps.BREAK_TIME + 1)
        assert not night.threads
        db.execute("DROP TRIGGER broken")
    await club.env.advance_time(31 + steps.BREAK_TIME)
    assert len(night.seated(night.threads[0])) == 4
