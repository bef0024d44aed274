"""Keeps an overloaded bot answering: each round of the event loop starts only a few clicks.

Otherwise every click would share the processor with all the others, and none would be in time.
With time to spare a round is over at once, so nothing waits behind a slow disk or a slow Discord.
"""

import asyncio
import math
import time
from collections import deque

PER_ROUND = 4
#: Seconds of age beyond which a click's answer would miss Discord's three.
TOO_OLD = 2.0
#: New games are turned away for BUSY_FOR seconds after a waiting click has reached this age.
BUSY_AGE = 0.5
BUSY_FOR = 10


class ClickQueue:
    """At pace 0 nothing waits and nothing is dropped."""

    def __init__(self, pace: float) -> None:
        self._per_round = PER_ROUND if pace else math.inf
        self._started = 0  # in this round
        self._waiting: deque[tuple[float, asyncio.Future[bool]]] = deque()
        self._busy_until = -math.inf

    @property
    def busy(self) -> bool:
        return time.monotonic() < self._busy_until

    @property
    def delay(self) -> float:
        """The age in seconds of the oldest click that is waiting."""
        return time.monotonic() - self._waiting[0][0] if self._waiting else 0

    async def admit(self, age: float) -> bool:
        """Wait for a click's turn. False if it has grown too old to be answered."""
        loop = asyncio.get_running_loop()
        if self._started >= self._per_round:
            turn: asyncio.Future[bool] = loop.create_future()
            self._waiting.append((time.monotonic() - age, turn))
            return await turn
        if not self._started:
            loop.call_soon(self._next_round)
        self._started += 1
        return True

    def _next_round(self) -> None:
        overloaded, waiting = self.delay > BUSY_AGE, self._waiting
        if overloaded:
            self._busy_until = time.monotonic() + BUSY_FOR
        while self.delay > TOO_OLD:
            _wake(waiting.popleft()[1], admitted=False)
        self._started = min(len(waiting), PER_ROUND)
        for _ in range(self._started):
            # In order of arrival, each would be nearly too old by its turn, and be lost after all.
            _, turn = waiting.pop() if overloaded else waiting.popleft()
            _wake(turn, admitted=True)
        if self._started:
            asyncio.get_running_loop().call_soon(self._next_round)


def _wake(turn: asyncio.Future[bool], *, admitted: bool) -> None:
    if not turn.cancelled():
        turn.set_result(admitted)
