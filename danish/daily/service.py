"""Chooses each day's deal, and gives each person one try at it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from danish.games import Games, Player, Private, Setup, Table
from danish.origin import Daily
from danish.players import WorkerPool
from danish.players.pool import WorkerLost
from danish.storage import StorageError, Store, daily
from danish.tasks import BackgroundTasks

from .deals import OPPONENT, Deal, Trial, candidate_deal, screen

log = logging.getLogger(__name__)

#: Seconds from a start until deals are chosen in the background, and between that work's slices.
PREPARE_AFTER, PREPARE_PAUSE = 30, 2
#: Seconds before background work that failed is tried again.
RETRY_AFTER = 600


def end_of(day: date) -> int:
    """The Unix time of the midnight that ends it."""
    return int(datetime.combine(day + timedelta(1), time(), UTC).timestamp())


class DailyDeals:
    """A try's score is saved by the store, in one transaction with the game's result."""

    def __init__(
        self,
        store: Store,
        games: Games,
        pool: WorkerPool,
        tasks: BackgroundTasks,
        now: Callable[[], float],
    ) -> None:
        self._store, self._games, self._pool, self._now = store, games, pool, now
        self._tasks = tasks
        self._choosing = asyncio.Lock()
        self._preparing = False

    def today(self) -> date:
        return datetime.fromtimestamp(self._now(), UTC).date()

    async def begin(self, person: Player, setup: Setup, day: date) -> Table | None:
        """None if they have had their try that day. Raises Refused if one is under way."""
        assert person.user_id is not None
        deal = await self.deal(day)
        if await self._store.read(daily.result, person.user_id, day):
            return None
        table = await self._games.open(
            Private(person.user_id, "daily"),
            Daily(day, deal.replies),
            setup,
            [person],
            computers=[OPPONENT],
            rng=Random(deal.cards),
        )
        await self.note_try(person.user_id, day)
        return table

    async def note_try(self, user_id: int, day: date) -> None:
        """Remember a try at today's deal, so that an erasure does not give another."""
        if day >= self.today():
            await self._store.write(daily.note_try, user_id, day)

    async def deal(self, day: date) -> Deal:
        """If none has been chosen for that day, this takes some seconds."""
        secret = await self._store.read(daily.secret)
        number = await self._store.read(daily.candidate, day)
        if number is None:
            async with self._choosing:
                number = await self._store.read(daily.candidate, day)
                if number is None:
                    number = await screen(secret, day, self._pool.run_in_background)
                    number = await self._store.write(daily.choose, day, number)
        return candidate_deal(secret, day, number)

    def expire_tries(self) -> None:
        """From now on, forget each day's tries when it ends."""
        self._tasks.spawn(self._every_day(lambda day: self._store.write(daily.forget_tries, day)))

    def prepare_deals(self) -> None:
        """From now on, have today's deal and tomorrow's chosen before anyone asks."""
        if not self._preparing:
            self._preparing = True
            self._tasks.spawn(self._every_day(self._prepare, PREPARE_AFTER))

    async def _every_day(self, work: Callable[[date], Awaitable[None]], delay: float = 0) -> None:
        while True:
            await asyncio.sleep(delay)
            today = self.today()
            try:
                await work(today)
                delay = end_of(today) - self._now()
            except (StorageError, WorkerLost, OSError) as error:
                log.warning("The daily deal's upkeep will be tried again: %r", error)
                delay = RETRY_AFTER

    async def _prepare(self, today: date) -> None:
        """Whoever asks meanwhile does not wait for this, and arrives at the same deal."""

        async def run_gently(trial: Trial) -> int:
            await asyncio.sleep(PREPARE_PAUSE)
            return await self._pool.run_in_background(trial)

        secret = await self._store.read(daily.secret)
        for day in (today, today + timedelta(1)):
            if await self._store.read(daily.candidate, day) is None:
                await self._store.write(daily.choose, day, await screen(secret, day, run_gently))
