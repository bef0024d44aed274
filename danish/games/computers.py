"""Plays the seats that no person is playing: computers, and stand-ins for the absent."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from danish.players import WorkerPool
from danish.storage import StorageError

from .announcements import Announcement, Changed
from .refusal import Refused
from .service import Games

log = logging.getLogger(__name__)

#: Seconds before a computer moves, so that people can follow.
PAUSE = 1.5
_RETRY = 15


class ComputerPlayers:
    """A subscriber to `Games`. Like anyone at the table, it has only each seat's own view."""

    def __init__(
        self,
        games: Games,
        pool: WorkerPool,
        pace: float,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._games = games
        self._pool = pool
        self._pause = PAUSE * pace
        self._spawn = spawn
        self._planned: dict[int, tuple[object, asyncio.TimerHandle]] = {}

    def hear(self, news: Announcement) -> None:
        if not isinstance(news, Changed):
            return
        table = news.table
        if table.phase == "swap":
            due = any(player.level and not player.ready for player in table.players)
        else:
            due = table.mover is not None and not (
                table.players[table.mover].present or table.paused
            )
        turn = (table.phase, table.move_count) if due and not news.stopped else None
        if table.id in self._planned and self._planned[table.id][0] != turn:
            self._planned.pop(table.id)[1].cancel()
        if turn and table.id not in self._planned:
            self._plan(news, turn, self._pause if table.phase == "play" else 0)

    def close(self) -> None:
        for _, handle in self._planned.values():
            handle.cancel()

    def _plan(self, news: Changed, turn: object, delay: float) -> None:
        loop = asyncio.get_running_loop()
        handle = loop.call_later(delay, lambda: self._spawn(self._act(news, turn)))
        self._planned[news.table.id] = turn, handle

    async def _act(self, news: Changed, turn: object) -> None:
        game_id = news.table.id
        try:
            # The game may have moved on while the computer thought.
            with suppress(Refused, StorageError):
                await (self._swap(news) if news.table.phase == "swap" else self._move(news))
        except Exception:
            log.exception("Game %d: a computer failed, and will try again", game_id)
        if game_id in self._planned and self._planned[game_id][0] == turn:
            self._planned[game_id][1].cancel()
            self._plan(news, turn, _RETRY)

    async def _swap(self, news: Changed) -> None:
        table, chosen = news.table, {}
        for view, player in zip(news.views, table.players, strict=True):
            if player.level and not player.ready:
                cards = view.hand + view.public.seats[view.seat].up
                chosen[view.seat] = await self._pool.face_up(
                    player.level, table.setup.rules, cards, len(table.players), self._seed()
                )
        await self._games.swap_for_computers(table.id, chosen)

    async def _move(self, news: Changed) -> None:
        table = news.table
        assert table.mover is not None
        level = table.players[table.mover].level or "baseline"
        move = await self._pool.choose(level, news.views[table.mover], self._seed())
        await self._games.move_for_absent(table.id, table.move_count, move)

    def _seed(self) -> int:
        return self._games.rng.getrandbits(32)
