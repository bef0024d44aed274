"""What all tables share: Discord's request budget and the processor. Clicks come first."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from danish.config import Config

# Discord allows a bot 50 a second, not counting those made with an interaction's token.
CHANNEL_REQUESTS_A_SECOND = 40
TIGHT_WAIT = 0.25
TABLE_INTERVAL = 1.0
PICTURES_A_SECOND = 25
BUSY_LAG = 0.03


class Traffic:
    def __init__(self, config: Config) -> None:
        self.pace = config.pace
        share = len(config.shard_ids) / (config.shard_count or 1) if config.shard_ids else 1
        self._request_gap = 1 / (CHANNEL_REQUESTS_A_SECOND * share) if self.pace else 0
        self._next_request = 0.0
        self._next_picture = 0.0
        self._lag = 0.0
        self._painter = ThreadPoolExecutor(1, "painter")

    @property
    def tight(self) -> bool:
        """Whether requests by the channel route are queueing."""
        return self._next_request - time.monotonic() > TIGHT_WAIT

    async def channel_request(self) -> None:
        """Wait for a turn on the channel route."""
        now = time.monotonic()
        turn = max(self._next_request, now - TIGHT_WAIT)
        self._next_request = turn + self._request_gap
        if turn > now:
            await asyncio.sleep(turn - now)

    async def table_turn(self, last_edit: float) -> None:
        """Wait until a table may be edited again: longer, the further behind the loop is."""
        if not self.pace:
            return
        wait = max(0, last_edit + TABLE_INTERVAL * self.pace - time.monotonic())
        due = time.monotonic() + wait
        await asyncio.sleep(wait)
        self._lag += (min(time.monotonic() - due, 1) - self._lag) / 10
        if self._lag > BUSY_LAG:
            await asyncio.sleep(self._lag * 20)

    def spare_a_picture(self) -> bool:
        if not self.pace:
            return True
        now = time.monotonic()
        turn = max(self._next_picture, now - 1)
        if self._lag > BUSY_LAG or turn > now:
            return False
        self._next_picture = turn + 1 / PICTURES_A_SECOND
        return True

    async def paint(self, draw: Callable[[], bytes]) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._painter, draw)

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)
