"""A message that is edited until it shows what it should, however often that changes."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from danish.storage import StorageError
from danish.tasks import Reconciler, Spawn
from danish.ui.core.errors import DISCORD_ERRORS, describe
from danish.ui.core.reply import Extra, Sent, send_or_simplify
from danish.ui.core.screen import Message

log = logging.getLogger(__name__)

_UNKNOWN = object()


class Blocked(Exception):
    """No route is open until somebody next clicks."""


class LiveMessage(ABC):
    def __init__(self, spawn: Spawn) -> None:
        self._shown = _UNKNOWN  # This is what `_wanted` gave when the last write began.
        self._holds = 0
        self._worker = Reconciler(self._catch_up, spawn)

    def refresh(self) -> None:
        if self._due():
            self._worker.wake()

    def mark_stale(self) -> None:
        """Have the next `refresh` send it, changed or not."""
        self._shown = _UNKNOWN

    @contextmanager
    def held(self) -> Iterator[None]:
        """Leave the next write to an answer that is being prepared."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.refresh()

    def close(self) -> None:
        self._worker.cancel_timer()

    @abstractmethod
    def _wanted(self) -> object:
        """A value that changes whenever `_draw` would give something else."""

    @abstractmethod
    async def _draw(self) -> Message: ...

    @abstractmethod
    async def _send(self, message: Message) -> None: ...

    def _due(self) -> bool:
        return not self._holds and self._shown != self._wanted()

    async def _wait(self) -> None:  # noqa: B027
        """Wait until the next write may be made."""

    def _drop(self, extra: Extra) -> None:  # noqa: B027
        """Note that Discord has refused this part of the message."""

    async def _recover(self, error: Exception) -> bool:
        """React to a failed write. True tries again now, and False at the next `refresh`."""
        log.info("A message was not updated (%s)", describe(error))
        return False

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Writes that overlap may land in either order, so one more follows if they differ."""
        self._shown = wanted = self._wanted()
        try:
            yield
        except BaseException:
            self.mark_stale()
            raise
        if self._shown is not wanted and self._shown != wanted:
            self.mark_stale()

    async def _catch_up(self) -> None:
        while self._due():
            await asyncio.sleep(0)  # The answer to a click is sent first.
            await self._wait()
            try:
                if self._due():
                    with self._writing():
                        await send_or_simplify(self._send, await self._draw(), self._drop)
            except (Blocked, StorageError, *DISCORD_ERRORS) as error:
                if not await self._recover(error):
                    return


class PrivateMessage(LiveMessage):
    """An answer that one person sees, which can be edited for as long as its token lives."""

    sent: Sent | None = None

    @property
    def editable(self) -> bool:
        return self.sent is not None and self.sent.token.life > 0

    def _due(self) -> bool:
        return super()._due() and self.editable

    async def _send(self, message: Message) -> None:
        assert self.sent is not None
        await self.sent.edit(message)
