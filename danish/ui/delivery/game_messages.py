"""One public game's messages, and from them whether its players can be reached."""

import time
from collections.abc import Callable

from danish.games import Changed
from danish.storage.messages import Messages
from danish.ui.core.reply import Sent

from .alerts import Alerts
from .hands import Hands, delete_quietly
from .outbox import DeliveryDeps, Outbox
from .table_message import TableMessage

#: Seconds that a turn may take to be shown before its player gets them back.
LATE = 3


class GameMessages:
    """`busy` says whose own click is being answered. `finished` is called once the end is shown."""

    def __init__(
        self,
        shared: DeliveryDeps,
        news: Changed,
        saved: Messages,
        busy: Callable[[int], bool],
        finished: Callable[[], None],
    ) -> None:
        self.outbox = Outbox(shared, news, saved, self.update)
        self.table = TableMessage(self.outbox, finished)
        self.hands = Hands(self.outbox, busy)
        self.alerts = Alerts(self.outbox, self.hands, busy)
        self.online = False  # the gateway is connected, and the server is available
        self.stop_request: Sent | None = None  # the message that asks the others to agree
        # By id. After the deal they would only keep the table and the hand apart.
        self.lobby_menus: dict[int, Sent] = {}
        self._was_failing = False
        self._turn = self.outbox.turn
        self._turn_seen = False
        self._lost_time = False  # to a dropped click
        # A restored turn began before this process did.
        self._turn_began = None if news.stopped else time.monotonic()

    def follow(self, news: Changed) -> None:
        self.outbox.follow(news)
        if self.outbox.turn != self._turn:
            self._turn, self._turn_began, self._turn_seen = (
                self.outbox.turn,
                time.monotonic(),
                False,
            )
            self._lost_time = self.outbox.dropped_click

    def hold_up(self) -> None:
        """Note a dropped click. To spare a busy bot, the clock stops only at the next `update`."""
        self.outbox.dropped_click = self._lost_time = True

    def refresh(self) -> None:
        """Bring every message up to date."""
        self.hands.refresh()
        self.alerts.refresh()
        self.table.refresh()
        table = self.outbox.table
        if self.stop_request and (table.ending or not table.stop_votes):
            self.outbox.shared.spawn(delete_quietly(self.stop_request))
            self.stop_request = None
        while self.lobby_menus and table.phase != "lobby":
            self.outbox.shared.spawn(delete_quietly(self.lobby_menus.popitem()[1]))

    def update(self) -> None:
        """Tell the games service whether the players can see the turn and move."""
        outbox, games = self.outbox, self.outbox.shared.games
        late = self._turn_began is None or time.monotonic() - self._turn_began > LATE
        if not self._turn_seen and self._shows_turn():
            self._turn_seen = True
            if late and self._turn_began is not None and not outbox.table.ending:
                games.refill_clock(outbox.table.id)
        if self._lost_time and not (outbox.dropped_click or outbox.table.ending):
            self._lost_time = False
            games.refill_clock(outbox.table.id)
        on_its_way = not (late or self.table.stuck)
        open_route = self.online and not (
            outbox.failing or outbox.saved.locked or outbox.dropped_click
        )
        games.set_reachable(outbox.table.id, open_route and (self._turn_seen or on_its_way))
        failing = outbox.failing and self.online
        began_failing, self._was_failing = failing and not self._was_failing, failing
        if began_failing:
            self.table.resend()
        if self.online:
            self.alerts.refresh()

    def close(self) -> None:
        self.alerts.close()
        self.table.close()

    def _shows_turn(self) -> bool:
        table = self.outbox.table
        if self.table.turn_shown == self._turn:
            return True
        if table.awaited:
            return all(map(self.hands.shows_turn, table.awaited))
        # A computer needs to see nothing, and nor does a lobby that only its opener can see.
        return self.outbox.forced_private or (table.phase == "play" and not table.paused)
