"""Ending cleanly on Ctrl-C and SIGTERM."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

CLOSE_TIMEOUT = 8  # Docker kills a process 10 seconds after asking it to stop.

log = logging.getLogger(__name__)


async def until_stopped(
    work: Coroutine[Any, Any, None], close: Callable[[], Awaitable[None]]
) -> None:
    """Run `work` until it ends or a signal cancels it, then `close`. Raises what `work` raises."""
    loop = asyncio.get_running_loop()
    task = loop.create_task(work)
    deadline = threading.Timer(CLOSE_TIMEOUT, _give_up)
    deadline.daemon = True

    def stop() -> None:
        # A second signal must not cut the tidying short.
        if not deadline.is_alive():
            log.info("Stopping")
            deadline.start()
            task.cancel()

    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            try:
                loop.add_signal_handler(number, stop)
            except NotImplementedError:  # Windows has no signal handlers in its event loop.
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()
    finally:
        await close()


def _give_up() -> None:
    log.error("Still closing after %d s, so leaving now. Every move made is saved.", CLOSE_TIMEOUT)
    os._exit(1)
