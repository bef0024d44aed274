"""The one measure of load, which is how late the event loop runs, and what gives way to it."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

SAMPLE_EVERY = 0.1
# Five minutes of samples are kept, for the line in the log.
_KEPT = 3000

# These are seconds of lag, in the order in which a bot that is getting busier meets them.
PICTURES_YIELD_AT = 0.02
TABLES_YIELD_AT = 0.04
OVERLOADED_AT = 0.1
#: An overload comes in waves, so it is over only when this many seconds have passed without one.
CALM_AFTER = 10

#: A click that would take more seconds than this to answer risks missing Discord's three.
TOO_OLD = 2.0
# Answering takes several rounds of the loop, which get longer with each click that is let in.
_LAGS_TO_ANSWER = 25


class Load:
    def __init__(self) -> None:
        self._samples = deque([0.0, 0.0], maxlen=_KEPT)
        self._next_sample_at = math.inf
        self._calm_at = -math.inf

    @property
    def lag(self) -> float:
        """The round under way counts too, so that it cannot take on work without end."""
        return max(self._samples[-1], time.perf_counter() - self._next_sample_at)

    @property
    def overloaded(self) -> bool:
        return time.monotonic() < self._calm_at

    def too_late_for(self, age: float) -> bool:
        """Whether to drop a click that is this many seconds old.

        Age alone proves nothing, since a gateway that reconnects delivers old clicks.
        """
        return self.overloaded and age + _LAGS_TO_ANSWER * self.lag > TOO_OLD

    def worst(self, seconds: float) -> float:
        """The largest sample of about the last so many seconds. Any thread may ask."""
        return max(list(self._samples)[-round(seconds / SAMPLE_EVERY) :])

    def record(self, lag: float) -> None:
        # It takes three samples in a row, because a single stall is not an overload.
        if min(lag, self._samples[-1], self._samples[-2]) > OVERLOADED_AT:
            self._calm_at = time.monotonic() + CALM_AFTER
        self._samples.append(lag)

    @contextmanager
    def sampling(self) -> Iterator[None]:
        """Keep measuring how late a timer fires."""
        loop = asyncio.get_running_loop()

        def sample() -> None:
            nonlocal timer
            now = time.perf_counter()
            self.record(max(now - self._next_sample_at, 0))
            self._next_sample_at = now + SAMPLE_EVERY
            timer = loop.call_later(SAMPLE_EVERY, sample)

        timer = loop.call_soon(sample)
        try:
            yield
        finally:
            timer.cancel()
