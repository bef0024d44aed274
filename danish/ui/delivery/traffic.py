"""What all tables share: Discord's request budget and the processor. Clicks come first."""

import asyncio
import math
import time

from danish.config import Config
from danish.games import Refused
from danish.ui.core.click_queue import TOO_OLD, ClickQueue
from danish.ui.core.metrics import Metrics

from .edit_queue import EditQueue

# Discord allows a bot 50 a second, not counting those made with an interaction's token.
CHANNEL_REQUESTS_A_SECOND = 40
_BURST = 0.2  # seconds' worth
_CROWDED_WAIT = 0.25

TABLE_INTERVAL = 1.0
# As table edits fall this many seconds behind, pictures give way, and then new games.
PICTURES_YIELD_AT = 0.5
NEW_GAMES_YIELD_AT = 5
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
        self.edits = EditQueue(config.pace)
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
    def _strained(self) -> bool:
        return self.overloaded or self.edits.delay > PICTURES_YIELD_AT

    def check_capacity(self) -> None:
        """Turn a new game away while the running ones need all that the bot has."""
        if self.overloaded or self.edits.delay > NEW_GAMES_YIELD_AT:
            self._metrics.shed("new_games")
            raise Refused("too_busy")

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

    async def wait_to_edit(self, last_edit: float, *, pictured: bool, urgent: bool) -> None:
        """Wait until a table may be edited again."""
        if not self.pace:
            return
        pause = last_edit + TABLE_INTERVAL * self.pace - time.monotonic()
        if pictured and (self._strained or self._spare_time.left() <= 0):
            # Let a moment's strain pass, rather than have a table lose its picture for it.
            pause = max(pause, TABLE_INTERVAL)
        if pause > 0:
            await asyncio.sleep(pause)
        if self.edits.delay > TABLE_INTERVAL and not urgent:
            self._metrics.shed("table_edits")
        await self.edits.wait(urgent=urgent)

    def spare_a_picture(self) -> bool:
        if not self.pace:
            return True
        if self._strained:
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
