"""The one door to tournaments, and a subscriber to `Games`."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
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
from danish.storage import Shards, StorageError
from danish.storage import tournaments as stored

from . import steps
from .runner import Runner, TournamentDeps
from .tournament import Ending, Tournament

log = logging.getLogger(__name__)

_BOT = Actor(0, moderator=True)


class Tournaments:
    """An operation that raises Refused or StorageError has changed nothing."""

    def __init__(self, deps: TournamentDeps, shards: Shards) -> None:
        self._deps, self._games, self._store, self._now = deps, deps.games, deps.store, deps.now
        self._shards = shards
        self._runners: dict[int, Runner] = {}
        self._opening = asyncio.Lock()
        self._subscribers: list[Callable[[Tournament], None]] = []

    def subscribe(self, subscriber: Callable[[Tournament], None]) -> None:
        """It is told of a tournament whenever its board may have changed, and must not wait."""
        self._subscribers.append(subscriber)

    # Looking

    def under_way(self) -> list[Tournament]:
        return [runner.tournament for runner in self._runners.values()]

    def at(self, channel_id: int) -> Tournament | None:
        """The one that is under way in this channel, or that has this thread."""
        return next((t for t in self.under_way() if channel_id in (t.channel_id, *t.threads)), None)

    def of(self, table: Table) -> Tournament | None:
        """The one that is under way and that dealt this table."""
        if isinstance(table.origin, Round) and table.origin.tournament in self._runners:
            return self._runners[table.origin.tournament].with_time_owed
        return None

    # What people do

    async def open(
        self, place: Channel, organiser: Player, setup: Setup, rounds: int, starts_in: float
    ) -> Tournament:
        guild_id, seed = place.guild_id, self._games.rng.getrandbits(48)
        assert guild_id is not None
        person = await self._person(guild_id, organiser.user_id)

        def add(db: Connection, now: float) -> Tournament:
            threads = stored.last_threads(db, guild_id, place.id)
            new_id = stored.add(db, guild_id, place.id)
            new = Tournament(
                new_id, guild_id, place.id, person, setup, rounds, seed, now + starts_in, threads
            )
            stored.save(db, new.id, new.to_document(), False, now)
            return new

        async with self._opening:
            if self.at(place.id):
                raise Refused("tournament_here")
            new = await self._store.write(add, self._now())
            self._runners[new.id] = Runner(self._deps, new, self._announce)
        self._announce(new)
        self._runners[new.id].wake()
        return new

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
        if table := new.game_at(new.table_of(person), self._games):
            # If this cannot be saved, the turn clock will find them away.
            with suppress(Refused, StorageError):
                await self._games.leave(table.id, user_id)
        return new

    async def start(self, tournament_id: int) -> Tournament:
        return await self._runner(tournament_id).change(lambda old: steps.start(old, self._now()))

    async def end(self, tournament_id: int, ending: Ending) -> Tournament:
        """Games under way are stopped. Those already played still count."""
        runner = self._runner(tournament_id)
        new = await runner.change(lambda old: steps.end(old, ending, self._now()))
        for table in new.games_in_play(self._games):
            await self._stop_game(table.id)
        return new

    # What happens elsewhere

    async def load(self) -> None:
        """Take up the saved tournaments. It must come before the saved games are loaded."""
        for saved, running_at in await self._unfinished():
            if saved.ending:
                self._announce(saved)
            else:
                self._runners[saved.id] = Runner(self._deps, saved, self._announce, running_at)

    async def _recount(self) -> None:
        for saved, _ in await self._unfinished():
            if runner := self._runners.get(saved.id):
                self._announce(runner.tournament)
                runner.wake()
            elif saved.ending:
                self._announce(saved)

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
