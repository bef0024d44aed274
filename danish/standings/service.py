"""Applies each saved result to its server's standings, exactly once.

The database records how far each server has been counted, in the transaction that counts. So any
of these methods may be repeated, run at once or cut short by a crash.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from danish.games import Announcement, Finished, Voided
from danish.storage import RatingChange, Shards, StorageError, Store, standings, upkeep
from danish.tasks import Spawn

log = logging.getLogger(__name__)


class Standings:
    def __init__(self, store: Store, spawn: Spawn, announce: Callable[[Voided], None]) -> None:
        self._announce = announce
        self._store = store
        self._spawn = spawn

    def hear(self, news: Announcement) -> None:
        """Count a result in the background."""
        if isinstance(news, Finished) and news.game.counts and news.game.guild_id:
            self._spawn(self._try(self.update, news.game.guild_id))

    async def catch_up(self, shards: Shards) -> None:
        """Count the results, and finish the recounts, that a crash or a failed write left."""
        for guild_id in await self._store.browse(standings.out_of_date, shards):
            await self.update(guild_id)
            await upkeep.finish_recount(self._store, guild_id)

    async def update(self, guild_id: int) -> None:
        """Wait until every saved result of the server is counted. Raises StorageError."""
        if await self._store.read(standings.is_behind, guild_id):
            await self._store.write_in_steps(standings.count_some, guild_id)

    async def rating_changes(self, game_id: int) -> dict[int, RatingChange]:
        """By user id. Empty if the game is not rated. Raises StorageError."""
        if guild_id := await self._store.read(standings.counted_on, game_id):
            await self.update(guild_id)
        return await self._store.read(standings.rating_changes, game_id)

    async def set_voided(self, guild_id: int, game_id: int, voided: bool) -> None:
        """Void or restore a game. The server is recounted in the background."""
        if await self._store.write(standings.set_voided, guild_id, game_id, voided):
            log.info("Game %d is %s", game_id, "voided" if voided else "restored")
            self._spawn(self._try(partial(upkeep.finish_recount, self._store), guild_id))
            self._announce(Voided(guild_id))

    async def _try(self, work: Callable[[int], Awaitable[None]], guild_id: int) -> None:
        try:
            await work(guild_id)
        except StorageError as error:
            log.warning("The standings of server %d will catch up later: %s", guild_id, error)
