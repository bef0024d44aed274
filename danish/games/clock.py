"""What a table does when nobody acts, and when. An idle game holds timers and no task."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from .setup import DAY
from .table import Table

SWAP_TIME = 120
LOBBY_LAPSE = 900
PAUSE_LAPSE = 600
GIVE_WAY = 120
#: The least time that is left after a clock has been stopped.
GRACE = 15


class Timer(NamedTuple):
    """It runs for as long as the table keeps asking for an equal one."""

    kind: Literal["lapse", "end_swap", "time_out", "give_way"]
    moment: object = None


def timers_for(table: Table) -> dict[Timer, float]:
    """Each timer that the table needs, with its length in seconds. Its deadline's is first."""
    timers: dict[Timer, float] = {}
    slow = table.setup.clock == DAY
    if table.phase == "lobby":
        timers[Timer("lapse", (len(table.players), table.amended_at))] = (
            DAY if slow else LOBBY_LAPSE
        )
    elif table.phase == "swap":
        timers[Timer("end_swap")] = DAY if slow else SWAP_TIME
    elif table.paused:
        timers[Timer("lapse", table.move_count)] = DAY if slow else PAUSE_LAPSE
    elif table.mover is not None and table.players[table.mover].present:
        timers[Timer("time_out", table.move_count)] = table.setup.clock
    if table.must_give_way:
        timers[Timer("give_way")] = GIVE_WAY
    return timers


class Clock:
    """One game's timers."""

    def __init__(self, now: Callable[[], float], ring: Callable[[Timer], None]) -> None:
        self.deadline: float | None = None  # as a Unix time, for players
        self._now = now
        self._ring = ring
        self._running: dict[Timer, asyncio.TimerHandle] = {}
        self._left: dict[Timer, float] = {}  # while stopped

    def run(self, wanted: Mapping[Timer, float]) -> None:
        """Run these timers and no others. Those already running carry on."""
        for timer in self._running.keys() - wanted.keys():
            self._running.pop(timer).cancel()
            self.deadline = self.deadline if timer.kind == "give_way" else None
        for timer, length in wanted.items():
            if timer not in self._running:
                left = min(length, max(self._left.get(timer, length), GRACE))
                self._running[timer] = asyncio.get_running_loop().call_later(
                    left, self._ring, timer
                )
                self.deadline = self.deadline if timer.kind == "give_way" else self._now() + left
        self._left.clear()

    def stop(self) -> None:
        time = asyncio.get_running_loop().time()
        left = {timer: handle.when() - time for timer, handle in self._running.items()}
        self._left, left = {}, self._left | left
        self.run({})
        self._left = left
