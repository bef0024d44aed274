"""The request budget and the governor, on a clock that only the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from danish.config import Config
from danish.games import Refused
from danish.ui.core.click_queue import ClickQueue
from danish.ui.core.metrics import Metrics
from danish.ui.delivery import Traffic, edit_queue, traffic
from danish.ui.delivery.edit_queue import LONGEST_PAUSE, URGENT_WAIT
from danish.ui.delivery.traffic import NEW_GAMES_YIELD_AT, PICTURES_YIELD_AT, TABLE_INTERVAL

LONG_AGO = -1000
BUSY_ROUND = 0.01


@pytest.fixture
def clock(monkeypatch):
    """Sleeping takes no real time."""
    clock = SimpleNamespace(now=0.0, cpu=0.0)

    async def sleep(seconds):
        wake = clock.now + seconds
        await asyncio.sleep(0)
        clock.now = max(clock.now, wake)

    time = SimpleNamespace(monotonic=lambda: clock.now, process_time=lambda: clock.cpu)
    monkeypatch.setattr(traffic, "time", time)
    monkeypatch.setattr(edit_queue, "time", time)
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


def edit(shared, *, pictured=False, urgent=False):
    return asyncio.create_task(shared.wait_to_edit(LONG_AGO, pictured=pictured, urgent=urgent))


async def rounds(clock, seconds):
    """Keep the event loop busy for this long."""
    for _ in range(round(seconds / BUSY_ROUND)):
        clock.now += BUSY_ROUND
        await asyncio.sleep(0)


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
    await traffic_for().wait_to_edit(-0.25, pictured=False, urgent=False)
    assert clock.now == TABLE_INTERVAL - 0.25


async def test_pictures_give_way_then_tables_then_new_games_and_all_come_back(clock):
    shared = traffic_for()
    tables = [edit(shared) for _ in range(100)]
    await rounds(clock, PICTURES_YIELD_AT / 2)
    assert shared.spare_a_picture()
    await rounds(clock, PICTURES_YIELD_AT)
    assert not shared.spare_a_picture()
    shared.check_capacity()
    await rounds(clock, NEW_GAMES_YIELD_AT)
    with pytest.raises(Refused, match="too_busy"):
        shared.check_capacity()
    assert 0 < sum(table.done() for table in tables) <= clock.now / LONGEST_PAUSE

    await asyncio.gather(*tables)
    assert shared.spare_a_picture()
    shared.check_capacity()


async def test_a_hand_goes_before_the_tables_and_waits_only_so_long(clock):
    shared = traffic_for()
    tables = [edit(shared) for _ in range(100)]
    hands = [edit(shared, urgent=True) for _ in range(50)]
    await rounds(clock, URGENT_WAIT - 0.1)
    assert not any(hand.done() for hand in hands)
    await rounds(clock, 0.2)
    assert all(hand.done() for hand in hands)

    await edit(shared, urgent=True)
    assert sum(table.done() for table in tables) < 20
    await asyncio.gather(*tables)


async def test_an_edit_that_is_cancelled_holds_up_no_other(clock):
    shared = traffic_for()
    first, second = edit(shared), edit(shared)
    await rounds(clock, 0.1)
    first.cancel()
    await second
    assert shared.edits.delay == 0


async def test_the_lag_is_the_longest_round_and_fades(clock):
    shared = traffic_for()
    table = edit(shared)
    await rounds(clock, 0.2)
    await table
    assert shared.edits.lag == pytest.approx(BUSY_ROUND)
    clock.now += 10
    assert shared.edits.lag < BUSY_ROUND / 1000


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
    await edit(shared, pictured=True)
    assert clock.now == 0
    clock.cpu += 1
    assert shared.spare_a_picture() and not shared.spare_a_picture()
    await edit(shared, pictured=True)
    assert clock.now == TABLE_INTERVAL
    assert shared.spare_a_picture() and shared.spare_a_picture()


async def test_at_pace_zero_nothing_waits_or_gives_way(clock):
    shared = traffic_for(pace=0)
    assert max(await request_times(shared, clock, 300)) == 0
    tables = [edit(shared) for _ in range(100)]
    await rounds(clock, BUSY_ROUND)
    assert all(table.done() for table in tables)
    assert shared.spare_a_picture()
