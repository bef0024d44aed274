"""The one message that pings: edits notify nobody, and a hand can scroll out of sight."""

import asyncio
from collections.abc import Callable

from danish.games import Table
from danish.ui.core.errors import DISCORD_ERRORS, Fault

from .hands import Hands
from .outbox import RETRIES, Blocked, Outbox, Post, new_nonce

NUDGE_AFTER = 20
# Choosing face-up cards takes a newcomer longer than a move.
SWAP_NUDGE_AFTER = 60
WAITED_A_WHILE = 60


class Alerts:
    """At most one alert for each wait: a turn, the swap, or a lobby made for the queue."""

    def __init__(self, outbox: Outbox, hands: Hands, busy: Callable[[int], bool]) -> None:
        self._outbox = outbox
        self._hands = hands
        self._busy = busy
        self._post = Post(outbox.saved.alert_id) if outbox.saved.alert_id else None
        self._new_lobby = outbox.saved.table_id is None
        self._wait: object = None
        self._called = False
        self._timer: asyncio.TimerHandle | None = None

    def refresh(self) -> None:
        table = self._outbox.table
        awaited = [] if self._outbox.saved.locked else _awaited(table)
        wait = (table.phase, table.move_count, bool(awaited))
        began = wait != self._wait
        if began:
            self._begin(wait, table, awaited)
        if self._called:
            return
        free = [user_id for user_id in awaited if not self._busy(user_id)]
        if table.phase == "lobby":
            self._call(free if began and self._new_lobby else [])
        else:
            dealt = began and table.phase == "swap"
            hands = self._hands
            self._call(
                [
                    user_id
                    for user_id in free
                    if not hands.in_sight(user_id)
                    or (dealt and hands.idle_for(user_id) > WAITED_A_WHILE)
                ]
            )

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _begin(self, wait: object, table: Table, awaited: list[int]) -> None:
        outbox = self._outbox
        self.close()
        self._wait, self._called = wait, False
        if self._post:
            outbox.shared.spawn(outbox.delete(self._post))
            outbox.remember(alert_id=None)
            self._post = None
        if awaited and table.phase != "lobby":
            self._timer = asyncio.get_running_loop().call_later(
                SWAP_NUDGE_AFTER if table.phase == "swap" else NUDGE_AFTER,
                lambda: self._call(_awaited(outbox.table)),
            )

    def _call(self, people: list[int]) -> None:
        if people and not self._called:
            self._called = True
            self._outbox.shared.spawn(self._send(self._wait, people))

    async def _send(self, wait: object, people: list[int]) -> None:
        outbox, nonce = self._outbox, new_nonce()
        await outbox.wait_for_route()
        notice = outbox.shared.screens.alert(outbox.news, people)
        for failures in range(1, len(RETRIES) + 1):
            if wait != self._wait:
                break
            try:
                await self._keep(wait, await outbox.post(notice, nonce))
                break
            except Blocked:
                # A click may open a route before this wait is over.
                self._called &= wait != self._wait
                break
            except DISCORD_ERRORS as error:
                fault = await outbox.react_to(error)
            # Where the channel route is forbidden, a token may still serve.
            if fault is not Fault.PASSING and (fault is not Fault.FORBIDDEN or failures > 1):
                break
            await outbox.back_off(failures)

    async def _keep(self, wait: object, post: Post) -> None:
        outbox = self._outbox
        if wait == self._wait and not self._post:
            self._post = post
            outbox.remember(alert_id=post.id)
        else:
            await outbox.delete(post)


def _awaited(table: Table) -> list[int]:
    """The people whom the table is waiting for."""
    if table.phase == "play":
        players = [] if table.paused or table.mover is None else [table.players[table.mover]]
    else:
        players = [] if table.ending else [player for player in table.players if not player.ready]
    return [player.user_id for player in players if player.present and player.user_id]
