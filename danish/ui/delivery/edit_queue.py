"""Holds back the edits that answer no click, until the bot has nothing else to do.

Whoever clicked is watching, and Discord waits only three seconds. Nobody else knows of the click.
"""

import asyncio
import math
import time
from collections import deque
from typing import NamedTuple

#: A round of the event loop that takes fewer seconds than this had no work to do.
IDLE_ROUND = 0.001
#: Edits started after such a round. A new click waits for no more than these.
PER_ROUND = 8
#: Seconds after which an edit that a game needs in order to go on is started regardless.
URGENT_WAIT = 1.5
#: Of the other edits, one is started at least this often.
LONGEST_PAUSE = 0.5


class _Waiter(NamedTuple):
    since: float  # monotonic
    turn: asyncio.Future[None]


class EditQueue:
    """At pace 0 nothing waits."""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._urgent: deque[_Waiter] = deque()
        self._others: deque[_Waiter] = deque()
        self._last_forced = -math.inf
        self._lag, self._lag_at = 0.0, -math.inf

    @property
    def delay(self) -> float:
        """For how many seconds the oldest edit that is not urgent has waited."""
        return time.monotonic() - self._others[0].since if self._others else 0

    @property
    def lag(self) -> float:
        """The seconds of the event loop's longest round in the last second or so."""
        return self._lag * math.exp(self._lag_at - time.monotonic())

    async def wait(self, *, urgent: bool = False) -> None:
        """Wait for an idle moment. Urgent edits go first, and otherwise the oldest."""
        if not self._pace:
            return
        loop, now = asyncio.get_running_loop(), time.monotonic()
        if not (self._urgent or self._others):
            loop.call_soon(self._round, now)
        waiter = _Waiter(now, loop.create_future())
        (self._urgent if urgent else self._others).append(waiter)
        await waiter.turn

    def _round(self, began: float) -> None:
        now, urgent, others = time.monotonic(), self._urgent, self._others
        self._lag, self._lag_at = max(self.lag, now - began), now
        if now - began < IDLE_ROUND:
            line = urgent or others
            for _ in range(min(PER_ROUND, len(line))):
                _start_first(line)
        while urgent and now - urgent[0].since > URGENT_WAIT:
            _start_first(urgent)
        if min(self.delay, now - self._last_forced) > LONGEST_PAUSE:
            self._last_forced = now
            _start_first(others)
        if urgent or others:
            asyncio.get_running_loop().call_soon(self._round, now)


def _start_first(line: deque[_Waiter]) -> None:
    if not (turn := line.popleft().turn).cancelled():
        turn.set_result(None)
