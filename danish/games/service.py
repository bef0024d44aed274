"""The one door to live games. Every change is checked, saved, and only then announced."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any

from danish.engine import Card, Move, Rules, SeatView
from danish.engine.record import Record
from danish.origin import Origin, Round
from danish.refusal import Refused
from danish.settings.rule_sets import keeping_quick
from danish.settings.server import Settings
from danish.settings.setup import Setup
from danish.storage import FinishedGame, Shards, StorageError, Store, private_games
from danish.tasks import BackgroundTasks

from . import game, lobby, seating
from .announcements import Announcement, Changed, Voided
from .clock import GRACE, Timer
from .commits import Commits
from .game import Game
from .live import LiveGames
from .opening import Lobbies
from .pauses import PauseReason, Pauses
from .place import Channel, Place, Private
from .table import Actor, Invitation, Player, Table
from .threads import ThreadLobbies

log = logging.getLogger(__name__)

#: Seconds between one person's reactions.
REACTION_GAP = 5


class Games:
    """An operation that raises Refused or StorageError has changed nothing.

    `check_capacity` raises Refused if the bot has no room for a new table. `find_outage` is
    asked about a game's server before a timer acts, as a last chance to stop the clock.
    """

    def __init__(
        self,
        store: Store,
        settings: Settings,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        check_capacity: Callable[[], None],
        find_outage: Callable[[int | None], Awaitable[PauseReason | None]],
    ) -> None:
        self.rng: Random = SystemRandom()
        self._store, self._settings, self._tasks, self._now = store, settings, tasks, now
        self._check_capacity, self._find_outage = check_capacity, find_outage
        self._live = LiveGames(store, tasks, now, lambda *due: tasks.spawn(self._run_out(*due)))
        self._lobbies = Lobbies(store, settings, self._live, now, check_capacity)
        self._commits = commits = Commits(
            store,
            self._live,
            tasks.spawn,
            now,
            lambda new: game.advance(new, self.rng),
            self._ended,
        )
        self._lock, self._change, self._commit = commits.lock, commits.change, commits.commit
        self._edit = commits.edit
        self.threads = ThreadLobbies(self._live, self._lobbies, commits, now)

    def subscribe(self, subscriber: Callable[[Announcement], None]) -> None:
        """A subscriber must not wait, raise or call back: it starts a task for that."""
        self._live.subscribers.append(subscriber)

    def announce(self, news: Voided) -> None:
        self._live.announce(news)

    # Looking

    def at(self, place: Place) -> Table | None:
        live = self._live.at(place)
        return live.game.table if live else None

    def table(self, game_id: int) -> Table:
        return self._live[game_id].game.table

    def find(self, game_id: int) -> Table | None:
        """None once it has ended."""
        with suppress(Refused):
            return self.table(game_id)
        return None

    def places(self) -> list[Place]:
        return self._live.places()

    def tables(self) -> list[Table]:
        self._live.read_all()
        return [live.game.table for live in self._live.by_place.values()]

    def tables_of(self, user_id: int) -> list[Table]:
        """Where a person has a seat that they have not left, or is in the queue."""
        return [table for table in self._live.tables_of(user_id) if table.holds(user_id)]

    def check_room_for(self, user_id: int) -> None:
        """Raises Refused if this person is at too many tables to take another."""
        self._lobbies.check_room_for(user_id)

    def count(self) -> int:
        return len(self._live.by_place)

    def view(self, game_id: int, user_id: int) -> SeatView:
        current = self._live[game_id].game
        return current.position.view(current.table.seat_in_play(user_id))

    # Tables that have no lobby

    async def open(
        self,
        place: Place,
        origin: Origin,
        setup: Setup,
        people: Sequence[Player],
        *,
        computers: Sequence[str] = (),
        rng: Random | None = None,
    ) -> Table:
        """Seat these people, and computers of these levels, and deal."""
        async with self._lock(place):
            table = await self._new_table(place, origin, setup, people)
            for level in computers:
                table = lobby.add_computer(table, level)
            table = lobby.draw_seats(table, None, rng or self.rng, self._now())
            return await self._commit(game.deal(table, rng or self.rng))

    async def open_at(
        self, place: Private, origin: Origin, setup: Setup, seats: Sequence[Player], record: Record
    ) -> Table:
        """Play on from the end of an unfinished record, in place of any game there."""
        async with self._lock(place):
            self._check_capacity()
            if old := await self._commits.private.load(place):
                await self._commits.delete(old.id)
            ready = [replace(player, ready=True) for player in seats]
            table = await self._new_table(place, origin, setup, ready)
            return await self._commit(game.resume(table, record))

    async def resume(self, user_id: int, which: str | int) -> Table | None:
        """Load a person's private game, by its kind or its id."""
        found = await self._store.read(private_games.find, user_id, which)
        if found is None:
            return None
        async with self._lock(place := Private(user_id, found.kind)):
            table = await self._commits.private.load(place)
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
            table = self.at(channel) or await self._lobbies.open(channel, language, kept)
            table, complete = self._lobbies.join(table, person, rematch)
            table = await (self._deal(table) if complete else self._commit(self._with_cards(table)))
        await self.threads.leave_first_queue(table, person)
        return table

    async def start(
        self,
        channel: Channel,
        person: Player,
        language: str,
        by: Actor,
        level: str | None = None,
        rules: Rules | None = None,
        quick: bool | None = None,
    ) -> Table:
        """Deal with this person seated, first opening a lobby if there is none."""
        async with self._lock(channel):
            table = self.at(channel) or await self._lobbies.open(channel, language)
            if table.phase == "lobby" and (by.moderator or not table.players):
                table, _ = self._lobbies.join(table, person, None)
            lobby.check_may_start(table, by, self._now())
            if level or rules or quick is not None:
                lobby.check_in_charge(table, by)
            if level:
                table = lobby.with_computers_at(table, level)
            rules = keeping_quick(rules, table.setup.rules) if rules else table.setup.rules
            rules = rules if quick is None else rules.with_quick(quick)
            if rules != table.setup.rules:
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

    async def set_quick(self, game_id: int, by: Actor, on: bool) -> Table:
        def switch(table: Table) -> Table:
            setup = replace(table.setup, rules=table.setup.rules.with_quick(on))
            return lobby.amend(table, setup, self._now())

        return await self._arrange(game_id, by, switch)

    async def add_computer(self, game_id: int, by: Actor) -> Table:
        return await self._arrange(game_id, by, lobby.add_computer)

    async def set_level(self, game_id: int, by: Actor, seat_key: str, level: str) -> Table:
        return await self._arrange(
            game_id, by, lambda t: lobby.set_level(t, lobby.seat_with_key(t, seat_key), level)
        )

    async def remove_seat(self, game_id: int, by: Actor, seat_key: str) -> Table:
        def remove(table: Table) -> Table:
            seat = lobby.seat_with_key(table, seat_key)
            user_id = table.players[seat].user_id
            if user_id and user_id != by.user_id:
                return seating.remove(table, user_id)
            return lobby.remove_seat(table, seat)

        return await self._arrange(game_id, by, remove)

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
        return await self._edit(game_id, lambda t: seating.react(t, user_id, emoji))

    async def set_auto_play(self, game_id: int, user_id: int, on: bool) -> Table:
        return await self._edit(game_id, lambda t: seating.with_person(t, user_id, auto_play=on))

    async def relabel(self, server_id: int, user_id: int, label: str) -> None:
        """Show a person's label at each of a server's tables that has them under an older one."""
        for table in self._live.tables_of(user_id):
            if table.place.server_id == server_id and any(
                p.user_id == user_id and p.name != label for p in (*table.players, *table.queue)
            ):
                with suppress(Refused):  # It has ended meanwhile.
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

    async def decline(self, game_id: int, user_id: int) -> bool:
        """Turn down a rematch, which the last answer deals. False if they were not awaited."""
        async with self._lock(self.table(game_id).place):
            if not self.table(game_id).waits_for(user_id):
                return False
            table = lobby.stop_calling(self.table(game_id), user_id)
            # Someone who is left alone chooses whether to play computers.
            complete = not table.missing and len(table.people) > 1
            await (self._deal(table) if complete else self._commit(self._with_cards(table)))
            return True

    async def leave(self, game_id: int, user_id: int, *, lobby_only: bool = False) -> Table:
        """Leaving a game loses it, so someone who saw a lobby asks for `lobby_only`."""

        def leave(table: Table) -> Table:
            if lobby_only and table.phase != "lobby":
                table.seat_in_play(user_id)  # Only someone who was dealt in has a loss to take.
                raise Refused("too_late_to_leave")
            return seating.leave(table, user_id)

        return await self._edit(game_id, leave)

    async def remove(self, game_id: int, user_id: int, *, lobby_only: bool = False) -> Table:
        """Have someone leave for good. The caller has checked that a moderator asks for it."""

        def remove(table: Table) -> Table:
            if lobby_only and table.phase != "lobby":
                raise Refused("dealt_meanwhile")
            return seating.remove(table, user_id)

        return await self._edit(game_id, remove)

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

    async def erase(self, user_id: int) -> None:
        await self._commits.erase(user_id)

    # For whoever shows the games

    def latest(self, game_id: int) -> Changed:
        """What was last announced for a game."""
        return self._live[game_id].news

    def pauses(self, game_id: int) -> Pauses:
        live = self._live.by_id.get(game_id)
        return live.pauses if live else frozenset()

    def set_pause(self, game_id: int, reason: PauseReason, holds: bool) -> None:
        """Say whether this reason to stop a game's clock holds."""
        self._live.set_pause(game_id, reason, holds)

    async def note_invitation(self, sent_at: Table, invitation: Invitation) -> None:
        """Raises Refused if it has done its job since the table was `sent_at`."""
        to_lobby = sent_at.phase == "lobby"
        await self._edit(sent_at.id, lambda t: seating.invite(t, invitation, to_lobby=to_lobby))

    async def note_reminder(self, game_id: int, message_id: int) -> None:
        await self._edit(game_id, lambda t: replace(t, reminder_id=message_id) if t.missing else t)

    async def dismiss(self, game_id: int) -> None:
        """Drop a table whose ending has been shown. Until then each start announces it again."""
        if live := self._live.by_id.get(game_id):
            async with self._lock(live.game.table.place):
                try:
                    await self._commits.delete(game_id)
                except StorageError as error:
                    log.warning("Game %d stays saved until the next start: %s", game_id, error)

    async def load(self, shards: Shards) -> None:
        """Take up and announce the saved games. They begin with the pauses of a restart."""
        await self._commits.public.load_all(shards)
        for live in self._live.by_id.values():
            self._ended(live.game.table)

    async def shut_down(self) -> None:
        """Stop every clock, and save the time that it has left."""
        await self._live.close()

    # Changing a game

    async def _arrange(self, game_id: int, by: Actor, edit: Callable[[Table], Table]) -> Table:
        """A change to a lobby, by whoever is in charge of it."""

        def checked(table: Table) -> Table:
            lobby.check_in_charge(table, by)
            return edit(table)

        return await self._edit(game_id, checked)

    def _with_cards(self, table: Table) -> Game:
        live = self._live.by_id.get(table.id)
        return live.game.with_table(table) if live else Game(table)

    async def _run_out(self, game_id: int, timer: Timer) -> None:
        def expire(current: Game) -> Game:
            # A click may have come first, or the clock may have been stopped.
            expired = timer in self._live[game_id].clock.expired
            return game.expire(current, timer, self.rng) if expired else current

        if timer.kind == "unload":
            self._live.drop(game_id)
            return
        try:
            with suppress(Refused):
                guild_id, spared = self.table(game_id).place.guild_id, ("fade", "abandon")
                if timer.kind not in spared and (outage := await self._find_outage(guild_id)):
                    self.set_pause(game_id, outage, True)
                await self._change(game_id, expire)
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", game_id, error)
        except Exception:
            log.exception("Game %d: a timer failed, and will be tried again", game_id)
            self._commits.stop_until_saved(game_id)

    # Opening and dealing

    async def _deal(self, table: Table) -> Table:
        assert isinstance(table.place, Channel)
        with suppress(StorageError):  # If saves are failing, the deal's own will say so.
            server_id, channel_id = table.place.server_id, table.place.id
            await self._settings.remember(server_id, channel_id, table.setup, table.chosen_at)
        previous = await self._lobbies.game_before(table)
        table = lobby.draw_seats(table, previous, self.rng, self._now())
        return await self._commit(game.deal(table, self.rng))

    def _ended(self, table: Table) -> None:
        if table.ending and table.queue:
            self._tasks.spawn(self._seat_queue(table))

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

    async def _new_table(
        self, place: Place, origin: Origin, setup: Setup, players: Sequence[Player]
    ) -> Table:
        if not isinstance(origin, Round):  # A tournament that is under way must go on.
            self._check_capacity()
            if isinstance(place, Channel):
                self._lobbies.check_room_on_server(place)
        if isinstance(place, Channel) and self.at(place):
            raise Refused("place_taken")
        game_id, now = await self._lobbies.new_id(), self._now()
        return Table(game_id, place, setup, tuple(players), now, started_at=now, origin=origin)
