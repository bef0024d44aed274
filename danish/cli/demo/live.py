"""SimCord's preview, made to run in real time.

The preview is built for tests. Its clock stands still, a click waits for the bot's timers, and it
refuses a click that meets a redraw. Changing that overrides three of its private methods, all here.
"""

import asyncio
import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

TICK = 0.1  # seconds

log = logging.getLogger(__name__)


class LiveEnv(simcord.Env):
    @property
    def lag(self) -> float:
        """How many seconds SimCord's clock is behind the real one."""
        return max(0.0, (datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, *timer: Any) -> None:
        """Only `advance_time` fires timers, so that no click waits for a computer's pause."""


class LivePreview:
    def __init__(self, env: LiveEnv, preview: Preview) -> None:
        self._env, self._preview = env, preview
        self._lock = asyncio.Lock()  # SimCord does one thing at a time
        self._act = preview._action
        preview._action = self._act_under_lock  # type: ignore[method-assign]
        preview._media_worker = _InProcessMediaWorker()

    async def run(self) -> None:
        """Keep the clock going and the pages fresh, until the page ends the session."""
        closed = asyncio.create_task(self._preview.wait_closed())
        drawn = 0
        while not (await asyncio.wait([closed], timeout=TICK))[0]:
            async with self._lock:
                try:
                    await self._env.advance_time(self._env.lag)
                    if drawn != len(self._env.http_requests):
                        drawn = len(self._env.http_requests)
                        await self._preview.refresh()
                except (TimeoutError, simcord.SetupError) as error:
                    log.warning("The page may be behind: %s", error)

    async def _act_under_lock(
        self, context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with self._lock:
            # The page polls, so it may be a redraw behind. On Discord such a click counts too.
            revision = self._preview._get_page(context_id).revision
            if isinstance(body, Mapping):
                body = {**body, "published_revision": revision}
            return await self._act(context_id, body)


class _InProcessMediaWorker(MediaWorker):
    """Decodes pictures in a thread. They are the bot's own, so they need no sandbox process."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return await asyncio.to_thread(_process_media, blob, media_time)
