"""Many parties playing at a steady pace on the loopback Discord, and what they see."""

import asyncio
import gc
import math
import re
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil

from danish.games import Setup
from danish.games.game import Game
from tests.wire import Bot, Discord, Party

from .saved import seat

#: Seconds for which a table may stay behind after a spell, before it counts as never catching up.
_LAST_CALL = 30
_ARRIVALS_A_SECOND = 30  # parties
_DEADLINE = re.compile(r"<t:(\d+):R>")


@dataclass
class _Move:
    at: float  # time.monotonic()
    deadline: int  # the earliest that a table could show once it has this move
    behind: float = math.inf  # seconds until it did
    answered: bool = False
    pictured: bool | None = None  # None for a result


@dataclass(frozen=True)
class Spell:
    """Some seconds of play. Times are in seconds and sorted, with infinity for never."""

    seconds: float
    moves: int
    answered_moves: int
    acknowledged: list[float]  # every click and command
    behind: list[float]  # from each move until the table showed it
    pictured: float  # the share of those tables
    requests: int
    refusals: dict[int | str, int]
    cpu: float  # the bot's process, without the computers' worker
    own_cpu: float  # the players and the loopback Discord
    stolen: float  # the share of the machine's time that its host gave to others

    @property
    def cpu_a_move(self) -> float:
        """In milliseconds."""
        return 1000 * self.cpu / self.moves

    @property
    def median_answer(self) -> float:
        return percentile(self.acknowledged, 50)


class Crowd:
    def __init__(self, discord: Discord, bot: Bot) -> None:
        self.discord = discord
        self.process = psutil.Process(bot.process.pid)
        self.every = 0.0  # seconds between a party's moves
        self._pauses: set[asyncio.Timeout] = set()
        self._moves: list[_Move] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._rng = Random(0)

    async def add(self, parties: Sequence[Party], every: float, **options: str) -> None:
        """Have each party move every so many seconds. `options` are those of /start."""
        self.every = every
        for party in parties:
            unseen: deque[_Move] = deque()
            work = (self._play(party, unseen, options), _watch(party, unseen))
            self._tasks += map(asyncio.create_task, work)
            await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
        await asyncio.sleep(every)

    def change_pace(self, every: float) -> None:
        """The next moves are spread afresh, or they would come in waves."""
        self.every, now = every, asyncio.get_running_loop().time()
        for pause in self._pauses:
            if not pause.expired():
                pause.reschedule(now + self._rng.uniform(0, every))

    async def watch(self, seconds: float, *, wait_for_tables: bool = True) -> Spell:
        rest = self.discord.rest
        requests, refusals = rest.requests.total(), rest.refusals.copy()
        cpu, own_cpu, start = cpu_seconds(self.process), time.process_time(), time.monotonic()
        psutil.cpu_times_percent()
        await asyncio.sleep(seconds)
        end, stolen = time.monotonic(), getattr(psutil.cpu_times_percent(), "steal", 0) / 100
        cpu, own_cpu = cpu_seconds(self.process) - cpu, time.process_time() - own_cpu
        requests, refusals = rest.requests.total() - requests, rest.refusals - refusals

        moves = [move for move in self._moves if move.at >= start]
        clicks = [each for each in rest.interactions.values() if each.sent_at >= start]
        await asyncio.sleep(rest.deadline)
        for _ in range(_LAST_CALL * wait_for_tables):
            if any(move.behind == math.inf for move in moves):
                await asyncio.sleep(1)
        for task in self._tasks:
            if task.done():
                task.result()
        tables = [move.pictured for move in moves if move.pictured is not None]
        return Spell(
            seconds=end - start,
            moves=len(moves),
            answered_moves=sum(move.answered for move in moves),
            acknowledged=sorted(click.acknowledged_in or math.inf for click in clicks),
            behind=sorted(move.behind for move in moves),
            pictured=sum(tables) / max(len(tables), 1),
            requests=requests,
            refusals=dict(refusals),
            cpu=cpu,
            own_cpu=own_cpu,
            stolen=stolen,
        )

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _play(self, party: Party, unseen: deque[_Move], options: dict[str, str]) -> None:
        if party.channel.messages:
            await party.say(party.people[0], "table")
            for person in party.people:
                await party.say(person, "hand")
        else:
            await party.begin(**options)
        due = time.monotonic() + self._rng.uniform(0, self.every)
        while True:
            due = await self._pause_until(due)
            if tap := await party.turn():
                every = self.every
                move = _Move(time.monotonic(), int(self.discord.clock.now()) + Setup().clock)
                self._moves.append(move)
                unseen.append(move)
                click = party.press(tap)
                move.answered = bool(await click.answer())
                click.answers.clear()
                if not move.answered:
                    party.failed(tap)
                due = max(due + every, move.at + every / 2)
                if every != self.every:  # `change_pace` found them busy
                    due = time.monotonic() + self._rng.uniform(0, self.every)
            elif not await party.begin(**options):
                # Turned away, they ask again at the pace at which they play.
                due = time.monotonic() + self.every

    async def _pause_until(self, due: float) -> float:
        """Gives the time at which the pause was due to end, which `change_pace` may have moved."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due) as pause:
                self._pauses.add(pause)
                try:
                    await asyncio.Future()
                finally:
                    self._pauses.discard(pause)
        return pause.when() or due


async def _watch(party: Party, unseen: deque[_Move]) -> None:
    """A table gives its age away by the deadline that it shows."""
    channel = party.channel
    while True:
        channel.changed.clear()
        await channel.changed.wait()
        if unseen and (table := party.table) and channel.table_writes[-1].at > unseen[0].at:
            # A result has no deadline, and nor has a computer's turn.
            found = _DEADLINE.search(table.text)
            while unseen and (not found or int(found[1]) >= unseen[0].deadline):
                move = unseen.popleft()
                move.behind = channel.table_writes[-1].at - move.at
                move.pictured = None if party.over else bool(table.picture)


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def percentile(times: Sequence[float], percent: float) -> float:
    """Of sorted times."""
    return times[math.ceil(len(times) * percent / 100) - 1]


@asynccontextmanager
async def loopback(*, limits: bool = True) -> AsyncIterator[Discord]:
    # A pause for garbage in this process would be blamed on the bot.
    gc.collect()
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(Path(folder), limits=limits) as discord:
            yield discord


@asynccontextmanager
async def playing(
    discord: Discord,
    positions: Sequence[Game],
    every: float,
    *,
    pictures: bool = True,
    module: str = "danish",
    pace: float = 1,
) -> AsyncIterator[Crowd]:
    """A bot, with a party playing on from each position, game after game."""
    parties = await seat(discord, positions, pictures=pictures)
    async with Bot(discord, (module, "run"), DANISH_PACE=str(pace)) as bot:
        crowd = Crowd(discord, bot)
        try:
            await crowd.add(parties, every)
            yield crowd
        finally:
            await crowd.close()
        if "Traceback" in bot.log:
            raise RuntimeError(f"the bot logged an error:\n{bot.log[-3000:]}")
