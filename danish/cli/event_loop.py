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
    # A collection stops every game, and play makes few cycles. So only growth should start one,
    # and not the objects of a burst of clicks, which are freed anyway.
    gc.set_threshold(50_000, 1, 1)
    # The database's thread needs the interpreter after each statement, and saves queue behind it.
    sys.setswitchinterval(0.0005)
    run(main)
