"""Private games, which are in memory only while they are being played."""

from collections.abc import Callable

from danish.storage import Store, private_games

from . import document
from .live import LiveGames
from .place import Private
from .refusal import Refused
from .table import Table


class PrivateGames:
    """Whoever calls `load`, `add` or `discard` holds the place's lock."""

    def __init__(self, store: Store, live: LiveGames, now: Callable[[], float]) -> None:
        self._store, self._live, self._now = store, live, now

    async def open(self, user_id: int, which: str | int | None) -> Private | None:
        """Find a game as `Games.resume` does, and make it the one that they last opened."""
        found = await self._store.read(private_games.find, user_id, which)
        if found is None:
            return None
        if not found.is_latest or found.opened_at < self._now() - private_games.RENEW_AFTER:
            await self._store.write(private_games.touch, found.game_id, self._now())
        return Private(user_id, found.kind)

    async def load(self, place: Private) -> Table | None:
        """Bring memory up to date with the saved game, in which another process may have moved."""
        found = await self._store.read(private_games.find, place.user_id, place.kind)
        live = self._live.by_place.get(place)
        if live and found and found.document == document.write(live.game):
            return live.game.table
        if live:
            self._live.drop(live.game.table.id)
        saved = await self._live.read(found.game_id, found.document) if found else None
        if saved is None:
            return None
        if saved.table.ending:  # and the bot stopped before it was dismissed
            await self._store.drop_table(saved.table.id)
            return None
        self._live.keep(saved)
        return saved.table

    async def add(self, game_id: int, place: Private) -> None:
        """Raises Refused if there are too many private games in all."""
        row = (game_id, place.user_id, place.kind, self._now())
        if not await self._store.write(private_games.add, *row):
            raise Refused("too_many_private_games")

    async def discard(self, place: Private) -> None:
        if old := await self.load(place):
            await self._store.drop_table(old.id)
            self._live.drop(old.id)
