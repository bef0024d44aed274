"""The request budget and what gives way to load, on a clock that only the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from danish.config import Config
from danish.games import Refused
from danish.ui.core import load
from danish.ui.core.load import (
    CALM_AFTER,
    OVERLOADED_AT,
    PICTURES_YIELD_AT,
    TABLES_YIELD_AT,
    Load,
)
from danish.ui.core.metrics import Metrics
from danish.ui.delivery import Traffic, traffic
from danish.ui.delivery.traffic import TABLE_INTERVAL

LONG_AGO = -1000


@pytest.fixture
def clock(monkeypatch):
    """Sleeping takes no real time."""
    clock = SimpleNamespace(now=0.0)

    async def sleep(seconds):
        wake = clock.now + seconds
        await asyncio.sleep(0)
        clock.now = max(clock.now, wake)

    time = SimpleNamespace(monotonic=lambda: clock.now, perf_counter=lambda: clock.now)
    monkeypatch.setattr(traffic, "time", time)
    monkeypatch.setattr(load, "time", time)
    monkeypatch.setattr(traffic, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return clock


def traffic_for(measure=None, **settings):
    measure = measure or Load()
    return Traffic(Config(**settings), measure, Metrics(lambda: 0, measure))


def keep_lagging(measure, seconds):
    for _ in range(5):
        measure.record(seconds)


async def request_times(shared, clock, count):
    async def request():
        await shared.channel_request()
        return clock.now

    return await asyncio.gather(*(request() for _ in range(count)))


def edit(shared, *, pictured=False, urgent=False):
    return asyncio.create_task(shared.wait_to_edit(LONG_AGO, pictured=pictured, urgent=urgent))


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [({}, 50), ({"pace": 0.1}, 50), ({"shard_ids": (1,), "shard_count": 2}, 25)],
)
async def test_no_second_has_more_requests_than_this_process_may_make(clock, settings, allowed):
    shared = traffic_for(**settings)
    clock.now += 3600
    times = await request_times(shared, clock, 300)
    assert times == sorted(times)
    assert all(later - time > 1 for time, later in zip(times, times[allowed:], strict=False))
    assert len(times) / (times[-1] - times[0]) > 0.75 * allowed


async def test_a_queue_is_crowded_and_those_who_leave_it_use_no_turn(clock):
    shared = traffic_for()
    waiting = [asyncio.create_task(shared.channel_request()) for _ in range(400)]
    assert not shared.crowded
    await asyncio.sleep(0)
    assert shared.crowded
    for task in waiting[:-1]:
        task.cancel()
    await asyncio.wait(waiting)
    assert clock.now < 0.2
    assert not shared.crowded


async def test_a_table_is_edited_at_most_once_an_interval(clock):
    await traffic_for().wait_to_edit(-0.25, pictured=False, urgent=False)
    assert clock.now == TABLE_INTERVAL - 0.25


@pytest.mark.parametrize("pace", [0, 1])
async def test_pictures_give_way_then_tables_then_new_games_and_all_come_back(clock, pace):
    shared = traffic_for(measure := Load(), pace=pace)
    keep_lagging(measure, 1.1 * PICTURES_YIELD_AT)
    assert not shared.spare_a_picture()
    await edit(shared)
    assert clock.now < 0.1

    keep_lagging(measure, 1.1 * TABLES_YIELD_AT)
    await edit(shared, urgent=True)
    assert clock.now < 0.1
    await asyncio.gather(*(edit(shared) for _ in range(60)))
    assert 20 < clock.now < 40
    shared.check_capacity()

    keep_lagging(measure, 1.1 * OVERLOADED_AT)
    keep_lagging(measure, 0)
    with pytest.raises(Refused, match="too_busy"):
        shared.check_capacity()
    began = clock.now
    await shared.wait_for_clicks()
    assert CALM_AFTER <= round(clock.now - began, 6) < CALM_AFTER + 2
    assert shared.spare_a_picture()
    shared.check_capacity()


async def test_a_backlog_of_tables_starts_one_at_a_time_and_without_pictures(clock):
    shared = traffic_for(pace=0)
    backlog = [edit(shared) for _ in range(200)]
    for _ in range(20):
        await asyncio.sleep(0)
    assert 0 < sum(task.done() for task in backlog) < 20 and not shared.spare_a_picture()
    await asyncio.wait(backlog)
    assert shared.spare_a_picture()


async def test_a_table_waits_out_a_moments_strain_and_keeps_its_picture(clock):
    shared = traffic_for(measure := Load(), pace=0)
    await edit(shared, pictured=True)
    assert clock.now == 0
    keep_lagging(measure, 1.1 * PICTURES_YIELD_AT)
    await edit(shared, pictured=True)
    assert clock.now == TABLE_INTERVAL
    keep_lagging(measure, 0)
    assert shared.spare_a_picture()


async def test_a_single_stall_turns_nobody_away(clock):
    shared = traffic_for(measure := Load())
    measure.record(5)
    await shared.wait_for_clicks()
    shared.check_capacity()
    assert clock.now == 0 and not measure.drops(5)


async def test_an_overload_drops_only_the_clicks_that_it_would_answer_late(clock):
    keep_lagging(measure := Load(), 1)
    assert measure.drops(0)
    keep_lagging(measure, 0)
    clock.now += CALM_AFTER - 1
    assert not measure.drops(0) and measure.drops(2.5)
    clock.now += CALM_AFTER - 1
    assert measure.overloaded
    clock.now += 1
    assert not measure.drops(2.5)


async def test_a_long_round_counts_before_it_is_over(clock):
    shared = traffic_for(measure := Load())
    with measure.sampling():
        await asyncio.sleep(0)
        assert shared.spare_a_picture()
        clock.now += 1
        assert not shared.spare_a_picture()


async def test_no_timer_acts_until_an_overload_is_over(clock):
    shared = traffic_for(measure := Load())
    keep_lagging(measure, 1)
    await shared.wait_for_clicks()
    assert clock.now >= CALM_AFTER and not shared.overloaded
