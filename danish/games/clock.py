"""What a table does when nobody acts, and when. An idle game holds a timer and no task."""

import asyncio
import math
from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from danish.settings.setup import DAY

from .table import Table

SWAP_TIME = 120
LOBBY_LAPSE = 900
PAUSE_LAPSE = 600
GIVE_WAY = 120
REACTION_TIME = 20
#: Seconds for which a rematch waits before it pings those who are missing.
REMIND_AFTER = 20
#: Seconds for which a private game stays in memory after its last move.
PRIVATE_IDLE = 900
#: Seconds for which a game waits for its players to be reachable again.
LONGEST_OUTAGE = 7 * DAY
#: The least time that is left after a clock has been stopped.
GRACE = 15
#: A slow game's reminder comes when this part of the clock is left.
LAST_PART = 1 / 5
# Among the saved times left, this key has the Unix time at which a slow clock last ran.
_RAN_AT = "ran_at"
# The time left is saved this often, or twenty times in a long timer. A crash refills that much.
_SAVE_EVERY = 20


class Timer(NamedTuple):
    """It runs for as long as the table keeps asking for an equal one."""

    kind: Literal[
        "lapse", "remind", "warn", "end_swap", "time_out", "give_way", "fade", "unload", "abandon"
    ]
    moment: object = None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.moment}"


ABANDON = Timer("abandon")
_SHOWN = ("lapse", "end_swap", "time_out")


def timers_for(table: Table) -> dict[Timer, float]:
    """Each timer that the table needs, with its length in seconds."""
    timers: dict[Timer, float] = {}
    slow = table.setup.slow
    if table.ending:
        return timers
    if table.private:
        return {Timer("unload", table.move_count): PRIVATE_IDLE}
    if table.phase == "lobby":
        last_change = (len(table.players), table.amended_at)
        timers[Timer("lapse", last_change)] = table.setup.clock if slow else LOBBY_LAPSE
        if table.missing and not table.reminder_due:
            timers[Timer("remind")] = REMIND_AFTER
    elif table.phase == "swap":
        timers[Timer("end_swap")] = table.setup.clock if slow else SWAP_TIME
    elif table.paused:
        timers[Timer("lapse", table.move_count)] = table.setup.clock if slow else PAUSE_LAPSE
    elif table.awaited:
        timers[Timer("time_out", table.move_count)] = table.setup.clock
    if slow and table.awaited and not table.reminder_due:
        turn = table.phase, table.move_count
        timers[Timer("warn", turn)] = table.setup.clock * (1 - LAST_PART)
    if table.must_give_way:
        timers[Timer("give_way")] = GIVE_WAY
    queued = ((place, each.reaction) for place, each in enumerate(table.queue) if each.reaction)
    if reactions := (*table.reactions, *queued):
        timers[Timer("fade", reactions)] = REACTION_TIME
    return timers


class Clock:
    """One game's timers, on the event loop's monotonic time.

    `ring` is called once for a timer that runs out, and `save` when `left` is worth saving.
    """

    def __init__(
        self,
        now: Callable[[], float],
        ring: Callable[[Timer], None],
        save: Callable[[], None],
        left: Mapping[str, float],
    ) -> None:
        self.deadline: float | None = None  # The timer that players see ends at this Unix time.
        self.time_left: float | None = None  # That timer has this long left, if it is stopped.
        self.expired: set[Timer] = set()
        self._now, self._ring, self._save = now, ring, save
        self._left = dict(left)
        self._ran_at = self._left.pop(_RAN_AT, None)
        self._running: dict[Timer, float] = {}  # The values are their full lengths.
        self._loop = asyncio.get_running_loop()
        self._counted_to = 0.0
        self._wake: asyncio.TimerHandle | None = None

    def left(self) -> dict[str, float]:
        """The seconds left, by `Timer.key`."""
        before, self._counted_to = self._counted_to, self._loop.time()
        for timer in self._running:
            self._left[timer.key] -= self._counted_to - before
            if timer.kind in _SHOWN and self._running[timer] >= DAY:
                self._ran_at = self._now()
        return self._left

    def to_save(self) -> dict[str, float]:
        """What a new clock takes as `left`."""
        return self.left() | ({_RAN_AT: self._ran_at} if self._ran_at else {})

    def set(self, wanted: Mapping[Timer, float], running: Collection[Timer]) -> None:
        """Keep these timers and no others, each with the time that it has left."""
        old, deadline = self.left(), self.deadline
        self._left, self.deadline, self.time_left = {}, None, None
        used = 0.0
        for timer, length in wanted.items():
            left = old.get(timer.key, length)
            carries_on = timer in running and timer in self._running
            if timer.kind == "warn":  # It follows the deadline, whatever has moved that.
                left = length - used
            elif not carries_on:
                left = min(length, max(left, self._grace(timer, length)))
            self._left[timer.key] = left
            if timer.kind in _SHOWN:
                used = length - left
            if timer.kind in _SHOWN and timer in running:
                self.deadline = deadline if carries_on else self._now() + left
            elif timer.kind in _SHOWN:
                self.time_left = left
        self._running = {timer: wanted[timer] for timer in running}
        self.expired &= self._running.keys()
        self._sleep()

    def refill(self) -> None:
        """Have the next `set` start the timer that players are shown from its full length."""
        self._left = {k: left for k, left in self.left().items() if not k.startswith(_SHOWN)}
        self._running = {t: length for t, length in self._running.items() if t.key in self._left}
        self.expired &= self._running.keys()

    def close(self) -> None:
        self.left()
        self._running = {}
        self._sleep()

    def _grace(self, timer: Timer, length: float) -> float:
        """Nobody watches a slow game, so its mover needs time to find that an outage is over.

        One that is found only as the time runs out may have lasted for any length of time.
        """
        if length < DAY or timer.kind not in _SHOWN:
            return GRACE
        stopped_for = length if timer in self.expired else self._now() - (self._ran_at or math.inf)
        return max(GRACE, min(stopped_for, length * LAST_PART))

    def _sleep(self) -> None:
        if self._wake:
            self._wake.cancel()
        waits = [
            min(self._left[timer.key], max(_SAVE_EVERY, length / 20))
            for timer, length in self._running.items()
            if timer not in self.expired
        ]
        self._wake = self._loop.call_later(max(min(waits), 0), self._woken) if waits else None

    def _woken(self) -> None:
        left = self.left()
        # The loop may wake a timer a moment early.
        due = {timer for timer in self._running if left[timer.key] < 0.01} - self.expired
        self.expired |= due
        self._sleep()
        for timer in due:
            self._ring(timer)
        if not due:
            self._save()
