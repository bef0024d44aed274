"""Thinking away from the event loop. Whatever befalls a worker, the seat gets a move."""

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

#: Seconds that a seat waits for an answer.
PATIENCE = 3.0
#: Seconds of silence after which a worker is replaced.
HUNG = 15.0
#: Questions that may wait for each worker. More could not be answered in time.
BACKLOG = 100


class WorkerPool:
    """Worker processes, each started when it is first needed."""

    def __init__(self, workers: int) -> None:
        self._workers = [_Worker() for _ in range(workers)]
        self._idle = list(self._workers)
        # A thread a worker, to wait on its pipes: a running thread always finds one idle.
        self._threads = ThreadPoolExecutor(workers, "thinker")
        self._waiting = 0
        self._failing = False

    async def choose(self, level: str, view: SeatView, seed: int) -> Move:
        """As `players.choose`, or else the baseline's move if no worker answers in time."""
        question = partial(levels.choose, level, view, Random(seed))
        moves = legal_moves(view)
        if level not in levels.THOUGHTFUL or len(moves) == 1 or isinstance(moves[0], Flip):
            return question()
        return await self._ask(question) or baseline.choose(view, Random(seed))

    async def face_up(
        self, level: str, rules: Rules, cards: Sequence[Card], players: int, seed: int
    ) -> tuple[Card, ...]:
        """As `players.face_up`, or else the baseline's cards if no worker answers in time."""
        question = partial(levels.face_up, level, rules, cards, players, Random(seed))
        if level not in levels.THOUGHTFUL:
            return question()
        return await self._ask(question) or baseline.face_up(rules, cards)

    def close(self) -> None:
        """End the workers. Whoever is waiting, or asks later, gets the baseline's answer."""
        self._threads.shutdown(wait=False)
        for worker in self._workers:
            worker.close()

    async def _ask(self, question: Callable[[], T]) -> T | None:
        if self._waiting >= BACKLOG * len(self._workers):
            self._warn("too many are waiting")
            return None
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await asyncio.wrap_future(self._threads.submit(self._relay, question))
        except Exception as error:
            # Only the kind of error: its text could name a hidden card.
            self._warn(type(error).__name__)
            return None
        finally:
            self._waiting -= 1
        self._failing = False
        return answer

    def _relay(self, question: Callable[[], T]) -> T:
        worker = self._idle.pop()
        try:
            return worker.ask(question)
        finally:
            self._idle.append(worker)

    def _warn(self, cause: str) -> None:
        if not self._failing:
            log.warning("Computers play simple moves until a worker answers again (%s)", cause)
        self._failing = True


class _Worker:
    """One process, replaced when it dies.

    Not `multiprocessing`, which would import the bot's main script again in every worker.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def ask(self, question: Callable[[], T]) -> T:
        process = self._running()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(HUNG, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(question))
            process.stdin.flush()
            return cast(T, pickle.load(process.stdout))
        except Exception:
            _end(process)
            raise
        finally:
            watchdog.cancel()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                _end(self._process)

    def _running(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise RuntimeError("the workers are closed")
            if self._process and self._process.poll() is None:
                return self._process
            if self._process:
                _end(self._process)
            self._process = _start()
            return self._process


def _start() -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # out of reach of Ctrl-C, even while it starts
        creationflags=flags,
    )


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    # Closes the pipes and reaps the process.
    with suppress(OSError), process:
        pass
