"""Real worker processes: stopped, killed, swamped and orphaned."""

import asyncio
import signal
import subprocess
import sys
import time
from functools import partial
from random import Random

import psutil
import pytest

from danish.engine import DANISH, read_move
from danish.engine.dealing import position
from danish.players import WorkerPool, face_up
from danish.players import pool as limits

VIEW = position(DANISH, [["4H", "KH", "KS"], []], [[], ["AS"]], [[], []]).view(0)
BEST, FALLBACK = read_move("play KH KS"), read_move("play 4H")


@pytest.fixture
def pool(monkeypatch):
    # A busy test machine must not be taken for a late worker.
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT", 60)
    monkeypatch.setattr(limits, "HUNG_TIMEOUT", 60)
    others = set(psutil.Process().children())
    pool = WorkerPool(1)
    pool.processes = lambda: list(set(psutil.Process().children()) - others)
    yield pool
    pool.close()
    assert not pool.processes()


async def test_a_worker_starts_only_when_there_is_something_to_think_about(pool):
    forced = position(DANISH, [["4H"], ["5H"]], [[], []], [[], []]).view(0)
    six = ("4H", "4S", "9D", "KC", "2H", "10S")
    assert await pool.choose("hard", forced, 1) == FALLBACK
    assert await pool.choose("baseline", VIEW, 1) == FALLBACK
    assert not pool.processes()

    assert await pool.choose("hard", VIEW, 1) == BEST
    assert await pool.face_up("hard", DANISH, six, 2, 1) == face_up(
        "hard", DANISH, six, 2, Random(1)
    )
    assert len(pool.processes()) == 1


async def test_a_late_worker_costs_a_baseline_move_and_its_answer_is_dropped(pool, monkeypatch):
    await pool.choose("hard", VIEW, 1)
    [worker] = pool.processes()
    worker.suspend()
    with monkeypatch.context() as hurry:
        hurry.setattr(limits, "ANSWER_TIMEOUT", 0.2)
        assert await pool.choose("hard", VIEW, 1) == FALLBACK
    worker.resume()
    other = position(DANISH, [["4H", "QH", "QS"], []], [[], ["AS"]], [[], []]).view(0)
    assert await pool.choose("hard", other, 1) == read_move("play QH QS")


async def test_a_killed_or_hung_worker_is_replaced(pool, monkeypatch, caplog):
    await pool.choose("hard", VIEW, 1)
    [worker] = pool.processes()
    worker.suspend()
    waiting = asyncio.create_task(pool.choose("hard", VIEW, 1))
    await asyncio.sleep(0.2)
    worker.kill()
    assert await waiting == FALLBACK
    assert "simple moves" in caplog.text
    assert await pool.choose("hard", VIEW, 1) == BEST

    [worker] = pool.processes()
    worker.suspend()
    with monkeypatch.context() as hurry:
        hurry.setattr(limits, "HUNG_TIMEOUT", 0.1)
        assert await pool.choose("hard", VIEW, 1) == FALLBACK
    assert not worker.is_running()
    assert await pool.choose("hard", VIEW, 1) == BEST


async def test_a_backlog_is_bounded_and_can_be_cancelled_or_closed(pool):
    await pool.choose("hard", VIEW, 1)
    pool.processes()[0].suspend()
    tasks = [asyncio.create_task(pool.choose("hard", VIEW, 1)) for _ in range(limits.MAX_WAITING)]
    await asyncio.sleep(0)
    assert await pool.choose("hard", VIEW, 1) == FALLBACK
    assert not any(task.done() for task in tasks)

    tasks[-1].cancel()
    with pytest.raises(asyncio.CancelledError):
        await tasks.pop()
    pool.close()
    assert set(await asyncio.gather(*tasks)) == {FALLBACK}
    assert await pool.choose("hard", VIEW, 1) == FALLBACK


async def test_an_exact_question_outlasts_a_late_a_swamped_and_a_killed_worker(pool, monkeypatch):
    await pool.choose("hard", VIEW, 1)
    [worker] = pool.processes()
    worker.suspend()
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT", 0.05)
    monkeypatch.setattr(limits, "RETRY_DELAY", 0)
    six = ("4H", "4S", "9D", "KC", "2H", "10S")
    exact = asyncio.gather(
        pool.choose("hard", VIEW, 1, exact=True),
        pool.face_up("hard", DANISH, six, 2, 1, exact=True),
    )
    crowd = (pool.choose("hard", VIEW, 1) for _ in range(limits.MAX_WAITING + 1))
    assert set(await asyncio.gather(*crowd)) == {FALLBACK} and not exact.done()
    worker.kill()
    assert await exact == [BEST, face_up("hard", DANISH, six, 2, Random(1))]
    pool.close()
    with pytest.raises(RuntimeError):
        await pool.choose("hard", VIEW, 1, exact=True)


async def test_a_question_waits_for_one_slice_of_background_work_at_most(pool):
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.run_in_background(partial(int, "x"))
    [worker] = pool.processes()
    worker.suspend()
    first, *slices = (asyncio.create_task(pool.run_in_background(time.time)) for _ in range(4))
    await asyncio.sleep(0.05)
    first.cancel()  # which must not let a second slice in beside it
    await asyncio.sleep(0.05)
    question = asyncio.create_task(pool.choose("hard", VIEW, 1))
    finished = []
    for task in (*slices, question):
        task.add_done_callback(finished.append)
    await asyncio.sleep(0)
    worker.resume()
    await asyncio.wait([*slices, question])
    assert finished == [question, *slices] and question.result() == BEST
    assert pool.processes() == [worker]


PARENT = """
import asyncio, sys
from danish.engine import DANISH
from danish.engine.dealing import position
from danish.players import WorkerPool
from danish.players import pool as limits
limits.ANSWER_TIMEOUT = limits.HUNG_TIMEOUT = 60
pool = WorkerPool(1)
view = position(DANISH, [["4H", "KH", "KS"], []], [[], ["AS"]], [[], []]).view(0)
for line in sys.stdin:
    print(asyncio.run(pool.choose("hard", view, 1)), flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Unix signals and priorities")
def test_a_worker_is_polite_ignores_ctrl_c_and_dies_with_its_parent():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], text=True, **pipes) as parent:

        def ask():
            print(file=parent.stdin, flush=True)
            return read_move(parent.stdout.readline())

        assert ask() == BEST
        [worker] = psutil.Process(parent.pid).children()
        assert worker.nice() >= min(19, psutil.Process().nice() + 1)
        worker.send_signal(signal.SIGINT)
        assert ask() == BEST
        assert psutil.Process(parent.pid).children() == [worker]

        parent.kill()
        # The worker shares this pipe, so it reaches its end only when both have gone.
        assert parent.communicate(timeout=60)[1] == ""
