"""The one door to tournaments, and a subscriber to `Games`."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from danish.games import (
    Actor,
    Announcement,
    Changed,
    Channel,
    Erased,
    Player,
    Refused,
    Setup,
    Table,
    Voided,
)
from danish.origin import Round
from danish.storage import Shards, StorageError, schedule
from danish.storage import tournaments as stored

from . import agenda, steps
from .repeats import Repeat
from .runner import Runner, TournamentDeps
from .tournament import Draft, Ending, Tournament

log = logging.getLogger(__name__)

#: A server may have this many nights in its calendar.
MOST_ANNOUNCED = 10
_SAME_NIGHT = 3600  # Two starts in one channel must be this many seconds apart.
_BOT = Actor(0, moderator=True)


class Tournaments:
    """An operation that raises Refused or StorageError has changed nothing."""

    def __init__(self, deps: TournamentDeps, shards: Shards) -> None:
        self._deps, self._games, self._store, self._now = deps, deps.games, deps.store, deps.now
        self._shards = shards
        self._runners: dict[int, Runner] = {}
        #: Each organiser's command waits here, by channel and user, for the server's time zone.
        self.drafts: dict[tuple[int, int], Draft] = {}
        self._opening = asyncio.Lock()
        self._subscribers: list[Callable[[Tournament], None]] = []

    def subscribe(self, subscriber: Callable[[Tournament], None]) -> None:
        """It is told of a tournament whenever its board may have changed, and must not wait.

        A night in the calendar has a `starts_at`, and one that is called off has an `ending`.
        """
        self._subscribers.append(subscriber)

    # Looking

    def under_way(self) -> list[Tournament]:
        return [runner.tournament for runner in self._runners.values()]

    def at(self, channel_id: int) -> Tournament | None:
        """The one that has this channel or thread. Of two, it is the first to begin."""
        near = (t for t in self.under_way() if t.phase != "announced")
        here = (t for t in near if channel_id in (t.channel_id, *t.threads))
        return min(here, key=lambda t: (t.signing_up, t.deadline, t.id), default=None)

    def of(self, table: Table) -> Tournament | None:
        """The one that is under way and that dealt this table."""
        if isinstance(table.origin, Round) and table.origin.tournament in self._runners:
            return self._runners[table.origin.tournament].with_time_owed
        return None

    # What people do

    async def open(
        self,
        place: Channel,
        organiser: Player,
        setup: Setup,
        rounds: int,
        starts_in: float,
        starts_at: float | None = None,
        repeat: Repeat | None = None,
    ) -> Tournament:
        """With `starts_at` it is a night that leaves the channel free until its last minutes."""
        assert place.guild_id is not None
        person = await self._person(place.guild_id, organiser.user_id)
        deadline = starts_at or self._now() + starts_in
        new = Tournament(0, place.guild_id, place.id, person, setup, rounds, 0, deadline)
        if starts_at and starts_at - self._now() > steps.HOLD:
            new = replace(new, phase="announced")
        new = replace(new, starts_at=repeat.first if repeat else starts_at, repeat=repeat)
        async with self._opening:
            self._check_room_for(new)
            return await self._add(new)

    async def join(self, tournament_id: int, player: Player) -> Tournament:
        """Sign up, arrive late, or come back to the tournament and to a game left idle."""
        runner = self._runner(tournament_id)
        assert player.user_id is not None
        person = await self._person(runner.tournament.guild_id, player.user_id)
        new = await runner.change(lambda old: steps.join(old, person))
        runner.usernames[person] = player.username
        if table := new.game_at(new.table_of(person), self._games):
            with suppress(Refused):
                await self._games.come_back(table.id, player.user_id)
        return new

    async def leave(self, tournament_id: int, user_id: int) -> Tournament:
        """Withdraw, and leave any game that is still on."""
        runner = self._runner(tournament_id)
        person = await self._person(runner.tournament.guild_id, user_id)
        new = await runner.change(lambda old: steps.leave(old, person))
        await self._leave_game(new, person, user_id)
        return new

    async def remove(self, tournament_id: int, person: int, user_id: int | None) -> Tournament:
        """It counts as leaving, and they cannot come back."""
        new = await self._runner(tournament_id).change(lambda old: steps.remove(old, person))
        await self._leave_game(new, person, user_id or 0)
        return new

    async def start(self, tournament_id: int) -> Tournament:
        runner = self._runner(tournament_id)
        async with self._opening:
            holder = self.at(runner.tournament.channel_id)
            if holder and holder.id != tournament_id and not holder.signing_up:
                raise Refused("tournament_must_wait")
            return await runner.change(lambda old: steps.start(old, self._now()))

    async def stop_repeating(self, tournament_id: int) -> Tournament:
        return await self._runner(tournament_id).change(lambda old: replace(old, repeat=None))

    async def end(self, tournament_id: int, ending: Ending, *, last: bool = False) -> Tournament:
        """Games under way are stopped. Those already played still count."""

        def ended(old: Tournament) -> Tournament:
            return steps.end(replace(old, repeat=None) if last else old, ending, self._now())

        new = await self._runner(tournament_id).change(ended)
        for table in new.games_in_play(self._games):
            await self._stop_game(table.id)
        return new

    # What the schedule does

    async def take_channel(self, tournament_id: int) -> Tournament:
        runner = self._runner(tournament_id)
        await runner.change(lambda old: steps.take_channel(old, self._now()))
        return runner.with_time_owed

    async def open_next(self, old: Tournament) -> None:
        """Announce the night that follows this one, which has ended."""
        if repeat := steps.next_repeat(old, self._now()):
            terms = old.guild_id, old.channel_id, old.organiser, old.setup, old.rounds
            new = Tournament(0, *terms, 0, repeat.time, phase="announced")
            await self._add(replace(new, starts_at=repeat.time, repeat=repeat), follows=old.id)

    # What happens elsewhere

    async def load(self) -> None:
        """Take up the saved tournaments. It must come before the saved games are loaded."""
        for saved, running_at in await self._unfinished():
            if saved.ending:
                await self._correct(saved)
            else:
                runner = Runner(self._deps, saved, self._announce, self.at, running_at)
                self._runners[saved.id] = runner

    async def _recount(self) -> None:
        for saved, _ in await self._unfinished():
            if runner := self._runners.get(saved.id):
                self._announce(runner.tournament)
                runner.wake()
            elif saved.ending:
                await self._correct(saved)

    async def _correct(self, ended: Tournament) -> None:
        """A name or a result may have changed, on the board and in the champion's post."""
        with suppress(StorageError):
            await self._store.write(agenda.put_now, agenda.NEWS, ended, self._now())
        self._announce(ended)

    def hear(self, news: Announcement) -> None:
        if isinstance(news, Voided | Erased):
            self._deps.spawn(self._recount())
        if not (isinstance(news, Changed) and isinstance(news.table.origin, Round)):
            return
        if runner := self._runners.get(news.table.origin.tournament):
            runner.follow(news.table)
        elif not news.table.ending:  # A kill came between calling it off and stopping this game.
            self._deps.spawn(self._stop_game(news.table.id))

    def check_online(self) -> None:
        """An outage may have begun or ended."""
        for runner in self._runners.values():
            runner.check_online()

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    def _check_room_for(self, new: Tournament) -> None:
        if new.phase != "announced" and self.at(new.channel_id):
            raise Refused("tournament_here")
        if not new.starts_at:
            return
        nights = [t for t in self.under_way() if t.guild_id == new.guild_id and t.signing_up]
        for other in nights:
            near = abs(other.deadline - new.deadline) < _SAME_NIGHT
            if near and other.channel_id == new.channel_id:
                raise Refused("tournament_clash", time=int(other.deadline))
        if sum(bool(other.starts_at) for other in nights) >= MOST_ANNOUNCED:
            raise Refused("tournament_calendar_full", n=MOST_ANNOUNCED)

    async def _add(self, draft: Tournament, follows: int = 0) -> Tournament:
        """Give it an id and a seed, and run it."""
        seed, place = self._games.rng.getrandbits(48), (draft.guild_id, draft.channel_id)

        def add(db: Connection, now: float) -> Tournament:
            threads = stored.last_threads(db, *place)
            new = replace(draft, id=stored.add(db, *place), seed=seed, threads=threads)
            agenda.add(db, new, now)
            # This shares the transaction, so that no crash can give a night two sequels.
            schedule.cancel(db, agenda.REPEAT, follows)
            return new

        new = await self._store.write(add, self._now())
        self._runners[new.id] = Runner(self._deps, new, self._announce, self.at)
        self._announce(new)
        self._runners[new.id].wake()
        return new

    async def _leave_game(self, tournament: Tournament, person: int, user_id: int) -> None:
        if table := tournament.game_at(tournament.table_of(person), self._games):
            # If this cannot be saved, the turn clock will find them away.
            with suppress(Refused, StorageError):
                await self._games.leave(table.id, user_id)

    async def _unfinished(self) -> list[tuple[Tournament, float]]:
        found = []
        for key, document, running_at in await self._store.read(stored.unfinished, self._shards):
            try:
                found.append((Tournament.from_document(document), running_at))
            except (ValueError, KeyError, TypeError) as error:
                log.error("Tournament %d cannot be read, and is left as it is: %s", key, error)
        return found

    def _runner(self, tournament_id: int) -> Runner:
        if tournament_id not in self._runners:
            raise Refused("tournament_over")
        return self._runners[tournament_id]

    async def _person(self, guild_id: int, user_id: int | None) -> int:
        person = await self._store.read(stored.person_of, guild_id, user_id or 0)
        if person is None:
            raise Refused("tournament_not_in")
        return person

    async def _stop_game(self, game_id: int) -> None:
        with suppress(Refused, StorageError):  # `hear` tries again at its next change
            await self._games.stop(game_id, _BOT)

    def _announce(self, tournament: Tournament) -> None:
        if tournament.ending:
            self._runners.pop(tournament.id, None)
        for subscriber in self._subscribers:
            subscriber(tournament)
