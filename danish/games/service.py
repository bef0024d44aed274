"""The one door to live games. Every change is checked, saved, and only then announced."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from random import Random, SystemRandom
from sqlite3 import Connection
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from danish.engine import Card, Move, Rules, SeatView
from danish.engine.record import Record
from danish.storage import FinishedGame, StorageError, Store, archive, private_games, tables
from danish.storage.store import finish
from danish.tasks import BackgroundTasks

from . import document, game, lobby, private, result, seating
from .announcements import Announcement, Changed, Finished
from .clock import GRACE, Timer
from .game import Game
from .live import LiveGame, LiveGames
from .opening import Lobbies
from .place import Channel, Place, Private
from .private import PrivateGames
from .refusal import Refused
from .settings import Settings
from .setup import Setup
from .table import Actor, Player, Table

log = logging.getLogger(__name__)

#: Seconds between one person's reactions.
REACTION_GAP = 5


class _Save(NamedTuple):
    """A change that is ready to be written."""

    game: Game
    text: str
    result: archive.PackedGame | None

    def write(self, db: Connection) -> None:
        table = self.game.table
        if self.result:
            finish(db, self.result, self.text)
        else:
            tables.save(db, [tables.row_of(table.id, table.place.guild_id or 0, self.text)])


class Games:
    """An operation that raises Refused or StorageError has changed nothing."""

    def __init__(
        self, store: Store, tasks: BackgroundTasks, now: Callable[[], float] = time.time
    ) -> None:
        self.settings = Settings(store, now)
        self.rng: Random = SystemRandom()
        #: Awaited before a timer acts on a game, as a last chance to call `set_reachable`.
        self.before_timeout: Callable[[int], Awaitable[None]] | None = None
        #: Called before a person opens a table. It raises Refused if the bot has no room.
        self.check_capacity: Callable[[], None] = lambda: None
        #: Is told how many moves each save has added.
        self.count_moves: Callable[[int], None] = lambda count: None
        self._store, self._tasks, self._now = store, tasks, now
        self._live = LiveGames(store, tasks, now, lambda *due: tasks.spawn(self._run_out(*due)))
        self._lobbies = Lobbies(store, self.settings, self._live, now)
        self._private = PrivateGames(store, self._live)
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._erasing = asyncio.Lock()  # Two erasures could each wait for a table of the other's.

    def subscribe(self, subscriber: Callable[[Announcement], None]) -> None:
        """A subscriber must not wait, raise or call back: it starts a task for that."""
        self._live.subscribers.append(subscriber)

    # Looking

    def at(self, place: Place) -> Table | None:
        live = self._live.by_place.get(place)
        return live.game.table if live else None

    def table(self, game_id: int) -> Table:
        return self._live[game_id].game.table

    def tables(self) -> list[Table]:
        return [live.game.table for live in self._live.by_place.values()]

    def tables_of(self, user_id: int) -> list[Table]:
        """Where a person has a seat that they have not left, or is in the queue."""
        return [table for table in self._live.tables_of(user_id) if table.holds(user_id)]

    def count(self) -> int:
        return len(self._live.by_place)

    def view(self, game_id: int, user_id: int) -> SeatView:
        current = self._live[game_id].game
        return current.position.view(current.table.seat_in_play(user_id))

    # Tables that have no lobby

    async def open(
        self,
        place: Place,
        setup: Setup,
        people: Sequence[Player],
        *,
        computers: Sequence[str] = (),
        rng: Random | None = None,
        **fields: Any,
    ) -> Table:
        """Seat these people, and computers of these levels, and deal. `fields` are a Table's."""
        if not fields.get("organised"):  # a tournament is under way already
            self.check_capacity()
        async with self._lock(place):
            table = await self._new_table(place, setup, tuple(people), fields)
            for level in computers:
                table = lobby.add_computer(table, level)
            table = lobby.draw_seats(table, None, rng or self.rng, self._now())
            return await self._commit(game.deal(table, rng or self.rng))

    async def open_at(
        self, place: Private, setup: Setup, seats: Sequence[Player], record: Record, **fields: Any
    ) -> Table:
        """Play on from the end of an unfinished record, with these players in its seats.

        It replaces any game in that place.
        """
        self.check_capacity()
        async with self._lock(place):
            players = tuple(replace(player, ready=True) for player in seats)
            await self._private.discard(place)
            table = await self._new_table(place, setup, players, fields)
            return await self._commit(game.resume(table, record))

    async def resume(self, user_id: int, which: str | int) -> Table | None:
        """Load a person's private game, by its kind or its id."""
        found = await self._store.read(private_games.find, user_id, which)
        if found is None:
            return None
        async with self._lock(place := Private(user_id, found.kind)):
            table = await self._private.load(place)
        return table if table and which in (found.kind, table.id) else None

    # The lobby

    async def join(
        self, channel: Channel, person: Player, language: str, rematch: FinishedGame | None = None
    ) -> Table:
        """Take a seat, or a place in the queue. The last person back for a rematch deals it.

        A new lobby is in the opener's `language`, unless the server has its own.
        """
        async with self._lock(channel):
            kept = Setup.from_json(rematch.setup) if rematch else None
            table = self.at(channel) or await self._new_lobby(channel, language, kept)
            table, complete = self._lobbies.join(table, person, rematch)
            return await (self._deal(table) if complete else self._commit(self._with_cards(table)))

    async def start(
        self,
        channel: Channel,
        person: Player,
        language: str,
        by: Actor,
        level: str | None = None,
        rules: Rules | None = None,
    ) -> Table:
        """Deal with this person seated, first opening a lobby if there is none."""
        async with self._lock(channel):
            table = self.at(channel) or await self._new_lobby(channel, language)
            if table.phase == "lobby" and (by.moderator or not table.players):
                table, _ = self._lobbies.join(table, person, None)
            lobby.check_may_start(table, by, self._now())
            if level or rules:
                lobby.check_in_charge(table, by)
            if level:
                table = lobby.with_computers_at(table, level)
            if rules:
                table = lobby.amend(table, replace(table.setup, rules=rules), self._now())
            return await self._deal(table)

    async def deal(self, game_id: int, by: Actor) -> Table:
        async with self._lock(self.table(game_id).place):
            lobby.check_may_start(self.table(game_id), by, self._now())
            return await self._deal(self.table(game_id))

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

    async def move_for(self, game_id: int, move_count: int, move: Move) -> Table:
        """The move of a computer, of a stand-in, or of someone who has their only move played."""

        def play(current: Game) -> Game:
            table = current.table
            if table.move_count != move_count or table.mover is None:
                raise Refused("stale_move")
            player = table.players[table.mover]
            if player.present and not player.auto_play:
                raise Refused("stale_move")
            return game.play(current, move, stand_in=player.presence != "here")

        return await self._change(game_id, play)

    async def finish_with_stand_ins(self, game_id: int) -> Table:
        return await self._change(game_id, lambda current: game.play_out(current, self.rng))

    async def react(self, game_id: int, user_id: int, emoji: str) -> Table:
        reacted_at = self._live[game_id].reacted_at
        if time.monotonic() - reacted_at.get(user_id, -REACTION_GAP) < REACTION_GAP:
            raise Refused("reacting_too_fast")
        reacted_at[user_id] = time.monotonic()
        return await self._edit(game_id, lambda t: seating.react(t, t.seat_in_play(user_id), emoji))

    async def set_auto_play(self, game_id: int, user_id: int, on: bool) -> Table:
        return await self._edit(game_id, lambda t: seating.with_person(t, user_id, auto_play=on))

    async def relabel(self, server_id: int, user_id: int, label: str) -> None:
        """Show a person's label at each of a server's tables that has them under an older one."""
        for table in self._live.tables_of(user_id):
            if table.place.server_id == server_id and any(
                p.user_id == user_id and p.name != label for p in (*table.players, *table.queue)
            ):
                with suppress(Refused):  # it has ended meanwhile
                    await self._edit(
                        table.id, lambda t: seating.with_person(t, user_id, name=label)
                    )

    # Coming and going

    async def come_back(self, game_id: int, user_id: int) -> Table:
        return await self._edit(game_id, lambda t: seating.come_back(t, t.seat_in_play(user_id)))

    async def give_way(self, game_id: int, user_id: int) -> Table:
        """A lone player ends their game for a new one with those who wait."""

        def give_way(current: Game) -> Game:
            table = seating.queue_first(current.table, current.table.seat_in_play(user_id))
            return game.give_way(current.with_table(table))

        return await self._change(game_id, give_way)

    async def leave(self, game_id: int, user_id: int, *, lobby_only: bool = False) -> Table:
        """Leaving a game loses it, so someone who saw a lobby asks for `lobby_only`."""

        def leave(table: Table) -> Table:
            if lobby_only and table.phase != "lobby":
                raise Refused("too_late_to_leave")
            return seating.leave(table, user_id)

        return await self._edit(game_id, leave)

    async def stop(self, game_id: int, by: Actor, *, agreeing: bool = False) -> Table:
        """Stop the game or vote to. Someone `agreeing` is answering a request."""

        def stop(table: Table) -> Table:
            if agreeing and not table.stop_votes:
                raise Refused("stop_withdrawn")
            return seating.stop(table, by)

        return await self._edit(game_id, stop)

    async def close(self, place: Place) -> None:
        """End the game of a place that no longer exists."""
        if table := self.at(place):
            with suppress(Refused):
                await self._edit(table.id, lambda t: replace(t, ending="gone", queue=()))

    async def erase(self, user_id: int, *jobs: Callable[[Connection, int], None]) -> None:
        """Take a person out of every table and all history, and run `jobs`, in one transaction."""
        async with self._erasing, AsyncExitStack() as locks:
            theirs = [
                live.game.table
                for live in self._live.by_id.values()
                if seating.erase(live.game.table, user_id) is not live.game.table
            ]
            for place in {table.place for table in theirs}:
                await locks.enter_async_context(self._lock(place))
            saves = [
                await self._prepare(live.game.with_table(seating.erase(live.game.table, user_id)))
                for table in theirs
                if not table.private and (live := self._live.by_id.get(table.id))
            ]

            def leave_tables(db: Connection, user_id: int) -> None:
                for save in saves:
                    save.write(db)
                private_games.erase(db, user_id)
                for game_id, ended in tables.naming(db, user_id).items():
                    # Another process holds it, and would write the name back with its result.
                    if not ended:
                        raise Refused("still_at_a_table")
                    tables.drop(db, game_id)

            await self._store.erase(user_id, *jobs, leave_tables)
            for save in saves:
                self._publish(save)
            for table in theirs:
                if table.private:
                    self._live.drop(table.id)

    # For whoever shows the games

    def latest(self, game_id: int) -> Changed:
        """What was last announced for a game."""
        return self._live[game_id].news

    def set_reachable(self, game_id: int, reachable: bool) -> None:
        """Say whether the players can see the turn and move. If not, the clock stops."""
        live = self._live.by_id.get(game_id)
        if live and not live.game.table.ending and live.reachable != reachable:
            live.reachable = reachable
            self._live.update(live)

    def refill_clock(self, game_id: int) -> None:
        """Give a turn its full time again, because it was shown late."""
        if live := self._live.by_id.get(game_id):
            live.clock.refill()
            self._live.update(live)

    async def dismiss(self, game_id: int) -> None:
        """Drop a table whose ending has been shown. Until then each start announces it again."""
        if live := self._live.by_id.get(game_id):
            async with self._lock(live.game.table.place):
                try:
                    await self._store.drop_table(game_id)
                    self._live.drop(game_id)
                except StorageError as error:
                    log.warning("Game %d stays saved until the next start: %s", game_id, error)

    async def load(self, shard_ids: Sequence[int] | None, shard_count: int | None) -> None:
        """Take up and announce the saved games. Their clocks wait for `set_reachable`."""
        await self._live.load(shard_ids, shard_count)
        for table in (live.game.table for live in self._live.by_id.values()):
            if table.ending and table.queue:
                self._tasks.spawn(self._seat_queue(table))

    async def shut_down(self) -> None:
        """Stop every clock, and save the time that it has left."""
        await self._live.close()

    # Changing a game

    def _lock(self, place: Place) -> asyncio.Lock:
        return self._locks.get(place) or self._locks.setdefault(place, asyncio.Lock())

    async def _change(self, game_id: int, change: Callable[[Game], Game]) -> Table:
        async with self._lock(place := self.table(game_id).place):
            if isinstance(place, Private):
                # Another process may have played on in it, or erased it.
                with suppress(StorageError):  # the save will say so
                    await self._private.load(place)
            return await self._commit(change(self._live[game_id].game))

    async def _edit(self, game_id: int, edit: Callable[[Table], Table]) -> Table:
        """A change that touches no card."""
        return await self._change(game_id, lambda old: old.with_table(edit(old.table)))

    async def _arrange(self, game_id: int, by: Actor, edit: Callable[[Table], Table]) -> Table:
        """A change to a lobby, by whoever is in charge of it."""

        def checked(table: Table) -> Table:
            lobby.check_in_charge(table, by)
            return edit(table)

        return await self._edit(game_id, checked)

    def _with_cards(self, table: Table) -> Game:
        live = self._live.by_id.get(table.id)
        return live.game.with_table(table) if live else Game(table)

    async def _commit(self, new: Game) -> Table:
        """Save a game, keep it and announce it. The caller holds its place's lock."""
        live = self._live.by_id.get(new.table.id)
        if live and live.game is new and live.saved:
            return new.table
        save = await self._prepare(new)
        try:
            await self._save(save, live)
        except StorageError:
            self._stop_until_saved(new.table.id)
            raise
        self._publish(save)
        return save.game.table

    async def _prepare(self, new: Game) -> _Save:
        new, live = game.advance(new, self.rng), self._live.by_id.get(new.table.id)
        text, packed = live.writer.write(new) if live else document.write(new), None
        if result.has_result(new.table) and not (live and live.game.table.ending):
            finished = result.finished_game(new.table, new.record, self._now())
            packed = await asyncio.to_thread(archive.pack, finished)
        return _Save(new, text, packed)

    async def _save(self, save: _Save, live: LiveGame | None) -> None:
        table, place = save.game.table, save.game.table.place
        seated = {p.user_id for p in table.players if p.user_id}
        newcomers = seated - {p.user_id for p in live.game.table.players} if live else seated

        def write(db: Connection) -> None:
            if isinstance(place, Private):
                private.claim(db, table, live.stored if live else None)
            else:
                private_games.leave_channel(db, newcomers, place.id)
            save.write(db)

        if not (table.private or save.result or newcomers):
            await self._store.save_table(table.id, place.guild_id, save.text)
            return
        try:
            await self._store.write(write)
        except Refused:
            assert isinstance(place, Private)
            await self._private.load(place)
            raise

    def _publish(self, save: _Save) -> None:
        table, live = save.game.table, self._live.by_id.get(save.game.table.id)
        just_ended = table.ending and not (live and live.game.table.ending)
        self.count_moves(table.move_count - live.game.table.move_count if live else 0)
        if save.result:
            self._live.announce(Finished(save.result.game))
        self._live.keep(save.game)
        if table.private:
            self._live.by_id[table.id].stored = save.text.encode()
        if just_ended and table.queue:
            self._tasks.spawn(self._seat_queue(table))

    def _stop_until_saved(self, game_id: int) -> None:
        """Stop a game's clock, and keep trying the database until it takes the game again."""

        async def keep_trying(live: LiveGame) -> None:
            while not live.saved and game_id in self._live.by_id:
                await asyncio.sleep(GRACE)
                with suppress(Refused, StorageError):
                    await self._change(game_id, lambda same: same)

        if (live := self._live.by_id.get(game_id)) and live.saved:
            live.saved = False
            self._live.update(live)
            self._tasks.spawn(keep_trying(live))

    async def _run_out(self, game_id: int, timer: Timer) -> None:
        def expire(current: Game) -> Game:
            # A click may have come first, or the clock may have been stopped.
            expired = timer in self._live[game_id].clock.expired
            return game.expire(current, timer, self.rng) if expired else current

        if timer.kind == "unload":
            self._live.drop(game_id)
            return
        try:
            if self.before_timeout and timer.kind not in ("fade", "abandon"):
                await self.before_timeout(game_id)
            with suppress(Refused):
                await self._change(game_id, expire)
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", game_id, error)
        except Exception:
            log.exception("Game %d: a timer failed, and will be tried again", game_id)
            self._stop_until_saved(game_id)

    # Opening and dealing

    async def _deal(self, table: Table) -> Table:
        assert isinstance(table.place, Channel)
        with suppress(StorageError):  # if saves are failing, the deal's own will say so
            await self.settings.remember(table)
        previous = await self._lobbies.game_before(table)
        table = lobby.draw_seats(table, previous, self.rng, self._now())
        return await self._commit(game.deal(table, self.rng))

    async def _seat_queue(self, ended: Table) -> None:
        while True:
            with suppress(StorageError):
                return await self._seat_queue_now(ended)
            await asyncio.sleep(GRACE)

    async def _seat_queue_now(self, ended: Table) -> None:
        """Open the next lobby for those who waited, or seat them in one that is open."""
        assert isinstance(ended.place, Channel)
        async with self._lock(ended.place):
            table = self.at(ended.place)
            if table is None:
                table = await self._lobbies.for_queue(ended.place, ended)
            for person in ended.queue:
                with suppress(Refused):
                    table = seating.join(table, person)
            await self._commit(self._with_cards(table))

    async def _new_lobby(self, channel: Channel, language: str, kept: Setup | None = None) -> Table:
        self.check_capacity()
        return await self._lobbies.new(channel, language, kept)

    async def _new_table(
        self, place: Place, setup: Setup, players: tuple[Player, ...], fields: dict[str, Any]
    ) -> Table:
        if await self._private.load(place) if isinstance(place, Private) else self.at(place):
            raise Refused("place_taken")
        game_id, now = await self._store.new_game_id(), self._now()
        return Table(game_id, place, setup, players, now, started_at=now, **fields)
