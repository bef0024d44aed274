"""The request budget and the governor, on a clock that only the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from danish.config import Config
from danish.ui.core.click_queue import ClickQueue
from danish.ui.core.metrics import Metrics
from danish.ui.delivery import Traffic, traffic
from danish.ui.delivery.traffic import LONGEST_YIELD, TABLE_INTERVAL

LONG_AGO = -1000


@pytest.fixture
def clock(monkeypatch):
    """Sleeping takes no real time, and ends `clock.late` seconds late, as on a busy loop."""
    clock = SimpleNamespace(now=0.0, late=0.0, cpu=0.0)

    async def sleep(seconds):
        wake = clock.now + seconds + clock.late
        await asyncio.sleep(0)
        clock.now = max(clock.now, wake)

    time = SimpleNamespace(monotonic=lambda: clock.now, process_time=lambda: clock.cpu)
    monkeypatch.setattr(traffic, "time", time)
    monkeypatch.setattr(traffic, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return clock


def traffic_for(**settings):
    config = Config(**settings)
    return Traffic(config, ClickQueue(config.pace), Metrics(lambda: 0))


async def request_times(shared, clock, count):
    async def request():
        await shared.channel_request()
        return clock.now

    return await asyncio.gather(*(request() for _ in range(count)))


async def turns(shared, clock, tables, late):
    """Let this many tables ask at once, and give the seconds until the last may be edited."""
    start, clock.late = clock.now, late
    await asyncio.gather(*(shared.wait_to_edit(LONG_AGO) for _ in range(tables)))
    return clock.now - start


@pytest.mark.parametrize(
    ("shards", "allowed"), [({}, 50), ({"shard_ids": (1,), "shard_count": 2}, 25)]
)
async def test_no_second_has_more_requests_than_this_process_may_make(clock, shards, allowed):
    shared = traffic_for(**shards)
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
    await traffic_for().wait_to_edit(-0.25)
    assert clock.now == TABLE_INTERVAL - 0.25


async def test_pictures_give_way_first_and_come_back(clock):
    shared = traffic_for()
    await turns(shared, clock, 200, late=0.002)
    assert shared.spare_a_picture()
    assert await turns(shared, clock, 200, late=0.03) < TABLE_INTERVAL
    assert not shared.spare_a_picture()
    clock.now += 5
    assert shared.spare_a_picture()


@pytest.mark.parametrize(("moves", "kept"), [(0.2, 1), (0.65, 0.5), (0.9, 0.1)])
async def test_pictures_take_only_the_cpu_that_moves_leave(clock, moves, kept):
    """A hundred tables a second, whose pictures would take 0.4 of a core."""
    shared, drawn = traffic_for(), 0
    for _ in range(6000):
        spare = shared.spare_a_picture()
        drawn += spare
        clock.now += 0.01
        clock.cpu += 0.01 * (moves + 0.4 * spare)
    assert drawn / 6000 == pytest.approx(kept, abs=0.02)


async def test_a_table_waits_out_a_moments_strain_and_keeps_its_picture(clock):
    shared = traffic_for()
    await shared.wait_for_picture()
    assert clock.now == 0
    await turns(shared, clock, 200, late=0.03)
    assert not shared.spare_a_picture()
    await shared.wait_for_picture()
    assert shared.spare_a_picture()


async def test_edits_give_way_next_but_not_for_ever(clock):
    waited = await turns(traffic_for(), clock, 200, late=0.2)
    assert LONGEST_YIELD <= waited < LONGEST_YIELD + 3


async def test_a_few_tables_on_a_slow_machine_give_up_nothing(clock):
    shared = traffic_for()
    for _ in range(50):
        assert await turns(shared, clock, 2, late=2) == pytest.approx(2)
        assert shared.spare_a_picture()


async def test_at_pace_zero_nothing_waits_or_gives_way(clock):
    shared = traffic_for(pace=0)
    assert await turns(shared, clock, 200, late=0.2) == 0
    assert max(await request_times(shared, clock, 300)) == 0
    assert shared.spare_a_picture()
