"""Keeps an overloaded bot answering: each round of the event loop starts only a few clicks.

Otherwise every click would share the processor with all the others, and none would be in time.
With time to spare a round is over at once, so nothing waits behind a slow disk or a slow Discord.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

PER_ROUND = 2
#: Seconds of age beyond which a click's answer would miss Discord's three.
TOO_OLD = 2.0
#: New games are turned away for BUSY_FOR seconds after a waiting click has reached this age.
BUSY_AGE = 0.5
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
        self._per_round = PER_ROUND if pace else float("inf")
        self._started = 0  # in this round
        self._waiting: deque[Click] = deque()
        self._busy_until = -float("inf")

    @property
    def busy(self) -> bool:
        return time.monotonic() < self._busy_until

    @property
    def delay(self) -> float:
        """The age in seconds of the oldest click that is waiting."""
        return time.monotonic() - self._waiting[0].made_at if self._waiting else 0

    def add(self, click: Click) -> None:
        if self._started >= self._per_round:
            self._waiting.append(click)
        else:
            self._start(click)

    def _start(self, click: Click) -> None:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._next_round)
        self._started += 1
        click.start()

    def _next_round(self) -> None:
        overloaded, waiting, self._started = self.delay > BUSY_AGE, self._waiting, 0
        if overloaded:
            self._busy_until = time.monotonic() + BUSY_FOR
        while self.delay > TOO_OLD:
            self.on_dropped(waiting.popleft().channel_id)
        while waiting and self._started < self._per_round:
            # In order of arrival, each would be nearly too old by its turn, and be lost after all.
            self._start(waiting.pop() if overloaded else waiting.popleft())
