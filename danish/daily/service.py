"""Chooses each day's deal, and gives each person one try at it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from random import Random

from danish.games import Games, Player, Private, Setup, Table
from danish.players import WorkerPool
from danish.players.pool import WorkerLost
from danish.storage import StorageError, Store, daily
from danish.tasks import BackgroundTasks

from .deals import OPPONENT, Deal, candidate_deal, screen

#: The kind of private game.
DAILY = "daily"
#: Seconds from a day's first try until the next day's deal is chosen, so that nobody waits for it.
PREPARE_AFTER = 600


def day_of(table: Table) -> date:
    return date.fromisoformat(table.tags[daily.TAG])


class Daily:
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
        self._prepared: date | None = None

    def today(self) -> date:
        return datetime.fromtimestamp(self._now(), UTC).date()

    async def begin(self, person: Player, setup: Setup, day: date) -> Table | None:
        """None if they have had their try that day. Raises Refused if one is under way."""
        assert person.user_id is not None
        deal = await self.deal(day)
        if self._prepared != (tomorrow := day + timedelta(1)):
            self._prepared = tomorrow
            self._tasks.spawn(self._prepare(tomorrow))
        if await self._store.read(daily.result, person.user_id, day):
            return None
        return await self._games.open(
            Private(person.user_id, DAILY),
            setup,
            [person],
            computers=[OPPONENT],
            rng=Random(deal.cards),
            seed=deal.replies,
            tags={daily.TAG: str(day)},
        )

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

    async def _prepare(self, day: date) -> None:
        await asyncio.sleep(PREPARE_AFTER)
        with suppress(StorageError, WorkerLost, OSError):  # that day's first player will wait
            await self.deal(day)
