"""Every way into a lobby: /join, /start, Rematch and the queue share one path."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from danish.refusal import Refused
from danish.settings.server import Settings
from danish.settings.setup import Setup
from danish.storage import FinishedGame, Store, archive, series, tables

from . import lobby, seating
from .live import LiveGames
from .place import Channel
from .table import Player, Table

# As many as a Discord server can have channels.
MOST_GAMES_A_SERVER = 500
MOST_TABLES_A_PERSON = 10


class Lobbies:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        live: LiveGames,
        now: Callable[[], float],
        check_capacity: Callable[[], None],
    ) -> None:
        self._check_capacity = check_capacity
        self._store, self._settings, self._live, self._now = store, settings, live, now

    async def new_id(self) -> int:
        return await self._store.write(tables.new_game_id)

    async def open(self, channel: Channel, language: str, kept: Setup | None = None) -> Table:
        """As `new`, for a lobby that somebody asks for, which a busy bot turns away."""
        self._check_capacity()
        return await self.new(channel, language, kept)

    async def new(self, channel: Channel, language: str, kept: Setup | None = None) -> Table:
        """An empty lobby, on the channel's defaults or else on the setup of an earlier game."""
        self.check_room_on_server(channel)
        settings = await self._settings.of(channel.server_id)
        usual = settings.setup_in(channel.id)
        # What the loser is called is the server's to say, and may have changed.
        setup = replace(kept, loser=usual.loser) if kept else usual
        setup = replace(setup, language=setup.language or language)
        setup = setup.fitted(thread=channel.suits_slow_games)
        if setup.slow and not kept and "rules" not in settings.remembered.get(str(channel.id), {}):
            setup = replace(setup, rules=setup.rules.with_quick(True))
        loser = await self._store.read(series.last_loser, channel.id)
        game_id = await self.new_id()
        return Table(game_id, channel, setup, (), self._now(), last_loser=str(loser or ""))

    async def for_queue(self, channel: Channel, ended: Table) -> Table:
        """Seat those who waited. If a result leaves others to wait for, this is the rematch.

        Any other lobby keeps the last game's setup unless the server's settings have changed since.
        """
        changed = (await self._settings.of(channel.server_id)).changed_at > ended.opened_at
        table = await self.new(channel, ended.setup.language, None if changed else ended.setup)
        table = reduce(lobby.sit, ended.queue, replace(table, for_queue=True))
        last = await self._store.read(archive.find, ended.id)
        rematch = lobby.as_rematch(table, last) if last and not ended.cut_short_for_queue else table
        return rematch if rematch.missing else table

    def join(self, table: Table, person: Player, last: FinishedGame | None) -> tuple[Table, bool]:
        """Seat or queue a person, who may be asking for a rematch of `last`.

        Also says whether that completes a rematch, which is then to be dealt.
        """
        assert person.user_id is not None
        if not (table.holds(person.user_id) or table.bars(person.user_id)):
            self.check_room_for(person.user_id)
        if table.phase != "lobby" or (table.holds(person.user_id) and not last):
            return seating.join(table, person), False
        played = {seat.user_id for seat in last.seats} if last else set()
        takes_over = table.for_queue and (
            person.user_id in played or table.waits_for(person.user_id)
        )
        # A stranger's lobby is left as it is.
        theirs = not table.people or table.opener.user_id in played
        if last and table.rematch_of is None and (takes_over or theirs):
            table = lobby.as_rematch(table, last)
        awaited = table.waits_for(person.user_id)
        awaited |= last is not None and table.rematch_of == last.id and person.user_id in played
        table = lobby.sit(table, person)
        table = lobby.hand_over(table, person.user_id) if takes_over else table
        # Someone whose friends all left the last game is not dealt in with its computers alone.
        enough = len(table.people) > 1 or bool(last and sum(not s.level for s in last.seats) == 1)
        return table, awaited and not table.missing and enough

    async def game_before(self, table: Table) -> FinishedGame | None:
        """The game whose result decides who deals at this table."""
        assert isinstance(table.place, Channel)
        if table.rematch_of is not None:
            return await self._store.read(archive.find, table.rematch_of)
        if table.setup.winner_shuffles:
            return await self._store.read(archive.latest, table.place.server_id, table.place.id)
        return None

    def check_room_on_server(self, channel: Channel) -> None:
        on_server = (place.guild_id == channel.guild_id for place in self._live.places())
        if channel.guild_id and sum(on_server) >= MOST_GAMES_A_SERVER:
            raise Refused("too_many_games", n=MOST_GAMES_A_SERVER)

    def check_room_for(self, user_id: int) -> None:
        held = [table for table in self._live.tables_of(user_id) if table.holds(user_id)]
        if sum(not table.private for table in held) >= MOST_TABLES_A_PERSON:
            raise Refused("too_many_tables", n=MOST_TABLES_A_PERSON)
