"""Moves for those who do not tap: computers, stand-ins, and people with an only move."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from danish.engine import Chance, Flip, legal_moves
from danish.origin import Daily
from danish.players import WorkerPool
from danish.refusal import Refused
from danish.storage import StorageError
from danish.tasks import Spawn

from .announcements import Announcement, Changed
from .service import Games

log = logging.getLogger(__name__)

#: Seconds before a computer moves, so that people can follow.
PAUSE = 1.5
#: The shortest and longest wait before someone's only move is played for them.
AUTO_PLAY_WAITS = (2.0, 12.0)
_RETRY = 15


@dataclass(slots=True)
class _Turn:
    """A game's current turn, and how long each seat has lately taken over its own."""

    key: object = None
    seat: int | None = None
    began: float = 0
    plan: asyncio.TimerHandle | None = None
    thinking_times: dict[int, deque[float]] = field(default_factory=dict)


class ComputerPlayers:
    """A subscriber to `Games`. Like anyone at the table, it has only each seat's own view."""

    def __init__(
        self,
        games: Games,
        pool: WorkerPool,
        pace: float,
        spawn: Spawn,
    ) -> None:
        self._games = games
        self._pool = pool
        self._pace = pace
        self._spawn = spawn
        self._turns: dict[int, _Turn] = {}

    def hear(self, news: Announcement) -> None:
        if not isinstance(news, Changed):
            return
        table, turn = news.table, self._turns.setdefault(news.table.id, _Turn())
        due = _is_due(news)
        if turn.key != (table.phase, table.move_count):
            if turn.seat is not None and not turn.plan:
                times = turn.thinking_times.setdefault(turn.seat, deque(maxlen=8))
                times.append(time.monotonic() - turn.began)
            turn.key, turn.began = (table.phase, table.move_count), time.monotonic()
            turn.seat = table.mover
            _cancel(turn)
        if not due:
            _cancel(turn)
        elif not turn.plan:
            self._plan(news, turn, self._delay(news, turn) * self._pace)
        # Nobody is watching how long a private game's player takes.
        if table.ending or (table.private and not due):
            del self._turns[table.id]

    def close(self) -> None:
        for turn in self._turns.values():
            _cancel(turn)

    def _delay(self, news: Changed, turn: _Turn) -> float:
        """An only move takes as long as one of the player's own, so that it gives nothing away."""
        table = news.table
        if table.mover is None:
            return 0
        if not table.awaited or table.private:
            return PAUSE
        least, most = AUTO_PLAY_WAITS
        rng, times = Random(), turn.thinking_times.get(table.mover)
        usual = rng.choice(times) if times else rng.uniform(least, most / 2)
        return min(max(usual, least), most) * rng.uniform(0.8, 1.2)

    def _plan(self, news: Changed, turn: _Turn, delay: float) -> None:
        loop = asyncio.get_running_loop()
        turn.plan = loop.call_later(delay, lambda: self._spawn(self._act(news, turn)))

    async def _act(self, news: Changed, turn: _Turn) -> None:
        plan = turn.plan
        try:
            # The game may have moved on. After a failed save it is announced again.
            with suppress(Refused, StorageError):
                await (self._swap(news) if news.table.phase == "swap" else self._move(news))
        except Exception:
            log.exception("Game %d: a computer failed, and will try again", news.table.id)
            if turn.plan is plan:
                self._plan(news, turn, _RETRY)

    async def _swap(self, news: Changed) -> None:
        table, chosen = news.table, {}
        for view, player in zip(news.views, table.players, strict=True):
            if player.level and not player.ready:
                cards = view.hand + view.public.seats[view.seat].up
                chosen[view.seat] = await self._pool.face_up(
                    player.level,
                    table.setup.rules,
                    cards,
                    len(table.players),
                    self._seed(news),
                    exact=isinstance(table.origin, Daily),
                )
        await self._games.swap_for_computers(table.id, chosen)

    async def _move(self, news: Changed) -> None:
        table = news.table
        assert table.mover is not None
        level, view = table.players[table.mover].level or "baseline", news.views[table.mover]
        exact = isinstance(table.origin, Daily)
        move = await self._pool.choose(level, view, self._seed(news), exact=exact)
        await self._games.move_for(table.id, table.move_count, move)

    def _seed(self, news: Changed) -> int:
        if isinstance(origin := news.table.origin, Daily):
            return origin.seed + news.table.move_count
        return self._games.rng.getrandbits(32)


def _is_due(news: Changed) -> bool:
    table = news.table
    if news.clock_stopped or table.paused:
        return False
    if table.phase == "swap":
        return any(player.level and not player.ready for player in table.players)
    if table.mover is None:
        return False
    player = table.players[table.mover]
    if not (player.present and player.auto_play):
        return not player.present
    moves = legal_moves(news.views[table.mover])
    return len(moves) == 1 and not isinstance(moves[0], Flip | Chance)


def _cancel(turn: _Turn) -> None:
    if turn.plan:
        turn.plan.cancel()
        turn.plan = None
