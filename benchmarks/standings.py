"""Standings at scale: each query's time on a huge database, and what a move waits meanwhile.

The database has the bot's schema, and every game is counted by the bot's own code. To fill it in
minutes, the cards and moves come from a pool of real games, with people seated at random.
"""

import argparse
import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from typing import get_args

from tqdm import tqdm

from danish.engine import DANISH
from danish.engine.dealing import begin, deal
from danish.engine.record import Record
from danish.engine.state import apply
from danish.players import baseline
from danish.storage import (
    FinishedGame,
    Finisher,
    Shards,
    Store,
    Viewer,
    archive,
    boards,
    files,
    history,
    personal,
    profiles,
    servers,
    standings,
    upkeep,
)
from danish.storage.boards import Measure
from danish.storage.finished import Ending
from danish.storage.retention import SERVER_RETENTION
from tests.storage.results import erase, save_result, standings_of

TABLE_SIZES = (2, 2, 2, 3, 3, 4, 4, 5, 6, 8)
BIG = 10**18  # the server with a tenth of the games and players; user ids start here too
SMALL_SERVER = 100  # players on each of the others
NOW, DAY = 1_800_000_000.0, 86_400

Work = Callable[[], Awaitable[object]]


def real_game(rng: Random) -> FinishedGame:
    """A game between people 0, 1, 2… in which one seat in five is a computer's."""
    size = rng.choice(TABLE_SIZES)
    start = state = begin(deal(DANISH, size, rng), 0)
    while state.public.turn is not None:
        state = apply(state, baseline.choose(state.view(state.public.turn), rng))
    end, seats = state.public, []
    for number, seat in enumerate(start.public.seats):
        level = rng.choice(("easy", "normal", "hard")) if number and rng.random() < 0.2 else None
        place = 1 + min(end.places.index(number), size - len(end.still_in))
        seats.append(
            Finisher(None if level else number, level, place, "played", place == size, seat.up)
        )
    record = Record.of([f"Player number {number}" for number in range(size)], start, state)
    ending: Ending = "stalemate" if end.stalled else "played_out"
    return FinishedGame(0, BIG, BIG, record, tuple(seats), ending, 0, (), NOW, NOW, {"clock": 60})


