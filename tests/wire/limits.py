"""Discord's rate limits, with the figures that its users report."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from .clock import Clock
from .trouble import Request


class Limit(NamedTuple):
    name: str
    requests: int
    seconds: int


GLOBAL = Limit("global", 50, 1)
CHANNEL = Limit("channel", 5, 5)
OLD_MESSAGE = Limit("old message", 3, 6)
TOKEN = Limit("token", 5, 2)
FOLLOW_UPS = Limit("follow-ups", 30, 60)
THREADS = Limit("threads", 50, 300)


class Exceeded(Exception):
    def __init__(self, limit: Limit, retry_after: float) -> None:
        self.limit, self.retry_after = limit, retry_after


@dataclass(slots=True)
class _Window:
    ends: float
    left: int


class Limits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._windows: dict[object, _Window] = {}
        self._sweep_at = 0.0

    def spend(self, request: Request) -> dict[str, str]:
        """The headers of the answer. Raises Exceeded."""
        if request.kind == "callback":
            return {}
        if request.interaction:
            if request.kind == "follow_up":
                self._spend(FOLLOW_UPS, request.channel)
            return self._spend(TOKEN, request.interaction.id)
        self._spend(GLOBAL, None)
        if not request.channel:
            return {}
        if request.path.endswith("/threads"):
            self._spend(THREADS, request.channel.guild_id)
        if request.kind == "edit" and request.message:
            age = self._clock.age_of(request.message.id)
            if age > 3600:
                self._spend(OLD_MESSAGE, request.channel)
        return self._spend(CHANNEL._replace(name=f"channel {request.kind}"), request.channel)

    def _spend(self, limit: Limit, scope: object) -> dict[str, str]:
        now = self._clock.now()
        if now > self._sweep_at:
            self._windows = {key: w for key, w in self._windows.items() if w.ends > now}
            self._sweep_at = now + 60
        window = self._windows.get((limit, scope))
        if window is None or window.ends <= now:
            window = self._windows[limit, scope] = _Window(now + limit.seconds, limit.requests)
        wait = window.ends - now + 0.001
        if not window.left:
            raise Exceeded(limit, wait)
        window.left -= 1
        return {
            "X-RateLimit-Bucket": limit.name.replace(" ", "-"),
            "X-RateLimit-Limit": str(limit.requests),
            "X-RateLimit-Remaining": str(window.left),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
