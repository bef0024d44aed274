"""The event loop that the bot runs on."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any

try:
    from uvloop import run
except ImportError:  # uvloop has no wheel for this machine
    from asyncio import run  # type: ignore[assignment]


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    # The database's thread needs the interpreter after each statement, and saves queue behind it.
    sys.setswitchinterval(0.0005)
    # By default a busy bot is stopped for a full collection every few seconds.
    gc.set_threshold(20_000)
    run(main)
