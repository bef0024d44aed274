"""One channel's table, and the only way to change it: check, save, and then tell."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Any

from danish.engine import Move, swappable
from danish.players import WorkerPool
from danish.storage import StorageError, Store

from . import document, game, result, snapshot
from .duties import Duty, duties
from .refusal import Refused
from .table import Table
from .timers import Timers

log = logging.getLogger(__name__)

Change = Callable[[Table], Table]


@dataclass
class House:
    """What all rooms share."""

    store: Store
    thinkers: WorkerPool
    pace: float
    now: Callable[[], float]
    spawn: Callable[[Coroutine[Any, Any, None]], object]
    rng: Random = field(default_factory=SystemRandom)


class Room:
    def __init__(self, house: House, changed: Callable[["Room", Table], None]) -> None:
        self.table: Table | None = None  # the live one
        self._house = house
        self._changed = changed
        self._lock = asyncio.Lock()
        self._timers = Timers(house.now, self._fire)
        self._transcript = snapshot.Transcript()

    @property
    def deadline(self) -> float | None:
        """When the turn, the swap, the lobby or the pause runs out."""
        return self._timers.deadline

    def live(self, game_id: int | None = None) -> Table:
        """The table, if it is still the one that a button was drawn for. Raises Refused."""
        if self.table is None or game_id not in (None, self.table.id):
            raise Refused("no_game" if game_id is None else "old_game")
        return self.table

    async def change(self, change: Change, game_id: int | None = None) -> Table:
        """Apply one change. If it raises, or cannot be saved, the table stays as it was."""
        async with self._lock:
            return await self._commit(change(self.live(game_id)))

    async def submit(self, game_id: int, turn: int, user_id: int, move: Move) -> Table:
        """A person's move, made against the position after `turn` moves."""

        def play(table: Table) -> Table:
            seat = game.seat_in_play(table, user_id)
            if table.turn != turn or table.mover != seat:
                raise Refused("stale_move")
            return game.play(game.play_on(table, seat), move)

        return await self.change(play, game_id)

    async def open(self, blank: Table, change: Change) -> tuple[Table, bool]:
        """Change the live table, or else `blank` as a new one. Also says whether it is new."""
        async with self._lock:
            if self.table:
                return await self._commit(change(self.table)), False
            table = change(blank)
            table = replace(table, id=await self._house.store.new_game_id())
            return await self._commit(table), True

    def restore(self, table: Table) -> None:
        """Take up a saved table. Its clock waits for `resume`."""
        self.table = table
        self._timers.hold()

    def hold(self) -> None:
        self._timers.hold()

    def resume(self) -> None:
        self._timers.release(self._duties())
        if self.table:
            self._changed(self, self.table)

    async def _commit(self, table: Table) -> Table:
        if table is self.table:
            return table
        house = self._house
        table = game.wind_up(table, house.rng)
        text = document.write(table, self._transcript)
        if result.has_result(table):
            await house.store.finish(result.finished_game(table, house.now()), text)
        else:
            await house.store.save_table(table.id, table.guild_id, text)
        self.table = None if table.ending else table
        self._timers.keep(self._duties())
        self._changed(self, table)
        return table

    def _duties(self) -> dict[Duty, float]:
        return duties(self.table, self._house.pace) if self.table else {}

    def _fire(self, duty: Duty) -> None:
        self._house.spawn(self._perform(duty))

    async def _perform(self, duty: Duty) -> None:
        try:
            if self.table and duty in self._duties():
                change = await self._prepare(duty, self.table)
                async with self._lock:
                    # A click, or a change while a computer thought, may have come first.
                    if self.table and duty in self._duties():
                        await self._commit(change(self.table))
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", duty.game_id, error)
            self._timers.retry(duty, self._duties().get(duty, 0))
        except Exception:
            log.exception("Game %d: %s failed, and will be tried again", duty.game_id, duty.kind)
            self._timers.retry(duty, self._duties().get(duty, 0))

    async def _prepare(self, duty: Duty, table: Table) -> Change:
        """Do any thinking, outside the lock, and give the change that the duty makes."""
        rng = self._house.rng
        match duty.kind:
            case "lapse":
                return lambda table: replace(table, ending="lapsed")
            case "give_way":
                return lambda table: replace(table, ending="gave_way")
            case "end_swap":
                return lambda table: game.ready(table, range(len(table.players)))
            case "time_out":
                return lambda table: game.time_out(table, rng)
            case "computers_swap":
                return await self._think_swaps(table)
            case "computer_moves":
                return await self._think_move(table)

    async def _think_swaps(self, table: Table) -> Change:
        house, chosen = self._house, {}
        for seat, player in enumerate(table.players):
            if player.level and not player.ready:
                cards, seed = swappable(table.position, seat), house.rng.getrandbits(32)
                chosen[seat] = await house.thinkers.face_up(
                    player.level, table.setup.rules, cards, len(table.players), seed
                )

        def swap(table: Table) -> Table:
            for seat, up in chosen.items():
                table = game.swap(table, seat, up)
            return game.ready(table, chosen)

        return swap

    async def _think_move(self, table: Table) -> Change:
        house = self._house
        assert table.mover is not None
        if level := table.players[table.mover].level:
            view = table.position.view(table.mover)
            move = await house.thinkers.choose(level, view, house.rng.getrandbits(32))
            return lambda table: game.play(table, move)
        return lambda table: game.play_baseline(table, house.rng)
