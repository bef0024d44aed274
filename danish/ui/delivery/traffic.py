"""What all tables share: Discord's request budget and the processor. Clicks come first."""

import asyncio
import time

from danish.config import Config
from danish.games import Refused
from danish.ui.core.load import PICTURES_YIELD_AT, SAMPLE_EVERY, TABLES_YIELD_AT, Load
from danish.ui.core.metrics import Metrics

# Discord allows a bot 50 a second, not counting those made with an interaction's token.
CHANNEL_REQUESTS_A_SECOND = 40
_BURST_SECONDS = 0.2
_CROWDED_WAIT = 0.25

TABLE_INTERVAL = 1.0
# The answer to a click leaves in these seconds, before the table takes the processor.
_HEAD_START = 0.01
# However busy the bot is, something that was put off starts after this many samples of its lag.
_MOST_SAMPLES_WAITED = 5
# While more edits than this are waiting, they catch up sooner without pictures.
_BACKLOG = 50


class Traffic:
    def __init__(self, config: Config, load: Load, metrics: Metrics) -> None:
        self._load, self._metrics = load, metrics
        self.pace = config.pace
        share = len(config.shard_ids) / (config.shard_count or 1) if config.shard_ids else 1
        # The limit is Discord's, so only a pace that is too quick for people shortens this gap.
        self._request_gap = min(100 * self.pace, 1) / (CHANNEL_REQUESTS_A_SECOND * share)
        self._next_request = 0.0
        self._line = asyncio.Lock()
        self._in_line = 0
        self._spare_time, self._timers = asyncio.Lock(), asyncio.Lock()
        self._put_off = 0

    @property
    def crowded(self) -> bool:
        """Whether requests by the channel route are queueing."""
        return self._in_line * self._request_gap > _CROWDED_WAIT

    @property
    def overloaded(self) -> bool:
        return self._load.overloaded

    def check_capacity(self) -> None:
        """Turn a new game away while the running ones need all that the bot has."""
        if self.overloaded:
            self._metrics.shed("new_games")
            raise Refused("too_busy")

    async def wait_for_clicks(self) -> None:
        """Wait until clicks are answered promptly, so that no clock runs out in an overload."""
        async with self._timers:
            while self.overloaded:  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def channel_request(self) -> None:
        """Wait for a turn on the channel route. Whoever is cancelled uses up none."""
        self._in_line += 1
        try:
            async with self._line:
                now = time.monotonic()
                turn = max(self._next_request, now - _BURST_SECONDS)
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
        pause = last_edit + TABLE_INTERVAL * self.pace - time.monotonic()
        await asyncio.sleep(max(pause, _HEAD_START * self.pace))
        if pictured and not self.spare_a_picture():
            # Let a moment's strain pass, rather than have a table lose its picture for it.
            await asyncio.sleep(TABLE_INTERVAL)
        if not urgent:
            if self._load.lag > TABLES_YIELD_AT:
                self._metrics.shed("table_edits")
            await self.spare_moment()

    async def spare_moment(self) -> None:
        """Wait for a turn at work that answers no click.

        One starts at a time, or all that an overload had put off would bring it back.
        """
        self._put_off += 1
        try:
            async with self._spare_time:
                await asyncio.sleep(0)
                for _ in range(_MOST_SAMPLES_WAITED):
                    if self._load.lag <= TABLES_YIELD_AT:
                        break
                    await asyncio.sleep(SAMPLE_EVERY)
        finally:
            self._put_off -= 1

    def spare_a_picture(self) -> bool:
        busy = self.overloaded or self._put_off > _BACKLOG
        return self._load.lag < PICTURES_YIELD_AT and not busy
