"""Long jobs, done in short steps so that no move waits behind them."""

import logging
from collections.abc import Set

from . import private_games, retention, standings
from .shards import Shards
from .store import Store

log = logging.getLogger(__name__)


async def recount(store: Store, guild_id: int) -> None:
    """Work out a server's standings afresh from its finished games."""
    await store.write(standings.begin_recount, guild_id)
    await finish_recount(store, guild_id)


async def finish_recount(store: Store, guild_id: int) -> None:
    """Finish any recount of this server, and delete the standings that it replaced."""
    await store.write_in_steps(standings.count_some, guild_id, "draft")
    await store.write_in_steps(retention.delete_some)


async def purge_expired(store: Store, present: Set[int], shards: Shards, now: float) -> None:
    """Given every server that the bot is in on these shards, delete what is overdue."""
    for guild_id in await store.write(retention.expire_servers, present, shards, now):
        log.info("Deleting the data of server %d, which no longer uses the bot", guild_id)
    await store.write_in_steps(retention.delete_some)
    await store.write_in_steps(retention.delete_expired_games, now)
    await store.write(private_games.expire, now)
