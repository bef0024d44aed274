"""Keeps a busy bot answering: clicks start in small batches, and those that are too late never do.

Otherwise every click would share the processor with all the others, and none would be in time.
Batches are spaced by rounds of the event loop. With time to spare a round is over at once, so
nothing waits behind a slow disk or a slow Discord.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

BATCH_SIZE = 8
#: The clicks that are started for each round of the event loop, on average.
PER_ROUND = 2
#: From this many clicks a second, each waits up to BATCH_WAIT seconds for others. Together they
#: share a commit and the processor's caches, which saves about a quarter of their cost.
BATCHING_RATE = 20
BATCH_WAIT = 0.1
#: Seconds of age beyond which a click's answer would miss Discord's three.
TOO_OLD = 2.0
#: The bot is overloaded once a click has waited this long in the queue. Its age proves nothing,
#: since the gateway may have held it up. New games are then turned away for BUSY_FOR seconds.
BUSY_AGE = 1.0
BUSY_FOR = 10


class Click(NamedTuple):
    """A tap or a command that has not been worked on."""

    made_at: float  # monotonic
    channel_id: int
    start: Callable[[], None]


class ClickQueue:
    """At pace 0 nothing waits and nothing is dropped."""

    def __init__(self, pace: float) -> None:
        #: Is given the channel id of each click that grew too old to be answered.
        self.on_dropped: Callable[[int], None] = lambda channel_id: None
        self._working = False  # the last batch is still having its rounds
        self._batch_wait = BATCH_WAIT * min(pace, 1)
        self._waiting: deque[tuple[float, Click]] = deque()  # each with its time of arrival
        self._timer: asyncio.TimerHandle | None = None
        self._rate = 0.0  # clicks in the last second or so
        self._last_arrival = self._busy_until = -math.inf

    @property
    def busy(self) -> bool:
        return time.monotonic() < self._busy_until

    @property
    def delay(self) -> float:
        """The age in seconds of the oldest click that is waiting."""
        return time.monotonic() - self._waiting[0][1].made_at if self._waiting else 0

    @property
    def _behind(self) -> bool:
        return bool(self._waiting) and time.monotonic() - self._waiting[0][0] > BUSY_AGE

    def add(self, click: Click) -> None:
        if not self._batch_wait:
            click.start()
            return
        now = time.monotonic()
        self._rate, self._last_arrival = self._rate * math.exp(self._last_arrival - now) + 1, now
        if self._working or self._waiting or self._wait_after(click):
            self._waiting.append((now, click))
            self._go_on()
        else:
            self._start([click])

    def _wait_after(self, first: Click) -> float:
        """For how many more seconds others may join this click's batch."""
        if self._rate < BATCHING_RATE or len(self._waiting) >= BATCH_SIZE:
            return 0
        return max(first.made_at + self._batch_wait - time.monotonic(), 0)

    def _go_on(self) -> None:
        if self._working or not self._waiting:
            return
        if not (wait := self._wait_after(self._waiting[0][1])):
            self._start_batch()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(wait, self._start_batch)

    def _start_batch(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        overloaded, waiting = self._behind, self._waiting
        if overloaded:
            self._busy_until = time.monotonic() + BUSY_FOR
        while self._behind and self.delay > TOO_OLD:
            self.on_dropped(waiting.popleft()[1].channel_id)
        # In order of arrival, each would be nearly too old by its turn, and be lost after all.
        take = waiting.pop if overloaded else waiting.popleft
        self._start([take()[1] for _ in range(min(BATCH_SIZE, len(waiting)))])

    def _start(self, batch: Sequence[Click]) -> None:
        self._count_down(math.ceil(len(batch) / PER_ROUND))
        for click in batch:
            click.start()

    def _count_down(self, rounds: int) -> None:
        self._working = rounds > 0
        if rounds:
            asyncio.get_running_loop().call_soon(self._count_down, rounds - 1)
        else:
            self._go_on()
