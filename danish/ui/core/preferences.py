"""People's own options, kept at hand because every click needs them."""

import time

from danish.games import Announcement, Erased
from danish.storage import StorageError, Store, preferences
from danish.storage.preferences import Preferences

# A switch that was set on another shard's process takes effect here within this many seconds.
_KEPT_FOR = 60


class PeopleOptions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[int, Preferences] = {}
        self._forget_at = 0.0

    async def of(self, user_id: int) -> Preferences:
        """The defaults stand in while the database cannot be read."""
        if time.monotonic() > self._forget_at:
            self._known, self._forget_at = {}, time.monotonic() + _KEPT_FOR
        if known := self._known.get(user_id):
            return known
        try:
            found = await self._store.read(preferences.read, user_id)
        except StorageError:
            return Preferences()
        return self._known.setdefault(user_id, found)

    async def switch(self, user_id: int, name: str, on: bool) -> None:
        self._known[user_id] = await self._store.write(preferences.switch, user_id, name, on)

    def hear(self, news: Announcement) -> None:
        if isinstance(news, Erased):
            self._known.pop(news.user_id, None)
