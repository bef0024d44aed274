"""What all tables share: Discord's request budget and the processor. Clicks come first."""

import asyncio
import math
import time

from danish.config import Config
from danish.ui.core.click_queue import TOO_OLD, ClickQueue
from danish.ui.core.metrics import Metrics

# Discord allows a bot 50 a second, not counting those made with an interaction's token.
CHANNEL_REQUESTS_A_SECOND = 40
_BURST = 0.2  # seconds' worth
_CROWDED_WAIT = 0.25

TABLE_INTERVAL = 1.0
# A click takes several rounds of the event loop. When rounds or clicks run this many seconds late,
# pictures give way, and then table edits.
PICTURES_YIELD_AT = 0.015
EDITS_YIELD_AT = 0.04
LONGEST_YIELD = 15
#: The same while clicks are close to being dropped.
OVERLOADED_YIELD = 60
_LOOK_AGAIN = 0.05
# Pictures may fill a core up to this share. The rest lets clicks catch up after a pause.
BUSIEST = 0.85
FEW_PICTURES_A_SECOND = 10


class Traffic:
    def __init__(self, config: Config, clicks: ClickQueue, metrics: Metrics) -> None:
        self._clicks, self._metrics = clicks, metrics
        self.pace = config.pace
        share = len(config.shard_ids) / (config.shard_count or 1) if config.shard_ids else 1
        self._request_gap = 1 / (CHANNEL_REQUESTS_A_SECOND * share) if self.pace else 0
        self._next_request = 0.0
        self._line = asyncio.Lock()
        self._in_line = 0
        self._put_off = asyncio.Lock()
        self._lag = _Lag()
        self._spare_time = _SpareTime()
        self._last_picture = -math.inf

    @property
    def crowded(self) -> bool:
        """Whether requests by the channel route are queueing."""
        return self._in_line * self._request_gap > _CROWDED_WAIT

    @property
    def overloaded(self) -> bool:
        return self._clicks.busy

    @property
    def lag(self) -> float:
        """How many seconds late the event loop has lately been."""
        return self._lag.seconds

    @property
    def _behind(self) -> float:
        return max(self._lag.seconds, self._clicks.delay)

    async def wait_for_clicks(self) -> None:
        """Wait until every click that has arrived has been started or dropped."""
        if self._clicks.delay:
            await asyncio.sleep(TOO_OLD)

    async def channel_request(self) -> None:
        """Wait for a turn on the channel route. Whoever is cancelled uses up none."""
        self._in_line += 1
        try:
            async with self._line:
                now = time.monotonic()
                turn = max(self._next_request, now - _BURST)
                if turn > now:
                    await asyncio.sleep(turn - now)
                self._next_request = turn + self._request_gap
        finally:
            self._in_line -= 1

    async def wait_for_room(self) -> None:
        """Wait until the channel route has room for a table and an alert that nobody asked for."""
        await asyncio.sleep(2 * self._request_gap)
        for _ in range(self._in_line):
            await asyncio.sleep(self._request_gap)

    async def wait_to_edit(self, last_edit: float) -> None:
        """Wait until a table may be edited again."""
        if not self.pace:
            return
        await self._lag.sleep(max(0, last_edit + TABLE_INTERVAL * self.pace - time.monotonic()))
        if self.overloaded or self._behind > EDITS_YIELD_AT:
            self._metrics.shed("table_edits")
        give_up = time.monotonic() + LONGEST_YIELD
        while self._behind > EDITS_YIELD_AT and time.monotonic() < give_up:
            await self._lag.sleep(TABLE_INTERVAL)
        if self.overloaded:
            await self.wait_out_overload()

    async def wait_out_overload(self) -> None:
        """Those who wait go on one at a time, between clicks, or they would overload it again."""
        give_up = time.monotonic() + OVERLOADED_YIELD - LONGEST_YIELD
        async with self._put_off:
            while True:
                await self._lag.sleep(_LOOK_AGAIN)
                calm = not self.overloaded and self._behind < EDITS_YIELD_AT / 2
                if calm or time.monotonic() > give_up:
                    return

    async def wait_for_picture(self) -> None:
        """Let a moment's strain pass, rather than have a table lose its picture for it."""
        if self.pace and (self._behind > PICTURES_YIELD_AT or self._spare_time.left() <= 0):
            await asyncio.sleep(TABLE_INTERVAL)

    def spare_a_picture(self) -> bool:
        if not self.pace:
            return True
        if self._behind > PICTURES_YIELD_AT:
            return False
        now = time.monotonic()
        spare = self._spare_time.left() > 0 or now - self._last_picture > 1 / FEW_PICTURES_A_SECOND
        if spare:
            self._last_picture = now
        return spare


class _SpareTime:
    """CPU seconds that the process has lately left unused of its share."""

    _MOST, _LEAST = 0.3, -0.1

    def __init__(self) -> None:
        self._left = 0.0
        self._unused = -math.inf

    def left(self) -> float:
        before, self._unused = self._unused, BUSIEST * time.monotonic() - time.process_time()
        self._left = min(max(self._left + self._unused - before, self._LEAST), self._MOST)
        return self._left


class _Lag:
    """How late the event loop has been waking tables in the last second or so.

    It takes many late tables to raise it. A few cannot be the cause, so they give up nothing.
    """

    _WEIGHT = 0.02
    _LATEST = 0.2

    def __init__(self) -> None:
        self._mean = 0.0
        self._at = time.monotonic()

    @property
    def seconds(self) -> float:
        return self._mean * math.exp(min(0, self._at - time.monotonic()))

    async def sleep(self, seconds: float) -> None:
        due = time.monotonic() + seconds
        await asyncio.sleep(seconds)
        now, mean = time.monotonic(), self.seconds
        self._mean = mean + (min(now - due, self._LATEST) - mean) * self._WEIGHT
        self._at = now
