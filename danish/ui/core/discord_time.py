"""The time as Discord has it, whatever the host's clock says or however it jumps."""

import time
from collections import deque

import discord


class DiscordTime:
    """Monotonic time, lined up with the timestamps in the ids that Discord sends."""

    def __init__(self) -> None:
        self._offsets: deque[float] = deque(maxlen=32)
        self._offset: float | None = None

    def observe(self, snowflake: int) -> None:
        """Take the id of something that has just been made."""
        made = discord.utils.snowflake_time(snowflake).timestamp()
        self._offsets.append(made - time.monotonic())
        self._offset = max(self._offsets)  # from the one that arrived with the least delay

    def now(self) -> float:
        """A Unix time. Until Discord has been heard from, the host's."""
        if self._offset is None:
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset
