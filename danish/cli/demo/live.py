"""SimCord's preview, made to run in real time.

The preview is built for tests. Its clock stands still, a click waits for the bot's timers, it
refuses a click that meets a redraw, a menu keeps its value when its message is edited, it cannot
open a thread, and it can be wider than a phone. Changing that overrides some of its private
methods, all here.
"""

import asyncio
import logging
import zlib
from collections.abc import Awaitable, Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import simcord
from aiohttp import web
from discord import ComponentType
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

TICK_SECONDS = 0.1
_MENUS = {kind.value for kind in ComponentType if kind.name.endswith("select")}
# Otherwise a command's long description widens the box, and pushes Send off the screen.
_STYLE = ".channel-composer { grid-template-columns: minmax(0, 1fr); }"
# Otherwise a command that a message names takes the margins of one that is being typed.
_STYLE += " article .command-mention { margin: 0; padding: 0 2px !important; }"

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
        self._lock = asyncio.Lock()  # SimCord does one thing at a time.
        self._act = preview._action
        preview._action = self._act_under_lock  # type: ignore[method-assign]
        preview._media_worker = InProcessMediaWorker()
        self._publish = preview._publish
        preview._publish = self._publish_with_fresh_menus  # type: ignore[method-assign]

    async def run(self, tick: Callable[[], Awaitable[simcord.ChannelHandle | None]]) -> None:
        """Keep the clock going and the pages fresh, until the page ends the session."""
        closed = asyncio.create_task(self._preview.wait_closed())
        drawn = 0
        while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
            async with self._lock:
                try:
                    await self._env.advance_time(self._env.lag)
                    channel = await tick()
                    if channel and channel.id != self._preview.channel.id:
                        self._go_to(channel)
                        drawn = 0
                    if drawn != len(self._env.http_requests):
                        drawn = len(self._env.http_requests)
                        await self._preview.refresh()
                except (TimeoutError, simcord.SetupError) as error:
                    log.warning("The page may be behind: %s", error)

    def _go_to(self, channel: simcord.ChannelHandle) -> None:
        preview = self._preview
        preview.channel = channel
        for page in preview._pages.values():
            preview._clear_page_assets(page)
            page.channel_id, page.window_end_id = channel.id, None
            page.target_id = preview._initial_target(page.viewer, channel.id)
            page.generation += 1

    async def _act_under_lock(
        self, context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with self._lock:
            # The page polls, so it may be a redraw behind. On Discord such a click counts too.
            revision = self._preview._get_page(context_id).revision
            if isinstance(body, Mapping):
                body = {**body, "published_revision": revision}
            return await self._act(context_id, body)

    def _publish_with_fresh_menus(self, page: Any, **options: Any) -> None:
        for message in self._env.backend.messages.get(page.channel_id, {}).values():
            _renumber_menus(message.components, message.edited_timestamp)
        self._publish(page, **options)


def fit_phones(preview: Preview) -> None:
    """Add to the style sheet of a preview that has not started yet."""
    serve = preview._server._static

    async def serve_with_style(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if response.content_type == "text/css":
            response.text = f"{response.text}\n{_STYLE}"
        return response

    preview._server._static = serve_with_style  # type: ignore[method-assign]


def _renumber_menus(components: Iterable[dict[str, Any]], edited_at: str | None) -> None:
    """The page remembers a menu's value by its id, so each edit gives the menu a new one."""
    for component in components:
        _renumber_menus(component.get("components", ()), edited_at)
        if component["type"] in _MENUS:
            state = edited_at, component | {"id": None}
            component["id"] = zlib.crc32(repr(state).encode()) >> 1


class InProcessMediaWorker(MediaWorker):
    """Decodes pictures in a thread. They are the bot's own, so they need no sandbox process."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return await asyncio.to_thread(_process_media, blob, media_time)
