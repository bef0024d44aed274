"""One timer for all that is due at a set time: expiries, reminders, repeats and announcements."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager

from danish.storage import Shards, StorageError, Store, schedule
from danish.storage.schedule import Entry
from danish.tasks import Reconciler, Spawn

log = logging.getLogger(__name__)

#: It returns when to run again, if ever. One that raises or is cut short by a crash is repeated.
Job = Callable[[Entry], Awaitable[float | None]]

# The first retry comes within the life of a nonce, and each later one waits twice as long.
FIRST_RETRY = 15
# The wall clock may jump, and another process may add an entry.
LONGEST_SLEEP = 3600
_MOST_AT_ONCE = 20


class Schedule:
    """An entry runs on the process that has its server, once that server can be reached."""

    def __init__(
        self,
        store: Store,
        shards: Shards,
        now: Callable[[], float],
        spawn: Spawn,
        is_online: Callable[[int | None], bool],
        outages: tuple[type[Exception], ...],
    ) -> None:
        self._outages: tuple[type[Exception], ...] = (StorageError, *outages)
        self._store, self._shards, self._now = store, shards, now
        self._spawn, self._is_online = spawn, is_online
        self._jobs: Mapping[str, Job] = {}
        self._running: set[tuple[str, int]] = set()
        self._held: list[tuple[str, int]] = []
        self._retry_at: dict[Entry, float] = {}
        self._worker = Reconciler(self._start_due, spawn)

    def start(self, jobs: Mapping[str, Job]) -> None:
        """The keys are the kinds of entry."""
        self._jobs = jobs
        self.wake()

    def wake(self) -> None:
        """Look again, because an entry has been written or a server has come back."""
        if self._jobs:
            self._worker.wake()

    async def put(self, kind: str, subject: int, guild_id: int | None, due_at: float) -> None:
        await self._store.write(schedule.put, kind, subject, guild_id, due_at)
        self.wake()

    @contextmanager
    def holding(self, kind: str, subject: int) -> Iterator[None]:
        """Keep an entry from starting until the block ends."""
        self._held.append((kind, subject))
        try:
            yield
        finally:
            self._held.remove((kind, subject))
            self.wake()

    def close(self) -> None:
        self._jobs = {}
        self._worker.cancel_timer()

    async def _start_due(self) -> None:
        now = self._now()
        try:
            entries, following = await self._store.read(schedule.due, self._shards, now)
        except StorageError:
            entries, following = [], now + FIRST_RETRY
        self._retry_at = {entry: at for entry, at in self._retry_at.items() if at > now}
        for entry in entries:
            waiting = entry in self._retry_at or entry[:2] in (*self._running, *self._held)
            room = len(self._running) < _MOST_AT_ONCE
            if room and not waiting and self._is_online(entry.guild_id):
                self._running.add(entry[:2])
                self._spawn(self._run(entry))
        wake_at = min(now + LONGEST_SLEEP, *self._retry_at.values(), following or float("inf"))
        # A timer may fire a moment early, when nothing would be due yet.
        self._worker.wake_in(max(wake_at - self._now(), 0) + 0.01)

    async def _run(self, entry: Entry) -> None:
        try:
            if begun := await self._store.write(schedule.begin, entry):
                entry = begun
                again_at = await self._jobs[entry.kind](entry)
                await self._store.write(schedule.finish, entry, again_at)
        except Exception as error:
            wait = min(FIRST_RETRY * 2 ** min(max(entry.tries - 1, 0), 10), LONGEST_SLEEP)
            self._retry_at[entry] = self._now() + wait
            if isinstance(error, self._outages):  # Its text could hold a token.
                log.warning("The %s job met %s", entry.kind, type(error).__name__)
            else:
                log.exception("The %s job failed, and will be tried again", entry.kind)
        finally:
            self._running.discard(entry[:2])
            self.wake()
