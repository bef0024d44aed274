"""One public game's messages."""

import asyncio
from collections.abc import Callable

from danish.games import Changed, Table
from danish.storage.messages import Messages
from danish.ui.core.reply import Reply, Sent
from danish.ui.core.screen import Screen

from .alert import Alert
from .deps import DeliveryDeps, HandOverlay
from .hands import Hand
from .outbox import Outbox
from .result_ping import ResultPing
from .table_message import TableMessage

#: Seconds that a turn may take to be shown before its player gets them back.
LATE = 3


class GameMessages:
    """`finished` is called once the game's ending has been shown."""

    def __init__(
        self, deps: DeliveryDeps, news: Changed, saved: Messages, finished: Callable[[], None]
    ) -> None:
        self.outbox = Outbox(deps, news, saved, self._request_ended)
        self.table = TableMessage(self.outbox, self._ending_shown)
        self._finished, self._result = finished, ResultPing(self.outbox, finished)
        self.hands: dict[int, Hand] = {}  # The keys are user ids.
        self.alert = Alert(self.outbox, self.hands)
        #: By id, messages to delete, each with a test of whether the table still needs it.
        self.clutter: dict[int, tuple[Sent, Callable[[Table], bool]]] = {}
        self._turn = self.outbox.turn if "not_redrawn" in news.pauses else None
        self._late: asyncio.TimerHandle | None = None

    async def show_hand(self, reply: Reply, overlay: HandOverlay, *, anew: bool = False) -> None:
        """Answer with a person's hand, and clear away what has brought them back to it."""
        outbox, user_id = self.outbox, reply.user_id
        hand = self.hands.get(user_id) or self.hands.setdefault(user_id, Hand(outbox, user_id))
        asides = outbox.strays.take_asides(user_id)
        try:
            await hand.answer(reply, overlay, anew=anew)
        finally:
            for sent in asides:
                if not (hand.sent and hand.sent.id == sent.id):  # One may have become the hand.
                    outbox.deps.spawn(sent.discard())
        if hand.turn_shown == outbox.turn:
            self.alert.heard_from(user_id)

    def note_answers(self, reply: Reply) -> None:
        """Note the new messages of an answer that are neither the table nor the hand."""
        hand = self.hands.get(reply.user_id)
        own = (self.outbox.saved.table_id, hand and hand.sent and hand.sent.id)
        for sent, message in reply.new_messages:
            if sent.id not in own:
                self.outbox.strays.add(sent, message, reply.user_id)
                if hand and hand.sent and isinstance(message, Screen) and not sent.public:
                    hand.covered |= sent.id > hand.sent.id

    def refresh(self) -> None:
        """Bring every message up to date."""
        outbox, pauses = self.outbox, self.outbox.pauses
        if "offline" in pauses:
            return
        if outbox.turn != self._turn:
            self._turn = outbox.turn
            self._stop_timing()
            if not outbox.table.ending:
                self._late = asyncio.get_running_loop().call_later(LATE, self._check_shown)
        if "not_redrawn" in pauses and outbox.left_as_shown and self.table.up_to_date:
            outbox.set_pause("not_redrawn", False)
        if "requests_failing" in pauses:
            self.table.mark_stale()  # Sending it shows when the outage is over.
        for message in (*self.hands.values(), self.alert, self.table):
            message.refresh()
        for sent, needed in list(self.clutter.values()):
            if outbox.table.ending or not needed(outbox.table):
                del self.clutter[sent.id]
                outbox.strays.forget(sent.id)
                if not outbox.channel_deleted:
                    outbox.deps.spawn(sent.discard())

    def close(self) -> None:
        self._stop_timing()
        self.alert.close()
        self.table.close()
        self._result.close()

    def _ending_shown(self) -> None:
        table = self.outbox.table
        # A set that has never been refreshed is not kept, and must not ping.
        if table.setup.slow and table.dealt and self._turn:
            self._result.send()
        else:
            self._finished()

    def _request_ended(self, failed: bool) -> None:
        if self._shows_turn():
            self._stop_timing()
            for reason in self.outbox.pauses & {"turn_not_shown", "not_redrawn"}:
                self.outbox.set_pause(reason, False)
        # A set that has never been refreshed is not kept, and must not ping.
        if failed and self._turn:
            self.alert.refresh()

    def _check_shown(self) -> None:
        self.outbox.set_pause("turn_not_shown", not self._shows_turn())

    def _stop_timing(self) -> None:
        if self._late:
            self._late.cancel()

    def _shows_turn(self) -> bool:
        table, turn = self.outbox.table, self.outbox.turn
        if self.table.turn_shown == turn:
            return True
        if table.awaited:
            hands = map(self.hands.get, table.awaited)
            return all(hand and hand.turn_shown == turn for hand in hands)
        # A computer needs to see nothing, and nor does a lobby that only its opener can see.
        return self.outbox.forced_private or (table.phase == "play" and not table.paused)
