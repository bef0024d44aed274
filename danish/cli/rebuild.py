"""`danish rebuild`: work out every standing afresh from the finished games."""

import argparse
import asyncio
from pathlib import Path

from danish.config import Config


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    subparsers.add_parser(
        "rebuild",
        help="recompute ratings and stats from the finished games",
        description="Recompute every rating, leaderboard and statistic from the finished games. "
        "The bot may be running: each server keeps its old standings until the new are ready.",
    )


def run(args: argparse.Namespace) -> int:
    asyncio.run(_rebuild(Config.from_environment().database))
    return 0


async def _rebuild(database: Path) -> None:
    from tqdm import tqdm

    from danish.storage import Store, require_database, servers, upkeep

    require_database(database)
    store = await Store.open(database)
    try:
        counts = await store.browse(servers.with_games)
        total = sum(games for _, games in counts)
        with tqdm(total=total, unit="game", disable=None, leave=False) as progress:
            for guild_id, games in counts:
                await upkeep.recount(store, guild_id)
                progress.update(games)
    finally:
        await store.close()
    print(f"Rebuilt the standings (servers: {len(counts):,}, finished games: {total:,}).")
