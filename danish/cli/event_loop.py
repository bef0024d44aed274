"""The event loop that the bot runs on."""

import gc
from collections.abc import Coroutine
from typing import Any

try:
    from uvloop import run
except ImportError:  # uvloop has no wheel for this machine
    from asyncio import run  # type: ignore[assignment]


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    # At Python's own thresholds, collecting garbage takes a twenty-fifth of a move's time.
    gc.set_threshold(5000, 5, 2)
    run(main)
