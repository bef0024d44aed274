"""The games in memory: finding them, running their clocks, and announcing them."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from danish.storage import StorageError, Store, tables
from danish.tasks import BackgroundTasks

from . import document
from .announcements import Announcement, Changed
from .clock import ABANDON, LONGEST_OUTAGE, Clock, Timer, timers_for
from .game import Game
from .place import Place
from .refusal import Refused

log = logging.getLogger(__name__)


@dataclass(slots=True)
class LiveGame:
    game: Game
    clock: Clock
    reachable: bool = True  # its players can see the turn, and their taps arrive
    saved: bool = True  # its last change could be written
    reacted_at: dict[int, float] = field(default_factory=dict)  # by user id, monotonic
    writer: document.Writer = field(default_factory=document.Writer)

    @property
    def stopped(self) -> bool:
        """The one rule for every clock: it runs only while its player can see the turn and move."""
        return not (self.reachable and self.saved)

    @property
    def news(self) -> Changed:
        game, clock = self.game, self.clock
        return Changed(
            game.table, game.views, clock.deadline, self.stopped, not self.saved, clock.time_left
        )


class LiveGames:
    """A game that has ended stays here until it is dropped, but no longer holds its place."""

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
        self._store, self._tasks, self._now, self._ring = store, tasks, now, ring
        self._clocks_to_save: set[int] = set()

    def __getitem__(self, game_id: int) -> LiveGame:
        """A game that has not ended. Raises Refused."""
        live = self.by_id.get(game_id)
        if live is None or live.game.table.ending:
            raise Refused("old_game")
        return live

    def keep(self, game: Game, *, left: Mapping[str, float] | None = None) -> None:
        """Hold a saved game and announce it. With its clock's time `left`, it starts stopped."""
        table = game.table
        if table.id not in self.by_id:
            ring, save = partial(self._ring, table.id), partial(self._save_clock, table.id)
            clock = Clock(self._now, ring, save, left or {})
            self.by_id[table.id] = LiveGame(game, clock, reachable=left is None)
        live = self.by_id[table.id]
        live.game, live.saved = game, True
        if not table.ending:
            self.by_place[table.place] = live
        elif self.by_place.get(table.place) is live:
            del self.by_place[table.place]
        self.update(live)

    def drop(self, game_id: int) -> None:
        if live := self.by_id.pop(game_id, None):
            live.clock.close()
            if self.by_place.get(live.game.table.place) is live:
                del self.by_place[live.game.table.place]

    def update(self, live: LiveGame) -> None:
        """Start or stop a game's clock as it now needs, and announce the game."""
        table, clock = live.game.table, live.clock
        wanted = timers_for(table)
        if not live.stopped or table.ending:
            clock.set(wanted, wanted)
        elif live.reachable:
            clock.set(wanted, ())
        else:
            clock.set(wanted | {ABANDON: LONGEST_OUTAGE}, [ABANDON])
        self.announce(live.news)

    def announce(self, news: Announcement) -> None:
        for subscriber in self.subscribers:
            subscriber(news)

    async def load(self, shard_ids: Sequence[int] | None, shard_count: int | None) -> None:
        began, clocks = time.perf_counter(), await self._store.read(tables.load_clocks)
        async for game_id, text in self._store.load_tables(shard_ids, shard_count):
            if game := await self.read(game_id, text):
                self.keep(game, left=clocks.get(game_id, {}))
        log.info("Loaded %d open games in %.1f s", len(self.by_place), time.perf_counter() - began)

    async def read(self, game_id: int, text: str) -> Game | None:
        """None if the saved game is damaged, in which case it is set aside."""
        try:
            return document.read(text)
        except Exception as error:
            # Only the kind of fault: its text could name a hidden card.
            log.error("Game %d cannot be read (%s): set aside", game_id, type(error).__name__)
            await self._store.set_aside(game_id, repr(error))
            return None

    async def close(self) -> None:
        for live in self.by_id.values():
            live.clock.close()
        self._clocks_to_save.update(self.by_id)
        await self._save_clocks()

    def _save_clock(self, game_id: int) -> None:
        if not self._clocks_to_save:
            self._tasks.spawn(self._save_clocks())
        self._clocks_to_save.add(game_id)

    async def _save_clocks(self) -> None:
        """Those that fall due during one write share the next."""
        while due := set(self._clocks_to_save):
            games = [self.by_id[game_id] for game_id in due & self.by_id.keys()]
            left = {
                g.game.table.id: dict(g.clock.left()) for g in games if not g.game.table.private
            }
            with suppress(StorageError):  # a restart would only give the player more time
                await self._store.write(tables.save_clocks, left)
            self._clocks_to_save -= due
