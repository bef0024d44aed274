"""The games service with no Discord: a real database, real computers, and time that skips."""

import asyncio
import time
from random import Random

from danish.games import Changed, Finished, Games
from danish.games.computers import ComputerPlayers
from danish.players import WorkerPool, baseline
from danish.settings import Settings
from danish.storage import Shards, Store
from danish.tasks import BackgroundTasks


class StillLoop(asyncio.SelectorEventLoop):
    """Its time moves only when it is set."""

    now = 1_800_000_000.0

    def time(self):
        return self.now

    def next_timer(self):
        return min((t.when() for t in self._scheduled if not t.cancelled()), default=float("inf"))


def is_asleep(task):
    awaited = task.get_coro()
    while hasattr(awaited.cr_await, "cr_await"):
        awaited = awaited.cr_await
    timer = task._fut_waiter  # `sleep(0)` has none
    return awaited.cr_code is asyncio.sleep.__code__ and timer and not timer.done()


class Service:
    """Its coroutines need a StillLoop. `heard` has every announcement, over every start."""

    def __init__(self, path, seed=0):
        self.path, self.rng, self.heard = path, Random(seed), []

    @property
    def results(self):
        return [news.game for news in self.heard if isinstance(news, Finished)]

    async def start(self):
        self._loop = asyncio.get_running_loop()
        self.store = await Store.open(self.path)
        self._tasks, self._pool = BackgroundTasks(), WorkerPool(1)
        now, has_room, no_outage = self._loop.time, lambda: None, lambda _: asyncio.sleep(0)
        settings = Settings(self.store, now)
        self.games = Games(self.store, settings, self._tasks, now, has_room, no_outage)
        self.games.rng = Random(self.rng.random())
        self._computers = ComputerPlayers(self.games, self._pool, 1, self._tasks.spawn)
        for subscriber in (self._computers.hear, self.heard.append, self._dismiss_if_ended):
            self.games.subscribe(subscriber)
        await self.games.load(Shards.of(None, None))
        for table in self.games.tables():
            for reason in self.games.pauses(table.id):
                self.games.set_pause(table.id, reason, False)
        await self.wait()

    async def stop(self):
        await self._tasks.close()
        await self.games.shut_down()
        self._computers.close()
        self._pool.close()
        await self.store.close()

    async def wait(self, seconds=0):
        """Let time pass, and return when the service has nothing left to do."""
        loop, end = self._loop, self._loop.now + seconds
        while True:
            for _ in range(3):  # for a timer to fire, and its task to begin
                await asyncio.sleep(0)
            if not all(map(is_asleep, asyncio.all_tasks() - {asyncio.current_task()})):
                await asyncio.to_thread(time.sleep, 0.0002)
            elif loop.next_timer() <= end:
                # Past the timer, since the loop's resolution is lost on so large a number.
                loop.now = max(loop.now, loop.next_timer() + 0.001)
            else:
                loop.now = max(loop.now, end)
                return

    async def play(self, table):
        """Make the awaited person's move, or else wait for a computer's."""
        if not table.awaited:
            return await self.wait(2)
        if table.phase == "swap":
            return await self.games.ready(table.id, table.awaited[0])
        (user_id,) = table.awaited
        move = baseline.choose(self.games.view(table.id, user_id), self.rng)
        return await self.games.move(table.id, user_id, table.move_count, move)

    def _dismiss_if_ended(self, news):
        if isinstance(news, Changed) and news.table.ending:
            self._tasks.spawn(self.games.dismiss(news.table.id))
