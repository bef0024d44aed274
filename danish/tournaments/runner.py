"""Runs one tournament: deals each round through `Games`, and moves on when its tables are over.

Each wake-up compares the saved tournament with the games that exist and does what is missing, so
it is safe to be killed at any point.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from danish.games import Channel, Games, Player, Refused, Table
from danish.storage import StorageError, Store, preferences
from danish.storage import tournaments as stored
from danish.tasks import Reconciler, Spawn

from . import agenda, steps
from .overview import Overview, overview
from .tournament import Seating, Tournament, Trouble

log = logging.getLogger(__name__)

#: Seconds between notes that the clock is running. A kill adds at most this much to a round.
CHECKPOINT = 60
RETRY = 30
_CLOCK_JUMP = 5
# A locked thread is no outage, or one table could hold up all the others for good.
_OUTAGES = {"requests_failing", "click_dropped"}


class NoThreads(Exception):
    """Discord gave no thread for a table."""

    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


@dataclass(frozen=True)
class TournamentDeps:
    """What every tournament needs from the rest of the bot."""

    games: Games
    store: Store
    now: Callable[[], float]
    spawn: Spawn
    #: Gives the ids of this many threads that are free for a game. Raises NoThreads.
    find_threads: Callable[[Tournament, int], Awaitable[list[int]]]
    #: Says whether taps arrive from a server.
    is_online: Callable[[int], bool]
    #: Says whether a user is known to have left a server. Raises NoThreads in an outage.
    has_left: Callable[[int, int], Awaitable[bool]]


class Runner:
    """`stopped_at` is when its clock last ran, if it has been loaded after a restart."""

    def __init__(
        self,
        deps: TournamentDeps,
        tournament: Tournament,
        announce: Callable[[Tournament], None],
        holder_of: Callable[[int], Tournament | None],
        stopped_at: float | None = None,
    ) -> None:
        self.tournament = tournament
        self.usernames: dict[int, str] = {}  # Pictures need these, and they are never saved.
        self._deps, self._games, self._store, self._now = deps, deps.games, deps.store, deps.now
        self._announce, self._holder_of = announce, holder_of
        self._online = stopped_at is None
        self._stopped_at = stopped_at  # The tournament is owed the time since then.
        self._saved_at = self._now()
        self._clock_offset = self._offset()  # The deadline was set under this offset.
        self._ended: dict[int, tuple[Player, ...]] = {}  # Each game's players ended like this.
        self._lock = asyncio.Lock()
        self._worker = Reconciler(self._work, deps.spawn)
        self.wake, self.close = self._worker.wake, self._worker.cancel_timer

    @property
    def with_time_owed(self) -> Tournament:
        """The tournament with the deadline that it will have if its clock starts again now."""
        if self._stopped_at is None:
            return self.tournament
        return steps.resume(self.tournament, self._stopped_at, self._now())

    @property
    def channel_is_taken(self) -> bool:
        holder = self._holder_of(self.tournament.channel_id)
        return holder is not None and holder.id != self.tournament.id

    async def change(self, change: Callable[[Tournament], Tournament]) -> Tournament:
        async with self._lock:
            if self.tournament.ending:
                raise Refused("tournament_over")
            new = change(self.tournament)
            if new != self.tournament:
                await self._commit(new)
                self.wake()
        return new

    def follow(self, table: Table) -> None:
        """One of its games has changed."""
        if table.ending:
            self._ended[table.id] = table.players
        self.check_online()
        if table.ending or table.paused:
            self.wake()

    def check_online(self) -> None:
        online = self._deps.is_online(self.tournament.guild_id) and not any(
            self._games.pauses(table.id) & _OUTAGES
            for table in self.tournament.games_in_play(self._games)
        )
        if online != self._online:
            self._online = online
            self._stopped_at = self._stopped_at or self._now()
            self.wake()

    async def _work(self) -> None:
        self.check_online()
        try:
            if self._online:
                await self._catch_up()
        except StorageError as error:
            log.warning("Tournament %d waits for the database: %s", self.tournament.id, error)
            self._stopped_at = self._stopped_at or self._saved_at
        except Exception:
            log.exception("Tournament %d failed, and will try again", self.tournament.id)
        # The schedule wakes a night that is far off.
        if self.tournament.phase not in ("announced", "over"):
            left = self.tournament.deadline - self._now()
            stuck = left <= 0 or self._stopped_at or self.tournament.phase == "dealing"
            self._worker.wake_in(RETRY if stuck else min(left, CHECKPOINT))

    async def _catch_up(self) -> None:
        async with self._lock:
            if self.tournament.ending:
                return
            await self._give_time_back()
            if self.tournament.phase == "over":
                return
            current, before = await self._overview(), self.tournament.phase
            erased = [key for key, person in current.people.items() if person.user_id is None]
            new = steps.drop(self.tournament, erased, "left")
            if new.phase == "round":
                new = await self._follow_tables(new, current)
            if self.channel_is_taken:
                new = steps.wait_for_channel(new, self._now())
            await self._commit(steps.advance(new, self._now()))
        if self.tournament.phase != before:
            self.wake()
        elif before == "dealing":
            await self._deal_round()

    async def _give_time_back(self) -> None:
        """Move the deadline past an outage, or along with a clock that has been corrected."""
        old, now, offset = self.tournament, self._now(), self._offset()
        if self._stopped_at is not None:
            new = self.with_time_owed
        elif abs(offset - self._clock_offset) > _CLOCK_JUMP and not old.signing_up:
            new = replace(old, deadline=old.deadline + offset - self._clock_offset)
        else:
            return
        await self._save(new, now)
        self.tournament, self._clock_offset = new, offset
        self._stopped_at = None if self._online else now
        self._announce(new)

    async def _deal_round(self) -> None:
        # Discord can take minutes over a thread, and people may come and go meanwhile.
        try:
            await self._drop_absent_finalists()
            wanted = steps.tables_needed(self.tournament)
            found = await self._deps.find_threads(self.tournament, wanted)
        except NoThreads as error:
            async with self._lock:
                if not self.tournament.ending:
                    new = steps.without_threads(self.tournament, error.trouble, self._now())
                    await self._commit(new)
            return
        async with self._lock:
            old = self.tournament
            self.wake()
            if old.ending or self._stopped_at or not 0 < steps.tables_needed(old) <= len(found):
                return
            old = replace(old, threads=(*found, *old.threads[len(found) :]), trouble=None)
            current = await self._overview()
            new = await asyncio.to_thread(steps.seat, old, current.scores, self._now())
            # The seats are saved before any card is dealt, so a round is never seated twice.
            await self._commit(new)
            await self._commit(await self._follow_tables(new, current))

    async def _drop_absent_finalists(self) -> None:
        """The next best takes the place of anyone who has left the server."""
        asked: set[int] = set()
        while self.tournament.dealt and steps.final_is_next(self.tournament):
            current = await self._overview()
            person = next((each for each in current.best_still_in if each not in asked), None)
            if person is None:
                return
            asked.add(person)
            user_id = current.people[person].user_id
            if user_id is None or await self._deps.has_left(self.tournament.guild_id, user_id):
                async with self._lock:
                    if not self.tournament.ending:
                        await self._commit(steps.drop(self.tournament, [person], "left"))

    async def _follow_tables(self, new: Tournament, current: Overview) -> Tournament:
        """Deal the tables that are still to be dealt, finish those out of time, and note ends."""
        for seating in new.tables:
            if not (seating.over or seating.game_id):
                new = await self._deal_table(new, seating, current)
        playing = new.games_in_play(self._games)
        # A round does not wait for tables where everyone who holds cards is away.
        if self._now() >= new.deadline or all(table.paused for table in playing):
            for table in playing:
                with suppress(Refused):
                    await self._games.finish_with_stand_ins(table.id)
        for seating in new.tables:
            if not (seating.over or new.game_at(seating, self._games)):
                players = self._ended.get(seating.game_id or 0, ())
                seats = list(zip(_by_seat(seating, players, current), players, strict=False))
                moved = tuple(person for person, player in seats if not player.yet_to_move)
                away = [
                    p for p, player in seats if player.yet_to_move and player.presence == "away"
                ]
                new = steps.drop(new.with_table(seating, over=True, moved=moved), away, "away")
        return new

    async def _deal_table(self, new: Tournament, seating: Seating, current: Overview) -> Tournament:
        """Note the table's game, which may have been dealt just before a kill. It may have none."""

        def dealt(table: Table) -> Tournament:
            people = _by_seat(seating, table.players, current)
            return new.with_table(seating, game_id=table.id, people=people)

        if table := new.game_at(seating, self._games):
            return dealt(table)
        if outcome := current.outcomes.get((new.round, seating.thread_id)):
            return new.with_table(seating, game_id=outcome.game_id)
        players = []
        for person, (user_id, name) in (
            await self._store.read(stored.named, seating.people)
        ).items():
            if user_id is not None:
                auto_play = await self._store.read(preferences.auto_plays, user_id)
                username = self.usernames.get(person, "")
                players.append(Player(user_id, name, username, auto_play=auto_play))
        if len(players) < 2:
            return new
        place = Channel(seating.thread_id, new.guild_id, thread=True)
        try:
            table = await self._games.open(place, new.origin, new.setup, players)
        except Refused as refused:
            log.warning("Tournament %d: a table could not be dealt (%s)", new.id, refused.code)
            return new
        return dealt(table)

    async def _commit(self, new: Tournament) -> None:
        """Save it, keep it, and announce any change. The caller holds the lock."""
        await self._save(new, self._stopped_at or self._now())
        old, self.tournament = self.tournament, new
        if new.deadline != old.deadline:
            self._clock_offset = self._offset()
        if new != old:
            self._announce(new)

    async def _save(self, new: Tournament, running_at: float) -> None:
        await self._store.write(agenda.save, self.tournament, new, running_at)
        self._saved_at = running_at

    async def _overview(self) -> Overview:
        return await self._store.read(overview, self.tournament)

    def _offset(self) -> float:
        return self._now() - time.monotonic()


def _by_seat(seating: Seating, players: Sequence[Player], current: Overview) -> tuple[int, ...]:
    """The table's people in the order of these players, and then any who were not dealt in."""
    known = [current.person_of(player.user_id) if player.user_id else None for player in players]
    others = (person for person in seating.people if person not in known)
    return (*(person or next(others) for person in known), *others)
