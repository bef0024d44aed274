"""Each person's private hand, edited through the token of their latest click or command."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from danish.i18n import Catalog, catalog_for
from danish.ui.core.errors import DISCORD_ERRORS, Fault, fault_of
from danish.ui.core.invite import invite_link
from danish.ui.core.reply import Reply, Sent
from danish.ui.core.screen import Screen, lines

from .outbox import Outbox
from .screens import HandOverlay


@dataclass(slots=True)
class _Hand:
    sent: Sent
    words: Catalog
    shown: object  # the `hand_key` it was drawn from
    chat_then: int
    touched: float  # monotonic
    turn: str  # the `Outbox.turn` that it shows
    lasting: HandOverlay | None = None  # for that turn
    covered: bool = False  # by a later private screen, such as the Log


class Hands:
    """`busy` says whose own click is being answered."""

    def __init__(self, outbox: Outbox, busy: Callable[[int], bool]) -> None:
        self._outbox = outbox
        self._busy = busy
        self._hands: dict[int, _Hand] = {}
        self._pushing: set[int] = set()
        self._keys_for = outbox.news
        self._keys: dict[int, object] = {}  # each is asked for several times a move

    def in_sight(self, user_id: int) -> bool:
        """Whether an edit to this person's hand would be made, and be seen."""
        hand = self._hands.get(user_id)
        return bool(hand and hand.sent.token.life > 0 and not self._outbox.buried(hand.chat_then))

    def shows_turn(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].turn == self._outbox.turn

    def is_covered(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].covered

    def idle_for(self, user_id: int) -> float:
        hand = self._hands.get(user_id)
        return time.monotonic() - hand.touched if hand else float("inf")

    def cover(self, user_id: int, screen: Sent) -> None:
        """Note a new private screen, which pushes the hand up unless it is the hand."""
        if (hand := self._hands.get(user_id)) and hand.sent.id != screen.id:
            hand.covered = True

    def refresh(self) -> None:
        for user_id in self._hands:
            if user_id not in self._pushing and self._stale(user_id):
                self._pushing.add(user_id)
                self._outbox.shared.spawn(self._push(user_id))

    async def answer(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        """Answer an interaction with the hand: in place if it was clicked and is in sight."""
        outbox, user_id = self._outbox, reply.interaction.user.id
        outbox.follow()
        words, turn = catalog_for(reply.interaction.locale.value), outbox.turn
        clicked, old = reply.interaction.message, self._hands.get(user_id)
        same = old is not None and clicked is not None and clicked.id == old.sent.id
        # With no hand on file, as after a restart, the clicked one is taken to be in sight.
        in_place = not anew and (old is None or (same and not outbox.buried(old.chat_then)))
        lasting = overlay if overlay.lasting or overlay.hinted else self._lasting(old)
        overlay = lasting if lasting and overlay == HandOverlay() else overlay
        key, screen = self._key(user_id), self._screen(user_id, words, overlay)
        racing = user_id in self._pushing
        try:
            sent = await (reply.show(screen) if in_place else reply.send(screen))
        except DISCORD_ERRORS as error:
            if old:
                old.shown = None
            outbox.report(error)
            raise
        current = self._hands.get(user_id)
        kept = current is not None and current.sent.id == sent.id
        chat_then = current.chat_then if current and kept else outbox.chat
        # An edit, or another answer, that was on its way may have landed on top of this one.
        racing |= current is not None and current is not old and current.shown != key
        shown = None if racing and kept else key
        self._hands[user_id] = _Hand(sent, words, shown, chat_then, time.monotonic(), turn, lasting)
        outbox.report(None)
        if current and not kept:
            outbox.shared.spawn(delete_quietly(current.sent))

    def _lasting(self, hand: _Hand | None) -> HandOverlay | None:
        return hand.lasting if hand and hand.turn == self._outbox.turn else None

    def _key(self, user_id: int) -> object:
        news = self._outbox.news
        if news is not self._keys_for:
            self._keys_for, self._keys = news, {}
        if user_id not in self._keys:
            self._keys[user_id] = self._outbox.shared.screens.hand_key(news, user_id)
        return self._keys[user_id]

    def _screen(self, user_id: int, words: Catalog, overlay: HandOverlay) -> Screen:
        outbox = self._outbox
        overlay = overlay._replace(missing=outbox.permissions.missing)
        if outbox.permissions.no_bot:
            invite = words("hand.no_bot", link=invite_link(outbox.shared.bot))
            overlay = overlay._replace(note=lines(overlay.note, invite))
        return outbox.shared.screens.hand(outbox.news, user_id, words, overlay)

    def _stale(self, user_id: int) -> bool:
        hand = self._hands.get(user_id)
        if hand is None or self._busy(user_id) or self._outbox.gone:
            return False
        return hand.shown != self._key(user_id) and hand.sent.token.life > 0

    async def _push(self, user_id: int) -> None:
        outbox = self._outbox
        try:
            while self._stale(user_id):
                hand, turn = self._hands[user_id], outbox.turn
                hand.shown, hand.lasting = self._key(user_id), self._lasting(hand)
                screen = self._screen(user_id, hand.words, hand.lasting or HandOverlay())
                try:
                    await edit_or_simplify(hand.sent, screen)
                except DISCORD_ERRORS as error:
                    # The alert and My hand bring them back, so there is no need to try again.
                    if self._hands.get(user_id) is hand:
                        del self._hands[user_id]
                    outbox.report(error)
                else:
                    hand.turn = turn
                    outbox.report(None)
        finally:
            self._pushing.discard(user_id)


async def edit_or_simplify(sent: Sent, screen: Screen) -> None:
    """If Discord rejects the screen, send it without pictures and emojis."""
    try:
        await sent.edit(screen)
    except DISCORD_ERRORS as error:
        if fault_of(error) is not Fault.REJECTED or screen.plain() == screen:
            raise
        await sent.edit(screen.plain())


async def delete_quietly(sent: Sent) -> None:
    if sent.token.life > 0:
        with suppress(*DISCORD_ERRORS):
            await sent.delete()
