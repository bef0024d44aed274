"""Work that outlives the click that caused it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)

# Seconds that closing waits for answers on their way.
LAST_ANSWERS = 2

Spawn = Callable[[Coroutine[Any, Any, None]], None]


class BackgroundTasks:
    """Holds each task until it ends, logs its failure, and can stop them all."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._answers: set[asyncio.Task[Any]] = set()
        self.closed = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self.closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Have `close` give the current task a moment to finish, and then stop it."""
        task = asyncio.current_task()
        assert task is not None
        self._answers.add(task)
        try:
            yield
        finally:
            self._answers.discard(task)

    async def close(self) -> None:
        self.closed = True
        if self._answers:
            await asyncio.wait(self._answers, timeout=LAST_ANSWERS)
        tasks = self._tasks | self._answers
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)


class Reconciler:
    """Runs `work` after every `wake`, one run at a time. Wakes during a run share the next.

    It holds a task only while there is work.
    """

    def __init__(self, work: Callable[[], Awaitable[None]], spawn: Spawn) -> None:
        self._work, self._spawn = work, spawn
        self._dirty = False  # A wake has come since the last run began.
        self._working = False  # A task exists, and will run again if it finds `_dirty`.
        self._timer: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        self._dirty = True
        if not self._working:
            self._working = True
            self._spawn(self._run())

    def wake_in(self, seconds: float) -> None:
        """Run then, unless a run begins sooner."""
        self.cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _run(self) -> None:
        try:
            while self._dirty:
                self._dirty = False
                self.cancel_timer()
                await self._work()
        finally:
            self._working = False
