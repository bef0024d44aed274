"""Private games, which are in memory only while they are being played."""

from sqlite3 import Connection

from danish.storage import Store, private_games

from .live import LiveGames
from .place import Private
from .refusal import Refused
from .table import Table


class PrivateGames:
    """Whoever calls `load` or `discard` holds the place's lock."""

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
        if found is None:
            return None
        saved = await self._live.read(found.game_id, found.document.decode(errors="replace"))
        if saved is None:
            return None
        if saved.table.ending:  # The bot stopped before it was dismissed.
            await self._store.drop_table(saved.table.id)
            return None
        self._live.keep(saved)
        self._live.by_id[saved.table.id].stored = found.document
        return saved.table

    async def discard(self, place: Private) -> None:
        if old := await self.load(place):
            await self._store.drop_table(old.id)
            self._live.drop(old.id)


def claim(db: Connection, table: Table, last_seen: bytes | None) -> None:
    """Refuse a save unless the stored game is as this process last saw it, or is new."""
    assert isinstance(table.place, Private)
    user_id, kind = table.place.user_id, table.place.kind
    found = private_games.find(db, user_id, kind)
    if last_seen is None:
        if found:
            raise Refused("place_taken")
        if not private_games.add(db, table.id, user_id, kind, table.opened_at):
            raise Refused("too_many_private_games")
    elif found is None or found.game_id != table.id:
        raise Refused("old_game")
    elif found.document != last_seen:
        raise Refused("stale_move")
