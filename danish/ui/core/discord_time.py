"""The time as Discord has it, whatever the host's clock says or however it jumps."""

import time

import discord

# A host's clock is taken to gain at most this many seconds a second.
_DRIFT = 0.001


def made_at(snowflake: int) -> float:
    """The Unix time in an id. `snowflake_time` goes by a datetime, which is far slower."""
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordTime:
    """Monotonic time, lined up with the timestamps in the ids that Discord sends."""

    def __init__(self) -> None:
        self._offset: float | None = None
        self._observed_at = 0.0

    def observe(self, snowflake: int) -> float:
        """Take the id of something that has just been made, and give its age in seconds."""
        made = made_at(snowflake)
        now = time.monotonic()
        offset = made - now
        if self._offset is not None:
            # The id that arrived with the least delay gives the largest offset, and the truest.
            offset = max(offset, self._offset - _DRIFT * (now - self._observed_at))
        self._offset, self._observed_at = offset, now
        return now + offset - made

    def now(self) -> float:
        """Give the Unix time, which is the host's until Discord has been heard from."""
        if self._offset is None:
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset
