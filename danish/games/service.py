"""The one door to live games. Every change is checked, saved, and only then announced."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random, SystemRandom
from typing import Any
from weakref import WeakValueDictionary

from danish.engine import Card, Move, Rules, SeatView
from danish.storage import FinishedGame, StorageError, Store
from danish.tasks import BackgroundTasks

from . import document, game, lobby, result, seating
from .announcements import Announcement, Changed, Finished
from .clock import Clock, Timer, timers_for
from .game import Game
from .place import Channel, Place
from .refusal import Refused
from .settings import Settings
from .setup import Setup
from .table import Actor, Player, Table

log = logging.getLogger(__name__)

# As many as a Discord server can have channels.
MOST_GAMES_A_SERVER = 500


@dataclass(slots=True)
class _Live:
    game: Game
    clock: Clock
    reachable: bool = True


class Games:
    """An operation that raises Refused or StorageError has changed nothing."""

    def __init__(
        self, store: Store, tasks: BackgroundTasks, now: Callable[[], float] = time.time
    ) -> None:
        self.settings = Settings(store)
        self.rng: Random = SystemRandom()
        self._store = store
        self._tasks = tasks
        self._now = now
        self._live: dict[int, _Live] = {}
        self._at: dict[Place, int] = {}
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._subscribers: list[Callable[[Announcement], None]] = []

    def subscribe(self, subscriber: Callable[[Announcement], None]) -> None:
        """A subscriber must not wait or raise: it starts a task for anything slow."""
        self._subscribers.append(subscriber)

    # Looking

    def at(self, place: Place) -> Table | None:
        return self.table(self._at[place]) if place in self._at else None

    def table(self, game_id: int) -> Table:
        return self._game(game_id).table

    def tables(self) -> list[Table]:
        return [live.game.table for live in self._live.values()]

    def view(self, game_id: int, user_id: int) -> SeatView:
        current = self._game(game_id)
        return current.position.view(current.table.seat_in_play(user_id))

    # The lobby

    async def join(
        self, place: Place, person: Player, language: str, *, rematch: FinishedGame | None = None
    ) -> Table:
        """Take a seat, or a place in the queue. A new lobby is in the opener's `language`."""
        async with self._lock(place):
            current = await self._open(place, language, rematch)
            return await self._commit(current.with_table(seating.join(current.table, person)))

    async def start(self, place: Place, person: Player, language: str, **choices: Any) -> Table:
        """`deal`, first opening a lobby for this person if there is none."""
        async with self._lock(place):
            table = (await self._open(place, language)).table
            return await self._deal(table if table.players else lobby.sit(table, person), **choices)

    async def deal(self, game_id: int, by: Actor) -> Table:
        async with self._lock(self.table(game_id).place):
            return await self._deal(self.table(game_id), by)

    async def amend(self, game_id: int, by: Actor, **changes: Any) -> Table:
        """Change fields of a lobby's Setup."""
        return await self._arrange(
            game_id, by, lambda t: lobby.amend(t, replace(t.setup, **changes), self._now())
        )

    async def add_computer(self, game_id: int, by: Actor) -> Table:
        return await self._arrange(game_id, by, lobby.add_computer)

    async def set_level(self, game_id: int, by: Actor, seat_key: str, level: str) -> Table:
        return await self._arrange(
            game_id, by, lambda t: lobby.set_level(t, lobby.seat_with_key(t, seat_key), level)
        )

    async def remove_seat(self, game_id: int, by: Actor, seat_key: str) -> Table:
        return await self._arrange(
            game_id, by, lambda t: lobby.remove_seat(t, lobby.seat_with_key(t, seat_key))
        )

    # Playing

    async def swap(self, game_id: int, user_id: int, up: Iterable[Card]) -> Table:
        return await self._change(
            game_id, lambda g: game.swap(g, g.table.seat_in_play(user_id), up)
        )

    async def ready(self, game_id: int, user_id: int) -> Table:
        return await self._change(game_id, lambda g: game.ready(g, [g.table.seat_in_play(user_id)]))

    async def move(self, game_id: int, user_id: int, move_count: int, move: Move) -> Table:
        """A person's move, chosen after `move_count` moves. Raises IllegalMove."""

        def play(current: Game) -> Game:
            table, seat = current.table, current.table.seat_in_play(user_id)
            if (table.move_count, table.mover) != (move_count, seat):
                raise Refused("stale_move")
            table = seating.come_back(seating.withdraw_vote(table, seat), seat)
            return game.play(current.with_table(table), move)

        return await self._change(game_id, play)

    async def swap_for_computers(self, game_id: int, up: Mapping[int, Iterable[Card]]) -> Table:
        """Put these cards face up, by seat, and mark those seats as ready."""

        def swap(current: Game) -> Game:
            for seat, cards in up.items():
                current = game.swap(current, seat, cards)
            return game.ready(current, up)

        return await self._change(game_id, swap)

    async def move_for_absent(self, game_id: int, move_count: int, move: Move) -> Table:
        """The move of a computer, or of the stand-in for someone who is away or has left."""

        def play(current: Game) -> Game:
            table, seat = current.table, current.table.mover
            if table.move_count != move_count or seat is None or table.players[seat].present:
                raise Refused("stale_move")
            return game.play(current, move, stand_in=not table.players[seat].level)

        return await self._change(game_id, play)

    # Coming and going

    async def come_back(self, game_id: int, user_id: int) -> Table:
        return await self._edit(game_id, lambda t: seating.come_back(t, t.seat_in_play(user_id)))

    async def give_way(self, game_id: int, user_id: int) -> Table:
        return await self._edit(game_id, lambda t: seating.give_way(t, t.seat_in_play(user_id)))

    async def leave(self, game_id: int, user_id: int, *, lobby_only: bool = False) -> Table:
        """Leaving a game loses it, so someone who saw a lobby asks for `lobby_only`."""

        def leave(table: Table) -> Table:
            if lobby_only and table.phase != "lobby":
                raise Refused("too_late_to_leave")
            return seating.leave(table, user_id)

        return await self._edit(game_id, leave)

    async def stop(self, game_id: int, by: Actor) -> Table:
        return await self._edit(game_id, lambda table: seating.stop(table, by))

    async def close(self, place: Place) -> None:
        """End the game of a place that no longer exists."""
        if place in self._at:
            with suppress(Refused):
                await self._edit(self._at[place], lambda t: replace(t, ending="gone", queue=()))

    async def erase(self, user_id: int) -> None:
        """Take a person's id and name out of every table."""
        for table in self.tables():
            if table.seat_of(user_id) is not None or table.queued(user_id):
                with suppress(Refused):
                    await self._edit(table.id, partial(seating.erase, user_id=user_id))

    forget = erase

    # For whoever shows the games

    def set_reachable(self, game_id: int, reachable: bool) -> None:
        """A game's clock is stopped while its players cannot be reached."""
        if (live := self._live.get(game_id)) and live.reachable != reachable:
            live.reachable = reachable
            self._announce(live)

    async def dismiss(self, game_id: int) -> None:
        """Drop a table whose ending has been shown. Until then each start announces it again."""
        try:
            await self._store.drop_table(game_id)
        except StorageError as error:
            log.warning("Game %d stays saved until the next start: %s", game_id, error)

    async def load(self, shard_ids: Sequence[int] | None, shard_count: int | None) -> None:
        """Take up and announce the saved games. They wait for `set_reachable`."""
        began = time.perf_counter()
        async for game_id, text in self._store.load_tables(shard_ids, shard_count):
            try:
                self._keep(document.read(text), reachable=False)
            except Exception as error:
                # Only the kind of fault: its text could name a hidden card.
                log.error("Game %d cannot be read (%s): set aside", game_id, type(error).__name__)
                await self._store.set_aside(game_id, repr(error))
        log.info("Loaded %d open games in %.1f s", len(self._live), time.perf_counter() - began)

    def stop_clocks(self) -> None:
        for live in self._live.values():
            live.clock.stop()

    # Changing a game

    def _game(self, game_id: int) -> Game:
        if game_id not in self._live:
            raise Refused("old_game")
        return self._live[game_id].game

    def _lock(self, place: Place) -> asyncio.Lock:
        return self._locks.get(place) or self._locks.setdefault(place, asyncio.Lock())

    async def _change(self, game_id: int, change: Callable[[Game], Game]) -> Table:
        async with self._lock(self.table(game_id).place):
            return await self._commit(change(self._game(game_id)))

    async def _edit(self, game_id: int, edit: Callable[[Table], Table]) -> Table:
        """A change that touches no card."""
        return await self._change(game_id, lambda old: old.with_table(edit(old.table)))

    async def _arrange(self, game_id: int, by: Actor, edit: Callable[[Table], Table]) -> Table:
        """A change to a lobby, by whoever is in charge of it."""

        def checked(table: Table) -> Table:
            lobby.check_in_charge(table, by)
            return edit(table)

        return await self._edit(game_id, checked)

    async def _commit(self, new: Game) -> Table:
        """Save a game, keep it and announce it. The caller holds its place's lock."""
        if (live := self._live.get(new.table.id)) and live.game is new:
            return new.table
        new = game.advance(new, self.rng)
        table, text = new.table, document.write(new)
        if result.has_result(table):
            finished = result.finished_game(table, new.record, self._now())
            await self._store.finish(finished, text)
            for subscriber in self._subscribers:
                subscriber(Finished(finished))
        else:
            await self._store.save_table(table.id, table.place.guild_id or 0, text)
        self._keep(new)
        return table

    def _keep(self, new: Game, *, reachable: bool = True) -> None:
        table = new.table
        live = self._live.pop(table.id, None)
        live = live or _Live(new, Clock(self._now, partial(self._ring, table.id)), reachable)
        live.game = new
        if not table.ending:
            self._live[table.id], self._at[table.place] = live, table.id
        elif self._at.get(table.place) == table.id:
            del self._at[table.place]
        self._announce(live)
        if table.ending and table.queue:
            self._tasks.spawn(self._seat_queue(table))

    def _announce(self, live: _Live) -> None:
        if live.reachable:
            live.clock.run(timers_for(live.game.table))
        else:
            live.clock.stop()
        news = Changed(live.game.table, live.game.views, live.clock.deadline, not live.reachable)
        for subscriber in self._subscribers:
            subscriber(news)

    def _ring(self, game_id: int, timer: Timer) -> None:
        self._tasks.spawn(self._run_out(game_id, timer))

    async def _run_out(self, game_id: int, timer: Timer) -> None:
        def expire(current: Game) -> Game:
            if timer not in timers_for(current.table):
                return current  # a click came first
            if timer.kind == "time_out":
                return game.time_out(current, self.rng)
            if timer.kind == "end_swap":
                return game.ready(current)
            return current.with_table(
                current.table.ended("lapsed" if timer.kind == "lapse" else "gave_way")
            )

        try:
            with suppress(Refused):
                await self._change(game_id, expire)
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", game_id, error)
            self.set_reachable(game_id, False)
            self.set_reachable(game_id, True)

    # Opening and dealing

    async def _open(
        self, place: Place, language: str, last: FinishedGame | Table | None = None
    ) -> Game:
        """The place's game, or else an empty lobby that follows on from `last`."""
        if place in self._at:
            return self._game(self._at[place])
        if sum(other.guild_id == place.guild_id for other in self._at) >= MOST_GAMES_A_SERVER:
            raise Refused("too_many_games", n=MOST_GAMES_A_SERVER)
        setup = (await self.settings.of(place.guild_id)).setup
        if last:
            kept = last.setup if isinstance(last, Table) else Setup.from_json(last.setup)
            setup = replace(kept, loser=setup.loser)
        setup = replace(setup, language=setup.language or language).fitted_to(place)
        table = Table(await self._store.new_game_id(), place, setup, (), self._now())
        if isinstance(last, FinishedGame):
            table = replace(table, rematch_of=last.id)
            for level in filter(None, (seat.level for seat in last.seats)):
                table = lobby.add_computer(table, level)
        return Game(table)

    async def _seat_queue(self, ended: Table) -> None:
        async with self._lock(ended.place):
            current = await self._open(ended.place, ended.setup.language, ended)
            for person in ended.queue:
                with suppress(Refused):
                    current = current.with_table(seating.join(current.table, person))
            await self._commit(current)

    async def _deal(
        self, table: Table, by: Actor, level: str | None = None, rules: Rules | None = None
    ) -> Table:
        lobby.check_may_start(table, by, self._now())
        if level or rules:
            lobby.check_in_charge(table, by)
        if level:
            table = lobby.with_computers_at(table, level)
        if rules:
            table = lobby.amend(table, replace(table.setup, rules=rules), self._now())
        table = lobby.draw_seats(table, await self._game_before(table), self.rng, self._now())
        return await self._commit(game.deal(table, self.rng))

    async def _game_before(self, table: Table) -> FinishedGame | None:
        """The game whose result decides who deals at this table."""
        place = table.place
        if not isinstance(place, Channel) or place.guild_id is None:
            return None
        if table.rematch_of is not None:
            return await self._store.game(place.guild_id, table.rematch_of)
        if table.setup.winner_shuffles:
            return await self._store.latest_game(place.guild_id, place.id)
        return None
