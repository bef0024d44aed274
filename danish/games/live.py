"""The games in memory: finding them, running their clocks, and announcing them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from danish.refusal import Refused
from danish.storage import Store, tables
from danish.storage.write_behind import WriteBehindBuffer
from danish.tasks import BackgroundTasks

from .announcements import Announcement, Changed
from .clock import ABANDON, LONGEST_OUTAGE, Clock, Timer, timers_for
from .game import Game
from .pauses import AFTER_RESTART, REFILLING, PauseReason, Pauses
from .place import Place
from .table import Table


@dataclass(slots=True)
class LiveGame:
    game: Game
    clock: Clock
    pauses: Pauses
    stored: bytes | None = None  # A private game was last read or saved as this.
    reacted_at: dict[int, float] = field(default_factory=dict)  # The keys are user ids.

    @property
    def news(self) -> Changed:
        game, clock = self.game, self.clock
        return Changed(game.table, game.views, clock.deadline, self.pauses, clock.time_left)


class Unread(NamedTuple):
    """A saved game that a start has not replayed yet. `read` keeps it, unless it is damaged."""

    place: Place
    people: set[int]
    read: Callable[[], None]


class LiveGames:
    """A game that has ended stays here until it is dropped, but no longer holds its place.

    Looking for an unread game by its id, its place or one of its people reads it at once.
    """

    def __init__(
        self,
        store: Store,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        ring: Callable[[int, Timer], None],
    ) -> None:
        self.by_id: dict[int, LiveGame] = {}
        self.by_place: dict[Place, LiveGame] = {}
        self.subscribers: list[Callable[[Announcement], None]] = []
        self._now, self._ring = now, ring
        self._game_ids_of: dict[int, set[int]] = {}
        self.unread: dict[int, Unread] = {}
        self._unread_at: dict[Place, int] = {}
        self._clocks = WriteBehindBuffer(store, tables.save_clocks, tasks.spawn)

    def __getitem__(self, game_id: int) -> LiveGame:
        """A game that has not ended. Raises Refused."""
        self.read(game_id)
        live = self.by_id.get(game_id)
        if live is None or live.game.table.ending:
            raise Refused("old_game")
        return live

    def at(self, place: Place) -> LiveGame | None:
        if self.unread and place in self._unread_at:
            self.read(self._unread_at[place])
        return self.by_place.get(place)

    def places(self) -> list[Place]:
        return [*self.by_place, *self._unread_at]

    def put_off(self, game_id: int, game: Unread) -> None:
        self.unread[game_id], self._unread_at[game.place] = game, game_id

    def read(self, game_id: int) -> None:
        if game := self.unread.pop(game_id, None):
            self._unread_at.pop(game.place, None)
            game.read()

    def read_those_of(self, user_id: int) -> None:
        for game_id in [each for each, game in self.unread.items() if user_id in game.people]:
            self.read(game_id)

    def read_all(self) -> None:
        for game_id in list(self.unread):
            self.read(game_id)

    def tables_of(self, user_id: int) -> list[Table]:
        """The open tables at which a person has a seat, even one that they left, or is queued."""
        self.read_those_of(user_id)
        return [self.by_id[each].game.table for each in sorted(self._game_ids_of.get(user_id, ()))]

    def keep(
        self, game: Game, *, left: Mapping[str, float] | None = None, moves: int = 0
    ) -> LiveGame:
        """Hold a saved game and announce it. With its clock's time `left`, it starts stopped."""
        table, old = game.table, self.by_id.get(game.table.id)
        self._index(table.id, _people_at(old.game.table) if old else set(), _people_at(table))
        if old is None:
            ring, save = partial(self._ring, table.id), partial(self._save_clock, table.id)
            clock = Clock(self._now, ring, save, left or {})
            self.by_id[table.id] = LiveGame(
                game, clock, frozenset() if left is None else AFTER_RESTART
            )
        live = self.by_id[table.id]
        live.game, live.pauses = game, live.pauses - {"saves_failing"}
        if not table.ending:
            self.by_place[table.place] = live
        elif self.by_place.get(table.place) is live:
            del self.by_place[table.place]
        self._update(live, moves)
        return live

    def drop(self, game_id: int) -> None:
        if live := self.by_id.pop(game_id, None):
            live.clock.close()
            self._index(game_id, _people_at(live.game.table), set())
            if self.by_place.get(live.game.table.place) is live:
                del self.by_place[live.game.table.place]

    def set_pause(self, game_id: int, reason: PauseReason, holds: bool) -> None:
        live = self.by_id.get(game_id)
        if live is None or (reason in live.pauses) == holds:
            return
        live.pauses ^= {reason}
        if reason in REFILLING and not holds:
            live.clock.refill()
        if not live.game.table.ending:  # An ending is announced once.
            self._update(live)

    def announce(self, news: Announcement) -> None:
        for subscriber in self.subscribers:
            subscriber(news)

    async def close(self) -> None:
        for game_id, live in self.by_id.items():
            live.clock.close()
            self._save_clock(game_id)
        await self._clocks.flush()

    def _update(self, live: LiveGame, moves: int = 0) -> None:
        """Start or stop a game's clock as it now needs, and announce the game."""
        table, clock = live.game.table, live.clock
        wanted = timers_for(table)
        if not live.pauses or table.ending:
            clock.set(wanted, wanted)
        elif live.pauses == {"saves_failing"}:
            clock.set(wanted, ())
        else:
            clock.set(wanted | {ABANDON: LONGEST_OUTAGE}, [ABANDON])
        self.announce(replace(live.news, new_moves=moves) if moves else live.news)

    def _index(self, game_id: int, before: set[int], after: set[int]) -> None:
        for user_id in after - before:
            self._game_ids_of.setdefault(user_id, set()).add(game_id)
        for user_id in before - after:
            self._game_ids_of[user_id].remove(game_id)
            if not self._game_ids_of[user_id]:
                del self._game_ids_of[user_id]

    def _save_clock(self, game_id: int) -> None:
        live = self.by_id[game_id]
        if not live.game.table.private:
            self._clocks.save(game_id, live.clock.to_save())


def _people_at(table: Table) -> set[int]:
    return set() if table.ending else {p.user_id for p in table.players + table.queue if p.user_id}
