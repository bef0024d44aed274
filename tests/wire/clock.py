"""Time that the server and the bot's process share, and that a test can move forward."""

import mmap
import struct
import time
from pathlib import Path

_DISCORD_EPOCH = 1_420_070_400_000


class Clock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ahead = self._timers = 0.0
        self._last_id = 0
        path.write_bytes(bytes(16))
        with path.open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), 0)

    def now(self) -> float:
        return time.time() + self.ahead

    def move(self, seconds: float, *, timers: bool) -> None:
        self.ahead += seconds
        self._timers += seconds * timers
        self._shared[:] = struct.pack("dd", self.ahead, self._timers)

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, int(self.now() * 1000 - _DISCORD_EPOCH) << 22)
        return self._last_id

    def age_of(self, snowflake: int) -> float:
        return self.now() - ((snowflake >> 22) + _DISCORD_EPOCH) / 1000

    def close(self) -> None:
        self._shared.close()
