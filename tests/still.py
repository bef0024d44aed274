"""SimCord on a clock that never moves by itself, so the bot runs at its real pace with no waiting.

SimCord's version is pinned, so its internals hold still.
"""

import asyncio
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from unittest.mock import patch

import aiosqlite.core
import simcord
from simcord import actors
from simcord.enums import InteractionType

from danish.games.computers import AUTO_PLAY_WAITS

#: A timer of up to this many seconds only sets the pace, as between two edits of a message.
PAUSE = 2.5
#: The same limit for the timers of these modules. A deadline is never a pause, however near.
PAUSE_IN = {
    "danish.games.computers": 1.2 * max(AUTO_PLAY_WAITS),
    "danish.games.clock": 0,
    "danish.tournaments.runner": 0,
}
#: Nobody could see a pause this short, so it passes even in `held`.
INSTANT = 0.1
#: Seconds between two things that people do.
THINKING_TIME = 1
#: Real seconds after which a bot that is still working is taken to be stuck.
PATIENCE = 30


class StillEnv(simcord.Env):
    """Each action returns when the bot has nothing left to do, and has sat out its pauses.

    Longer timers fire only on `advance_time`, however slowly the test runs.
    """

    def __init__(self, bot):
        super().__init__(bot)
        self._held, self._acted_at = False, -THINKING_TIME
        self._pauses = []  # each timer's length, and SimCord's record of it
        self._in_threads = set()  # futures
        self._patches = ExitStack()

    async def start(self):
        self._watch_threads()
        self._let_people_think()
        self._own_every_event()
        await super().start()

    async def shutdown(self):
        with self._patches:
            await super().shutdown()

    @contextmanager
    def held(self):
        """Let no time pass but by `advance_time`, to see what happens between the pauses."""
        before, self._held = self._held, True
        try:
            yield
        finally:
            self._held = before

    async def advance_time(self, seconds):
        await self._run_until(self._virtual_time + seconds)
        await self.settle()

    def _let_people_think(self):
        dispatch = actors._dispatch_actor_interaction

        async def after_a_moment(actor, kind, *args, **kwargs):
            if not self._held and kind != InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE:
                await self._run_until(self._acted_at + THINKING_TIME)
            self._acted_at = self._virtual_time
            return await dispatch(actor, kind, *args, **kwargs)

        thinking = patch.object(actors, "_dispatch_actor_interaction", after_a_moment)
        self._patches.enter_context(thinking)

    def _own_every_event(self):
        """A listener would run on real time if its event came straight from a test."""
        dispatch = type(self.bot).dispatch

        def as_bot(*args):
            with self._bot_scope():
                dispatch(*args)

        self._patches.enter_context(patch.object(type(self.bot), "dispatch", as_bot))

    def _watch_threads(self):
        """SimCord follows `run_in_executor`, but neither the database's threads nor the pool's."""
        wrap_future = asyncio.wrap_future

        def watch(future):
            # A review goes on by itself, on a loop of its own in another thread.
            if future and future.get_loop() is self._loop:
                self._in_threads.add(future)
            return future

        class Queries(SimpleQueue):
            def put_nowait(self, query):
                watch(query[0])
                super().put_nowait(query)

        for watching in (
            patch.object(aiosqlite.core, "SimpleQueue", Queries),
            patch.object(asyncio, "wrap_future", lambda future: watch(wrap_future(future))),
        ):
            self._patches.enter_context(watching)

    def _schedule_timer(self, record, callback, *_):
        length = record.when - self._virtual_time
        if length <= PAUSE_IN.get(getattr(callback, "__module__", None), PAUSE) + 1e-6:
            self._pauses.append((length, record))

    async def _settle_internal(self, **_):
        began = self._virtual_time
        await self._work_until_idle()
        while ends := self._pause_ends():
            assert self._virtual_time - began < 3600, "the bot never stops pausing"
            await self._run_until(min(ends))
            self._acted_at = self._virtual_time

    def _pause_ends(self):
        self._pauses = [each for each in self._pauses if not each[1].handle.cancelled()]
        return [timer.when for length, timer in self._pauses if length < INSTANT or not self._held]

    def _next_timer(self):
        live = [each for each in self._work.callbacks if not each.handle.cancelled()]
        self._work.callbacks = live
        timers = (each for each in live if each.when is not None)
        return min(timers, key=lambda timer: timer.when, default=None)

    async def _run_until(self, end):
        await self._work_until_idle()
        while (timer := self._next_timer()) and timer.when <= end:
            self._move_clock(timer.when)
            self._fire(timer)
            await self._work_until_idle()
        self._move_clock(end)

    def _fire(self, timer):
        timer.handle._run()
        timer.handle.cancel()

    async def _work_until_idle(self):
        """SimCord's own settling polls, and takes a task that waits for a lock to be stuck."""
        give_up_at = self._loop.time() + PATIENCE
        while True:
            await asyncio.sleep(0)
            assert self._loop.time() < give_up_at, "the bot never stops working"
            if self._loop._ready:
                continue
            self._in_threads = {future for future in self._in_threads if not future.done()}
            if in_threads := (*self._in_threads, *self._work.executors):
                await asyncio.wait(in_threads, timeout=1, return_when=asyncio.FIRST_COMPLETED)
            elif (timer := self._next_timer()) and timer.when <= self._virtual_time:
                self._fire(timer)
            else:
                return
