"""When clicks are started, on a clock that only the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from danish.ui.core import click_queue
from danish.ui.core.click_queue import (
    BATCH_SIZE,
    BATCHING_RATE,
    BUSY_AGE,
    BUSY_FOR,
    PER_ROUND,
    TOO_OLD,
    Click,
    ClickQueue,
)


class Clicks:
    """A queue whose clicks are numbered from 0, and say when they are started or dropped."""

    def __init__(self):
        self.now, self.made, self.started, self.dropped = 0.0, 0, [], []
        self.queue = ClickQueue(pace=1)
        self.queue.on_dropped = self.dropped.append

    def make(self, count=1, age=0):
        for number in range(self.made, self.made + count):
            self.queue.add(Click(self.now - age, number, lambda n=number: self.started.append(n)))
        self.made += count

    async def rounds(self, count=100):
        for _ in range(count):
            await asyncio.sleep(0)


@pytest.fixture
def clicks(monkeypatch):
    clicks = Clicks()
    monkeypatch.setattr(click_queue, "time", SimpleNamespace(monotonic=lambda: clicks.now))
    return clicks


@pytest.mark.parametrize("age", [0, 2 * TOO_OLD])
async def test_on_a_quiet_bot_a_click_starts_at_once_however_late(clicks, age):
    for _ in range(100):
        clicks.make(age=age)
        assert len(clicks.started) == clicks.made
        clicks.now += 2 / BATCHING_RATE
        await clicks.rounds(2)
    assert not clicks.queue.busy


@pytest.mark.parametrize("age", [1.2, 2.2, 10])
async def test_clicks_that_arrive_late_together_are_not_load(clicks, age):
    clicks.make(3 * BATCH_SIZE, age)
    await clicks.rounds()
    assert clicks.started == list(range(clicks.made)) and not clicks.queue.busy


async def test_on_a_busy_bot_a_click_waits_for_a_full_batch_but_not_for_long(clicks):
    before = 1 + 4 * BATCH_SIZE
    clicks.make(before)
    await clicks.rounds()
    clicks.make(BATCH_SIZE - 1)
    await clicks.rounds(5)
    assert len(clicks.started) == before
    clicks.make()
    assert clicks.started == list(range(clicks.made))

    await clicks.rounds()
    alone = asyncio.Event()
    clicks.queue.add(Click(clicks.now, 0, alone.set))
    assert not alone.is_set()
    await asyncio.wait_for(alone.wait(), 10)


async def test_a_flood_is_spread_over_rounds_in_its_order(clicks):
    clicks.make(1 + 10 * BATCH_SIZE)
    await clicks.rounds(10)
    assert 0 < len(clicks.started) <= 10 * PER_ROUND + BATCH_SIZE
    await clicks.rounds()
    assert clicks.started == list(range(clicks.made))


async def test_once_behind_it_takes_the_newest_and_drops_what_is_too_old(clicks):
    clicks.make(4)
    clicks.now += TOO_OLD - BUSY_AGE
    clicks.make(2 * BATCH_SIZE)
    clicks.now += BUSY_AGE + 0.01
    await clicks.rounds()
    assert clicks.dropped == [1, 2, 3]
    assert clicks.started == [0, *reversed(range(4, clicks.made))]
    assert clicks.queue.busy
    clicks.now += BUSY_FOR
    assert not clicks.queue.busy
