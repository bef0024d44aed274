"""What one player sees of a game, edited through the token of their latest click or command."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Callable

from danish.games import Changed
from danish.i18n import Catalog
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.core.invite import invite_link
from danish.ui.core.reply import TOKEN_LIFE, Reply, Sent
from danish.ui.core.screen import Message, Screen, lines

from .deps import DeliveryDeps, HandOverlay
from .live_message import PrivateMessage
from .outbox import Outbox


class _PlayerScreen(PrivateMessage):
    _words: Catalog

    def __init__(self, deps: DeliveryDeps) -> None:
        super().__init__(deps.spawn)
        self._deps = deps
        self._lasting: dict[object, HandOverlay] = {}  # The key is the `_progress` it lasts for.

    async def answer(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        """Answer in place of the clicked screen, or else in a new message that replaces the old."""
        self._words = reply.words
        if overlay.lasting or overlay.hinted:
            self._lasting = {self._progress(): overlay}
        with self._writing():
            screen = await (self._draw() if overlay == HandOverlay() else self._screen(overlay))
            sent = await (reply.send(screen) if anew else reply.show(screen))
        old, self.sent = self.sent, sent
        if old and old.id != sent.id:
            self._deps.spawn(old.discard())

    async def _draw(self) -> Screen:
        return await self._screen(self._lasting.get(self._progress(), HandOverlay()))

    @abstractmethod
    def _progress(self) -> object:
        """A value that changes when a hint no longer applies."""

    @abstractmethod
    async def _screen(self, overlay: HandOverlay) -> Screen: ...


class Hand(_PlayerScreen):
    """One person's cards at a public table."""

    def __init__(self, outbox: Outbox, user_id: int) -> None:
        super().__init__(outbox.deps)
        self._outbox, self._user_id = outbox, user_id
        self._key: tuple[Changed | None, object] = None, None
        self._chat_then = 0
        self._edited: Sent | None = None
        self.turn_shown: str | None = None
        self.touched_at = time.monotonic()
        self.covered = False  # A later private screen, such as the Log, has pushed it up.

    @property
    def in_sight(self) -> bool:
        """Whether an edit would be made, and be seen."""
        return self.editable and not self._outbox.buried(self._chat_then)

    async def answer(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        outbox, old, clicked = self._outbox, self.sent, reply.interaction.message
        outbox.follow()
        turn = outbox.turn
        # With no hand on file, as after a restart, the clicked one is taken to be in sight.
        if old and (clicked is None or clicked.id != old.id or outbox.buried(self._chat_then)):
            anew = True
        try:
            await super().answer(reply, overlay, anew=anew)
        except DISCORD_ERRORS as error:
            outbox.report(error)
            raise
        if not (old and self.sent and old.id == self.sent.id):
            self._chat_then = outbox.chat
        self.turn_shown, self.touched_at, self.covered = turn, time.monotonic(), False
        outbox.report(None)

    def _wanted(self) -> object:
        news = self._outbox.news
        if self._key[0] is not news:  # It is asked for several times a move.
            self._key = news, self._deps.screens.hand_key(news, self._user_id)
        return self._key[1]

    def _due(self) -> bool:
        outbox = self._outbox
        return super()._due() and not (outbox.is_answering(self._user_id) or outbox.channel_deleted)

    def _progress(self) -> object:
        return self._outbox.turn

    async def _screen(self, overlay: HandOverlay) -> Screen:
        permissions = self._outbox.permissions
        overlay = overlay._replace(missing=permissions.missing)
        if permissions.no_bot:
            invite = self._words("hand.no_bot", link=invite_link(self._deps.bot))
            overlay = overlay._replace(note=lines(overlay.note, invite))
        return await self._deps.screens.hand(self._outbox.news, self._user_id, self._words, overlay)

    async def _send(self, message: Message) -> None:
        self._edited, turn = self.sent, self._outbox.turn
        await super()._send(message)
        self.turn_shown = turn
        self._outbox.report(None)

    async def _recover(self, error: Exception) -> bool:
        """The message is forgotten, since the alert and My hand bring its owner back."""
        if self.sent is self._edited:
            self.sent = self.turn_shown = None
        self._outbox.report(error)
        return True


class PrivateGame(_PlayerScreen):
    """A private game's one message. `expired` is called once no token can edit it."""

    def __init__(self, deps: DeliveryDeps, news: Changed, expired: Callable[[], object]) -> None:
        super().__init__(deps)
        self.news, self._expired = news, expired
        self._server_id: int | None = None
        self._expiry = asyncio.get_running_loop().call_later(TOKEN_LIFE, expired)

    async def answer(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        self._server_id = reply.server_id
        await super().answer(reply, overlay, anew=anew)
        self.close()
        if not self.news.table.ending:
            self._expiry = asyncio.get_running_loop().call_later(TOKEN_LIFE, self._expired)

    def close(self) -> None:
        self._expiry.cancel()

    def _wanted(self) -> object:
        return self.news.table

    def _progress(self) -> object:
        """A computer's move does not count."""
        table = self.news.table
        seat = table.players.index(table.opener)
        return table.opener.ready, sum(event.seat == seat for event in table.public.history)

    async def _screen(self, overlay: HandOverlay) -> Screen:
        news, words = self.news, self._words
        pictured = news.table.setup.pictures and news.table.phase == "play"
        png = self._deps.picture(news.table, words) if pictured else None
        return await self._deps.screens.private(news, png, words, overlay, self._server_id)
