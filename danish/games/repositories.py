"""Where games are saved. Public ones are all in memory, and a private one is read at each tap."""

import asyncio
import logging
import time
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from danish.refusal import Refused
from danish.storage import Shards, Store, archive, private_games, tables
from danish.tasks import Spawn

from . import document
from .game import Game
from .live import LiveGame, LiveGames, Unread
from .place import Channel, Private
from .table import Table

log = logging.getLogger(__name__)


class Save(NamedTuple):
    """A change that is ready to be written."""

    game: Game
    text: str
    result: archive.PackedGame | None

    def write(self, db: Connection) -> None:
        table = self.game.table
        if self.result:
            archive.add(db, self.result)
        tables.save(db, [tables.row_of(table.id, table.place.guild_id, self.text)])


class PublicGames:
    def __init__(self, store: Store, live: LiveGames, spawn: Spawn) -> None:
        self._store, self._live, self._spawn = store, live, spawn

    async def load_all(self, shards: Shards) -> None:
        """Slow games are many and seldom wanted at once, so they are read after this returns."""
        began, clocks, last = time.perf_counter(), await self._store.read(tables.load_clocks), -1
        while rows := await self._store.read(tables.load, shards, after=last):
            for last, stored in rows:
                left = clocks.get(last, {})
                if cover := document.cover_if_slow(stored):
                    read = partial(self._read_late, last, stored, left)
                    self._live.put_off(last, Unread(cover.place, cover.people, read))
                elif game := await _read(self._store, last, stored):
                    self._live.keep(game, left=left)
        count = len(self._live.by_place) + len(self._live.unread)
        log.info("Loaded %d open games in %.1f s", count, time.perf_counter() - began)
        if self._live.unread:
            self._spawn(self._read_the_rest())

    async def _read_the_rest(self) -> None:
        began, unread = time.perf_counter(), list(self._live.unread)
        for game_id in unread:
            await asyncio.sleep(0)
            self._live.read(game_id)
        log.info("Took up %d slow games in %.1f s", len(unread), time.perf_counter() - began)

    def _read_late(self, game_id: int, stored: bytes, left: dict[str, float]) -> None:
        try:
            game = document.read(stored.decode(errors="replace"))
        except Exception as error:
            self._spawn(_set_aside(self._store, game_id, error))
        else:
            self._live.keep(game, left=left)

    async def save(self, save: Save, place: Channel, live: LiveGame | None) -> None:
        newcomers = {player.user_id for player in save.game.table.players if player.user_id}
        newcomers -= {player.user_id for player in live.game.table.players} if live else set()

        def write(db: Connection) -> None:
            private_games.leave_channel(db, newcomers, place.id)
            save.write(db)

        if save.result or newcomers:
            await self._store.write(write)
        else:
            await self._store.save_table(save.game.table.id, place.guild_id, save.text)


class PrivateGames:
    """Whoever calls these holds the place's lock."""

    def __init__(self, store: Store, live: LiveGames) -> None:
        self._store, self._live = store, live

    async def load(self, place: Private) -> Table | None:
        """Bring memory up to date with the saved game, in which another process may have moved."""
        found = await self._store.read(private_games.find, place.user_id, place.kind)
        live = self._live.by_place.get(place)
        if live and found and found.document == live.stored:
            return live.game.table
        if live:
            self._live.drop(live.game.table.id)
        if not (found and (saved := await _read(self._store, found.game_id, found.document))):
            return None
        if saved.table.ending:  # The bot stopped before it was dismissed.
            await self._store.write(tables.drop, saved.table.id)
            return None
        self._live.keep(saved).stored = found.document
        return saved.table

    async def save(self, save: Save, place: Private, live: LiveGame | None) -> None:
        """Raises Refused unless the stored game is as this process last saw it, or is new."""
        table = save.game.table

        def write(db: Connection) -> None:
            found = private_games.find(db, place.user_id, place.kind)
            if live is None:
                if found:
                    raise Refused("place_taken")
                if not private_games.add(db, table.id, place.user_id, place.kind, table.opened_at):
                    raise Refused("too_many_private_games")
            elif found is None or found.game_id != table.id:
                raise Refused("old_game")
            elif found.document != live.stored:
                raise Refused("stale_move")
            save.write(db)

        try:
            await self._store.write(write)
        except Refused:
            await self.load(place)
            raise


async def _read(store: Store, game_id: int, stored: bytes) -> Game | None:
    """None if the saved game is damaged, in which case it is set aside."""
    try:
        return document.read(stored.decode(errors="replace"))
    except Exception as error:
        await _set_aside(store, game_id, error)
        return None


async def _set_aside(store: Store, game_id: int, error: Exception) -> None:
    # Only the kind of fault is logged, since its text could name a hidden card.
    log.error("Game %d cannot be read (%s): set aside", game_id, type(error).__name__)
    await store.write(tables.set_aside, game_id, repr(error))
