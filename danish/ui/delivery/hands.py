"""What one player sees of a game, edited through the token of their latest click or command."""

import asyncio
import math
import time
from abc import abstractmethod
from collections.abc import Callable

from danish.games import Changed
from danish.i18n import Catalog
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.core.invite import invite_link
from danish.ui.core.reply import TOKEN_LIFE, Extra, Reply, Sent
from danish.ui.core.screen import Message, Screen, lines

from .deps import DeliveryDeps, HandOverlay
from .live_message import PrivateMessage
from .outbox import Outbox

# A phone still shows a hand with a picture above this many lines of chat.
_MOST_CHAT_UNDER = 2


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
        self._position: float = math.inf  # This is the message's id, or infinite for a new one.
        self._under_chat = False  # People wrote between the table and this message.
        self._picture_refused = False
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
        if old and (clicked is None or clicked.id != old.id or self._left_behind(old)):
            anew = True
        before = self._position, self._under_chat, self._chat_then
        in_place = clicked if reply.on_private_screen and not anew else None
        if not (old and in_place):
            self._move_to(in_place.id if in_place else math.inf)
        self.covered = False
        try:
            await super().answer(reply, overlay, anew=anew)
        except DISCORD_ERRORS as error:
            self._position, self._under_chat, self._chat_then = before
            outbox.report(error)
            raise
        if self.sent and self.sent.id != self._position:
            self._move_to(self.sent.id)
            if old and old.token.life <= 0:
                outbox.strays.keep(old.id, self._user_id)
        self.turn_shown, self.touched_at = turn, time.monotonic()
        outbox.report(None)

    def _left_behind(self, sent: Sent) -> bool:
        """Whether chat has buried it, or the table has been posted again below it."""
        outbox = self._outbox
        return outbox.buried(self._chat_then) or (outbox.saved.table_id or 0) > sent.id

    def _move_to(self, position: float) -> None:
        outbox = self._outbox
        self._position, self._under_chat = position, outbox.strays.chat
        self._chat_then = outbox.chat

    def _shows_board(self) -> bool:
        """Whether the table is not directly above, and the hand is worth keeping up in its place.

        Off turn that costs an upload at every move, so it must be on screen and the bot at ease.
        """
        outbox, user_id = self._outbox, self._user_id
        # With cards as words, the hand tells the position on every turn anyway.
        if outbox.table.phase != "play" or self._words.card_words:
            return False
        if outbox.table.setup.slow:  # Its ping lies in between, and its hand is seldom redrawn.
            return True
        table_id, on_turn = outbox.saved.table_id, user_id in outbox.table.awaited
        if table_id and table_id > self._position:
            return on_turn
        if table_id and not (self._under_chat or outbox.forced_private):
            strays = outbox.strays.seen_by(user_id)
            if not any(table_id < each < self._position for each in strays):
                return False
        on_screen = not self.covered and outbox.chat - self._chat_then <= _MOST_CHAT_UNDER
        return on_turn or (on_screen and self._deps.traffic.spare_a_picture())

    def _drop(self, extra: Extra) -> None:
        self._picture_refused |= extra == "picture"

    def _wanted(self) -> object:
        news = self._outbox.news
        if self._key[0] is not news:  # It is asked for several times a move.
            self._key = news, self._deps.screens.hand_key(news, self._user_id)
        return self._key[1], self._shows_board() and news.table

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
        if self._shows_board():
            table = self._outbox.table
            pictured = table.setup.pictures and not self._picture_refused
            png = self._deps.picture(table, self._words) if pictured else None
            overlay = overlay._replace(board=True, png=png)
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
