"""Several processes on one database: `python -m benchmarks.shards [PART ...]`.

Only the storage layer runs, so that a small machine can stand in for eight busy bots. The saves are
real games' documents, each commit is synced, and results are saved and counted as often as in play.
"""

import asyncio
import math
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

from danish.games import document
from danish.storage import StorageError, Store, files
from tests.storage.results import GUILD, finish, played

from .crowd import percentile
from .load import EVERY, MANY_GAMES
from .saved import SEATS, under_way
from .targets import Targets, heading, run_parts

PROCESSES = (1, 2, 4, 8)
MOVES_A_GAME = 130
#: With no pause between saves, each process has this many games.
EAGER_GAMES = 32
_STARTING = 2  # seconds a process


async def paced(targets: Targets, seconds: float) -> None:
    heading(f"Each process with {MANY_GAMES:,} games that move every {EVERY} s")
    waits = await _compare(MANY_GAMES, EVERY, seconds / 3)
    due = PROCESSES[-1] * MANY_GAMES / EVERY * seconds / 3
    targets.at_most("Moves due and not saved, at the most, %", 100 * (1 - len(waits) / due), 3)
    targets.at_most("Saves refused", waits.count(math.inf), 0)


async def eager(targets: Targets, seconds: float) -> None:
    heading(f"Each process with {EAGER_GAMES} games that move as fast as they are saved")
    await _compare(EAGER_GAMES, 0, seconds / 6)


async def _compare(games: int, every: float, seconds: float) -> list[float]:
    """Print a row for each number of processes, and give the last one's waits."""
    print("Processes  Moves saved/s  Median, ms  p99, ms  Slowest, ms  Refused")
    documents, loop = [document.write(game) for game in under_way(50)], asyncio.get_running_loop()
    for count in PROCESSES:
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(count, get_context("spawn")) as pool,
        ):
            files.prepare(path := Path(folder, "danish.db"))
            start = time.time() + _STARTING * (count + 1)
            shard = partial(_shard, path, documents, games, every, start, seconds)
            parts = await asyncio.gather(
                *(loop.run_in_executor(pool, shard, number) for number in range(count))
            )
        waits = sorted(wait for part in parts for wait in part)
        refused = waits.count(math.inf)
        print(
            f"{count:9}{(len(waits) - refused) / seconds:15,.0f}"
            f"{1000 * percentile(waits, 50):12.1f}{1000 * percentile(waits, 99):9.0f}"
            f"{1000 * waits[-1]:13.0f}{refused:9}",
            flush=True,
        )
    return waits


def _shard(
    path: Path,
    documents: Sequence[str],
    games: int,
    every: float,
    start: float,
    seconds: float,
    number: int,
) -> list[float]:
    """The seconds that each save took, with infinity for one that was refused."""
    rng, waits = Random(number), list[float]()

    async def play(store: Store, game: int) -> None:
        game_id, guild_id = 10**9 + number * games + game, GUILD + number * games + game
        due = start + rng.uniform(0, every)
        while max(due, time.time()) < start + seconds:
            await asyncio.sleep(due - time.time())
            began, wait = time.perf_counter(), math.inf
            with suppress(StorageError):
                await store.save_table(game_id, guild_id, rng.choice(documents))
                saved = time.perf_counter()
                if rng.randrange(MOVES_A_GAME) == 0:
                    await finish(store, range(1, SEATS + 1), guild_id=guild_id)
                wait = saved - began
            waits.append(wait)
            due += every

    async def run() -> None:
        store = await Store.open(path)
        played(SEATS)  # it is cached
        await asyncio.gather(*(play(store, game) for game in range(games)))
        await store.close()

    asyncio.run(run())
    return waits


if __name__ == "__main__":
    run_parts(__doc__, paced, eager)
