"""Saves that nobody waits for, of facts that a restart could do without."""

from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from .connection import Job
from .errors import StorageError
from .store import Store

T = TypeVar("T")


class WriteBehindBuffer(Generic[T]):
    """Changes made during one write share the next, so they never queue in front of moves.

    `job` is given each game's latest value. A write that fails is not tried again.
    """

    def __init__(
        self,
        store: Store,
        job: Job[[Mapping[int, T]], None],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._store, self._job, self._spawn = store, job, spawn
        self._unsaved: dict[int, T] = {}
        self._saving = False

    def save(self, game_id: int, value: T) -> None:
        self._unsaved[game_id] = value
        if not self._saving:
            self._saving = True
            self._spawn(self.flush())

    async def flush(self) -> None:
        try:
            while self._unsaved:
                due, self._unsaved = self._unsaved, {}
                with suppress(StorageError):
                    await self._store.write(self._job, due)
        finally:
            self._saving = False