def games(count: int, players: int, days: int, rng: Random) -> Iterator[archive.PackedGame]:
    pool = [archive.pack(real_game(rng)) for _ in range(500)]
    big = players // 10
    # A few regulars play far more than the rest, and everyone plays.
    keenness = list(accumulate(1 / (rank + 10) for rank in range(big)))
    for number in range(1, count + 1):
        packed = rng.choice(pool)
        size = len(packed.game.seats)
        if number % 10 == 0:
            guild_id, table = BIG, set[int]()
            while len(table) < size:
                table.update(rng.choices(range(big), cum_weights=keenness))
                table.add(number // 10 % big)
            people = rng.sample(sorted(table), size)
        else:
            server = rng.randrange((players - big) // SMALL_SERVER)
            guild_id, first = BIG + 1 + server, big + server * SMALL_SERVER
            people = rng.sample(range(first, first + SMALL_SERVER), size)
        seats = tuple(
            seat if seat.level else replace(seat, user_id=BIG + person)
            for seat, person in zip(packed.game.seats, people, strict=True)
        )
        ended_at = NOW - days * DAY * (1 - number / count)
        record = replace(packed.game.record, names=tuple(f"Player {person}" for person in people))
        game = replace(packed.game, id=number, guild_id=guild_id, seats=seats, ended_at=ended_at)
        yield packed._replace(game=replace(game, record=record))


def build(path: Path, count: int, players: int, days: int) -> None:
    files.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -600000")
        made = games(count, players, days, Random(1))
        for packed in tqdm(made, "Filling", count, leave=False, disable=None):
            archive.add(db, packed)
            while standings.count_some(db, packed.game.guild_id or 0):
                pass
        db.commit()


async def timed(work: Work) -> float:
    start = time.perf_counter()
    await work()
    return (time.perf_counter() - start) * 1000


async def beside_moves(store: Store, name: str, work: Work, repeats: int = 1) -> None:
    """Time some work while a game saves a move every few milliseconds. CPU counts both."""

    async def repeat() -> list[float]:
        return [await timed(work) for _ in range(repeats)]

    cpu = time.process_time()
    working, saves = asyncio.create_task(repeat()), list[float]()
    while not working.done():
        saves.append(await timed(partial(store.save_table, 0, 0, f"{len(saves):4000}")))
        await asyncio.sleep(0.005)
    times = working.result()
    saves.sort()
    cpu = (time.process_time() - cpu) * 1000 / repeats
    figures = (
        cpu,
        median(times),
        max(times),
        median(saves),
        saves[len(saves) * 99 // 100],
        saves[-1],
    )
    print(f"{name:34}", *(f"{figure:9.1f}" for figure in figures), flush=True)


def queries(store: Store, game_id: int) -> dict[str, Work]:
    """All on the big server, and about its busiest player."""
    periods = {"all time": None, "30 days": NOW - 30 * DAY, "7 days": NOW - 7 * DAY}
    leaderboards: dict[str, Work] = {
        f"board: {measure}, {period}": partial(
            store.browse, boards.board, BIG, BIG, measure, since, page=500
        )
        for measure in get_args(Measure)
        for period, since in periods.items()
    }
    viewer = Viewer(BIG, BIG, hidden_channels=[1])
    return leaderboards | {
        "stats": partial(store.browse, profiles.profile, BIG, BIG, BIG + 1),
        "history: a player's last page": partial(store.browse, history.history, viewer, BIG, 10**6),
        "history: the server's last page": partial(
            store.browse, history.history, viewer, None, 10**6
        ),
        "history: its channels": partial(store.browse, history.channels, BIG),
        "suggestions: no match": partial(store.browse, history.search, viewer, "zz", [], 25),
        "replay": partial(store.read, archive.find, game_id),
        "rating changes": partial(store.read, standings.rating_changes, game_id),
        "privacy: own data": partial(store.browse, personal.export, BIG),
    }


async def measure(path: Path, count: int) -> None:
    start = time.perf_counter()
    store = await Store.open(path)
    print(f"Opening it, with the check for corruption: {time.perf_counter() - start:.1f} s")
    busiest = await store.browse(profiles.profile, BIG, BIG, BIG)
    assert busiest is not None
    print(f"The busiest player has {busiest.career.games:,} games")
    print(f"{'ms':34}       CPU    median     worst   a move:       99%     worst")
    await beside_moves(store, "(nothing but moves)", partial(asyncio.sleep, 3))
    for name, query in queries(store, 10).items():
        await beside_moves(store, name, query, repeats=25)

    rng = Random(2)
    fresh = [replace(real_game(rng), id=count + number) for number in range(1, 26)]

    async def finish_and_count() -> None:
        await save_result(store, game := fresh.pop(), "{}")
        await standings_of(store).rating_changes(game.id)

    await beside_moves(store, "finishing a game", finish_and_count, 25)
    await beside_moves(store, "erasing the busiest player", partial(erase, store, BIG))
    await store.write(standings.set_voided, BIG, 10, True)
    await beside_moves(
        store, "recount after voiding a game", partial(upkeep.finish_recount, store, BIG)
    )
    await store.write(servers.mark_left, BIG, NOW - SERVER_RETENTION)
    purge = partial(
        upkeep.purge_expired, store, set(range(BIG + 1, BIG + count)), Shards.of(None, None), NOW
    )
    await beside_moves(store, "deleting the server", purge)
    await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000, help="at least 200")
    parser.add_argument("--days", type=int, default=365, help="over which the games were played")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "danish.db")
        build(path, args.games, args.players, args.days)
        size = path.stat().st_size
        print(f"{args.games:,} games: {size / 1e6:,.0f} MB, {size / args.games:,.0f} bytes a game")
        asyncio.run(measure(path, args.games))


if __name__ == "__main__":
    main()
