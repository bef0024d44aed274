"""A room's timers. An idle game costs no task."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .duties import CLOCKS, Duty

# After an outage, or a save that failed, nobody is hurried.
GRACE = 15


class _Timer(NamedTuple):
    due: float
    handle: asyncio.TimerHandle


class Timers:
    def __init__(self, now: Callable[[], float], fire: Callable[[Duty], None]) -> None:
        self._now = now
        self._fire = fire
        self._running: dict[Duty, _Timer] = {}
        self._held: dict[Duty, float] | None = None  # the time left, while the bot is offline

    @property
    def deadline(self) -> float | None:
        return next((t.due for duty, t in self._running.items() if duty.kind in CLOCKS), None)

    def keep(self, wanted: Mapping[Duty, float]) -> None:
        """Run these timers and no others. Those already running carry on."""
        if self._held is not None:
            return
        for duty in self._running.keys() - wanted.keys():
            self._running.pop(duty).handle.cancel()
        for duty, delay in wanted.items():
            if duty not in self._running:
                self._start(duty, delay)

    def retry(self, duty: Duty, delay: float) -> None:
        if duty in self._running:
            self._start(duty, max(delay, GRACE))

    def hold(self) -> None:
        """Time that the bot is offline counts against nobody."""
        if self._held is None:
            left = {duty: timer.due - self._now() for duty, timer in self._running.items()}
            self.keep({})
            self._held = left

    def release(self, wanted: Mapping[Duty, float]) -> None:
        left, self._held = self._held or {}, None
        self.keep(
            {duty: min(full, max(left.get(duty, full), GRACE)) for duty, full in wanted.items()}
        )

    def _start(self, duty: Duty, delay: float) -> None:
        handle = asyncio.get_running_loop().call_later(delay, self._fire, duty)
        self._running[duty] = _Timer(self._now() + delay, handle)
