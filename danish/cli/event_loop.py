"""The event loop that the bot runs on."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

try:
    from uvloop import run
except ImportError:  # uvloop has no wheel for this machine
    from asyncio import run  # type: ignore[assignment]

#: Seconds between collections of all garbage. New objects are looked at every second.
FULL_COLLECTION_EVERY = 3600


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    async def with_collections() -> None:
        _collect_garbage(1)
        await main

    # The database's thread needs the interpreter after each statement, and saves queue behind it.
    sys.setswitchinterval(0.0005)
    # Left to itself Python walks every game again and again, which stops them all for a while.
    gc.disable()
    try:
        run(with_collections())
    finally:
        gc.enable()


def _collect_garbage(second: int) -> None:
    gc.collect(0 if second % FULL_COLLECTION_EVERY else 2)
    asyncio.get_running_loop().call_later(1, _collect_garbage, second + 1)
