"""Saves what a restart must know of each game's messages."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from danish.storage import StorageError, Store, messages
from danish.storage.messages import Messages


class MessageIds:
    """Changes made during one write share the next, so they never queue in front of moves."""

    def __init__(self, store: Store, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._store, self._spawn = store, spawn
        self._unsaved: dict[int, Messages] = {}
        self._saving = False

    def save(self, game_id: int, facts: Messages) -> None:
        self._unsaved[game_id] = facts
        if not self._saving:
            self._saving = True
            self._spawn(self._save_all())

    async def _save_all(self) -> None:
        try:
            while self._unsaved:
                due, self._unsaved = self._unsaved, {}
                with suppress(StorageError):  # a restart would only post the table again
                    await self._store.write(messages.save, due)
        finally:
            self._saving = False
