"""The one measure of load, which is how late the event loop runs, and what gives way to it."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

SAMPLE_EVERY = 0.1
# Five minutes of samples are kept, for the line in the log.
_KEPT = 3000

# These are seconds of lag, in the order in which a bot that is getting busier meets them.
PICTURES_YIELD_AT = 0.015
TABLES_YIELD_AT = 0.03
OVERLOADED_AT = 0.1
#: An overload comes in waves, so it is over only when this many seconds have passed without one.
CALM_AFTER = 5

#: A click that would take more seconds than this to answer risks missing Discord's three.
TOO_OLD = 2.0
# Answering takes several rounds of the loop, which get longer with each click that is let in.
_LAGS_TO_ANSWER = 25


class Load:
    def __init__(self) -> None:
        self._samples = deque([0.0] * 5, maxlen=_KEPT)
        self._usual = 0.0
        self._next_sample_at = math.inf
        self._calm_at = -math.inf

    @property
    def lag(self) -> float:
        """The median of the last five samples, because a stall that is over is not load.

        The round under way counts too, so that it cannot take on work without end.
        """
        return max(self._usual, self._overdue)

    @property
    def _overdue(self) -> float:
        return time.perf_counter() - self._next_sample_at

    @property
    def overloaded(self) -> bool:
        return time.monotonic() < self._calm_at

    def drops(self, age: float) -> bool:
        """Whether a click of this age is given up, which also prolongs the overload.

        Age alone proves nothing, since a gateway that reconnects delivers old clicks.
        """
        wait = _LAGS_TO_ANSWER * max(self._samples[-1], self._overdue)
        if dropped := self.overloaded and age + wait > TOO_OLD:
            self._calm_at = time.monotonic() + CALM_AFTER
        return dropped

    def worst(self, seconds: float) -> float:
        """The largest sample of about the last so many seconds. Any thread may ask."""
        return max(list(self._samples)[-round(seconds / SAMPLE_EVERY) :])

    def record(self, lag: float) -> None:
        self._samples.append(lag)
        self._usual = median(self._samples[index] for index in range(-5, 0))
        if self._usual > OVERLOADED_AT:
            self._calm_at = time.monotonic() + CALM_AFTER

    @contextmanager
    def sampling(self) -> Iterator[None]:
        """Keep measuring how late a timer fires."""
        loop = asyncio.get_running_loop()
        timer: asyncio.Handle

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
