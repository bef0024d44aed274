"""Worker processes in which computers think, away from the event loop."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar, cast

from danish.engine import Card, Flip, Move, Rules, SeatView, legal_moves

from . import baseline, levels

log = logging.getLogger(__name__)
T = TypeVar("T")

ANSWER_TIMEOUT = 3.0  # A seat waits this many seconds for an answer.
HUNG_TIMEOUT = 15.0  # A worker is replaced after this many seconds of silence.
RETRY_DELAY = 1.0  # An exact question is put to a new worker after this many seconds.
MAX_WAITING = 100  # One worker could not answer more questions than this in time.


class WorkerLost(Exception):
    """A worker died or hung before it answered."""


class WorkerPool:
    """Each worker is started when it is first needed, and replaced when it dies or hangs.

    Pools built on `multiprocessing` would run the host's main script again in every worker.
    `loky` does not, but its workers outlive a killed bot, and one that dies breaks the whole pool.
    """

    def __init__(self, workers: int) -> None:
        # Each thread waits on its own process.
        self._threads = ThreadPoolExecutor(workers, "worker")
        # Background work passes through one thread, so only one slice is queued at a time.
        self._background = ThreadPoolExecutor(1, "background")
        self._process_by_thread: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._max_waiting = MAX_WAITING * workers
        self._waiting = 0
        self._failing = self._closed = False

    async def choose(self, level: str, view: SeatView, seed: int, *, exact: bool = False) -> Move:
        """This level's move, or the baseline's if no worker answers in time.

        An `exact` question waits as long as it takes, so its answer never depends on the load.
        """
        question = partial(levels.choose, level, view, Random(seed))
        moves = legal_moves(view)
        if level not in levels.NEEDS_WORKER or len(moves) == 1 or isinstance(moves[0], Flip):
            return question()
        return await self._ask(question, exact) or baseline.choose(view, Random(seed))

    async def face_up(
        self,
        level: str,
        rules: Rules,
        cards: Sequence[Card],
        players: int,
        seed: int,
        *,
        exact: bool = False,
    ) -> tuple[Card, ...]:
        """This level's face-up cards, or the baseline's if no worker answers in time."""
        question = partial(levels.face_up, level, rules, cards, players, Random(seed))
        if level not in levels.NEEDS_WORKER:
            return question()
        return await self._ask(question, exact) or baseline.face_up(rules, cards)

    async def run_in_background(self, work: Callable[[], T]) -> T:
        """Run a short, picklable slice of work. A game's question waits for one slice at most.

        Raises what `work` raises, or WorkerLost.
        """
        queued = self._background.submit(lambda: self._threads.submit(self._call, work).result())
        return await asyncio.wrap_future(queued)

    def close(self) -> None:
        """End the workers. Questions get the baseline's answer, or RuntimeError if exact."""
        self._background.shutdown(wait=False, cancel_futures=True)
        self._threads.shutdown(wait=False)
        with self._lock:
            self._closed = True
            for process in self._process_by_thread.values():
                _kill(process)

    async def _ask(self, question: Callable[[], T], exact: bool) -> T | None:
        if exact:
            return await self._ask_until_answered(question)
        self._waiting += 1
        try:
            if self._waiting > self._max_waiting:
                raise asyncio.QueueFull
            async with asyncio.timeout(ANSWER_TIMEOUT):
                answer = await asyncio.wrap_future(self._threads.submit(self._call, question))
        except Exception as error:
            if not self._failing:
                cause = type(error).__name__  # The error's text could name a hidden card.
                log.warning("Computers play simple moves until a worker answers again (%s)", cause)
            self._failing = True
            return None
        finally:
            self._waiting -= 1
        self._failing = False
        return answer

    async def _ask_until_answered(self, question: Callable[[], T]) -> T:
        while True:
            try:
                return await asyncio.wrap_future(self._threads.submit(self._call, question))
            except (WorkerLost, OSError) as error:  # OSError means that no process started.
                log.warning("Asking a new worker (%s)", error)
            await asyncio.sleep(RETRY_DELAY)

    def _call(self, question: Callable[[], T]) -> T:
        with self._lock:
            if self._closed:
                raise RuntimeError("the workers are closed")
            process = self._process_by_thread.get(threading.get_ident())
            if not process or process.poll() is not None:
                process = self._process_by_thread[threading.get_ident()] = _start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(HUNG_TIMEOUT, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(question))
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except Exception as error:
            _kill(process)
            raise WorkerLost(type(error).__name__) from None
        finally:
            watchdog.cancel()
        if isinstance(answer, Exception):
            raise answer
        return cast(T, answer)


def _start() -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        process_group=0,  # Ctrl-C must not reach a worker, even while it starts.
        creationflags=flags,
    )


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # Leaving the block closes the pipes and reaps the process.
        process.kill()
