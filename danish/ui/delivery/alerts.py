"""The one message that pings: edits notify nobody, and a hand can scroll out of sight."""

import asyncio
from collections.abc import Callable

from danish.games import Table
from danish.i18n import catalog_for
from danish.ui.core.errors import DISCORD_ERRORS, Fault
from danish.ui.play.alert_screen import alert_notice

from .channel import RETRIES, Blocked, Channel, Post, new_nonce
from .hands import Hands

NUDGE_AFTER = 20
# Choosing face-up cards takes a newcomer longer than a move.
SWAP_NUDGE_AFTER = 60
WAITED_A_WHILE = 60


class Alerts:
    """At most one alert for each wait: a turn, the swap, or a lobby made for the queue."""

    def __init__(self, channel: Channel, hands: Hands, busy: Callable[[int], bool]) -> None:
        self._channel = channel
        self._hands = hands
        self._busy = busy
        self._post = Post(channel.table.alert_id) if channel.table.alert_id else None
        self._new_lobby = channel.table.message_id is None
        self._wait: object = None
        self._called = False
        self._timer: asyncio.TimerHandle | None = None

    def refresh(self) -> None:
        table = self._channel.table
        awaited = _awaited(table)
        wait = (table.phase, table.turn, bool(awaited))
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
        channel = self._channel
        self.close()
        self._wait, self._called = wait, False
        if self._post:
            channel.stage.spawn(channel.delete(self._post))
            channel.stage.spawn(channel.remember(alert_id=None))
            self._post = None
        if awaited and table.phase != "lobby":
            self._timer = asyncio.get_running_loop().call_later(
                SWAP_NUDGE_AFTER if table.phase == "swap" else NUDGE_AFTER,
                lambda: self._call(_awaited(channel.table)),
            )

    def _call(self, people: list[int]) -> None:
        if people and not self._called:
            self._called = True
            self._channel.stage.spawn(self._send(self._wait, people))

    async def _send(self, wait: object, people: list[int]) -> None:
        channel, nonce = self._channel, new_nonce()
        await channel.make_way()
        words = catalog_for(channel.table.setup.language)
        notice = alert_notice(channel.table, people, channel.deadline, words)
        for failures in range(1, len(RETRIES) + 1):
            if wait != self._wait:
                break
            try:
                await self._keep(wait, await channel.post(notice, nonce))
                break
            except Blocked:
                # A click may open a route before this wait is over.
                self._called &= wait != self._wait
                break
            except DISCORD_ERRORS as error:
                fault = await channel.react_to(error)
            # Where the channel route is forbidden, a token may still serve.
            if fault is not Fault.PASSING and (fault is not Fault.FORBIDDEN or failures > 1):
                break
            await channel.back_off(failures)

    async def _keep(self, wait: object, post: Post) -> None:
        channel = self._channel
        if wait == self._wait and not self._post:
            self._post = post
            await channel.remember(alert_id=post.id)
        else:
            await channel.delete(post)


def _awaited(table: Table) -> list[int]:
    """The people whom the table is waiting for."""
    if table.phase == "play":
        players = [] if table.paused or table.mover is None else [table.players[table.mover]]
    else:
        players = [] if table.ending else [player for player in table.players if not player.ready]
    return [player.user_id for player in players if player.present and player.user_id]
