"""Work that outlives the click that caused it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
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
