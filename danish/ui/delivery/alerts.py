"""The one message that pings: edits notify nobody, and a hand can scroll out of sight."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from danish.ui.core.errors import DISCORD_ERRORS, Fault

from .hands import Hands
from .outbox import Blocked, Outbox, Post, new_nonce

NUDGE_AFTER = 20
# Choosing face-up cards takes a newcomer longer than a move.
SWAP_NUDGE_AFTER = 60
WAITED_A_WHILE = 60
_MOST_TRIES = 6


class Alerts:
    """At most one alert for each turn, swap or lobby made for the queue, restarts included."""

    def __init__(self, outbox: Outbox, hands: Hands, busy: Callable[[int], bool]) -> None:
        self._outbox = outbox
        self._hands = hands
        self._busy = busy
        self._post = Post(outbox.saved.alert_id) if outbox.saved.alert_id else None
        self._deadline: float | None = None  # that the post shows
        self._turn: str | None = None
        self._to_call: list[int] = []
        self._tries = 0
        self._nonce: str | None = None
        self._sending = False
        self._timer: asyncio.TimerHandle | None = None

    def refresh(self) -> None:
        outbox, table, turn = self._outbox, self._outbox.table, self._turn_now
        began = turn != self._turn
        if began:
            self._begin(turn)
        if outbox.saved.alerted_for == turn:
            if self._post and outbox.news.deadline != self._deadline and table.phase != "lobby":
                self._deadline = outbox.news.deadline
                outbox.shared.spawn(self._correct(self._post, turn))
        elif people := self._to_call or [u for u in self._awaited if self._needs_calling(u, began)]:
            self._call(people)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    @property
    def _turn_now(self) -> str:
        """Work that has waited must check this, since the game may have moved on."""
        return f"{self._outbox.turn} {bool(self._awaited)}"

    @property
    def _awaited(self) -> list[int]:
        table = self._outbox.table
        if table.phase == "lobby" and table.rematch_of is None and table.for_queue:
            return [person.user_id for person in table.people if person.user_id]
        return table.awaited

    def _needs_calling(self, user_id: int, began: bool) -> bool:
        """Whether to call them at once, without giving them time to notice by themselves."""
        hands, phase = self._hands, self._outbox.table.phase
        if self._busy(user_id):
            return False
        if phase == "lobby":
            return began
        waited = phase == "swap" and hands.idle_for(user_id) > WAITED_A_WHILE
        return not hands.in_sight(user_id) or (began and (waited or hands.is_covered(user_id)))

    def _begin(self, turn: str) -> None:
        outbox = self._outbox
        self.close()
        self._turn, self._to_call, self._tries, self._nonce = turn, [], 0, None
        if outbox.saved.alerted_for == turn:
            return
        if self._post:
            outbox.shared.spawn(self._delete(self._post))
            outbox.remember(alert_id=None, alerted_for=None)
            self._post = None
        if outbox.table.awaited:
            self._timer = asyncio.get_running_loop().call_later(
                SWAP_NUDGE_AFTER if outbox.table.phase == "swap" else NUDGE_AFTER,
                lambda: outbox.shared.spawn(self._nudge(turn)),
            )

    async def _nudge(self, turn: str) -> None:
        """Call those who can see their hand and have not moved, which is in no hurry."""
        if turn == self._turn_now and not self._post:
            self._call(self._awaited)

    async def _delete(self, post: Post) -> None:
        await self._outbox.delete(post)

    def _call(self, people: list[int]) -> None:
        """If it cannot be sent now, it is tried again at a later refresh."""
        outbox = self._outbox
        self._to_call = [user_id for user_id in people if user_id in self._awaited]
        no_route = outbox.saved.locked or (outbox.blocked and not outbox.prefers_tokens)
        # Forced private, it would reach whoever clicked last, and not the one who is called.
        unseen = outbox.forced_private and outbox.blocked
        held_up = self._sending or outbox.failing or outbox.dropped_click or no_route or unseen
        if self._to_call and not held_up and self._tries < _MOST_TRIES:
            self._sending, self._tries = True, self._tries + 1
            outbox.shared.spawn(self._send(self._turn))

    async def _send(self, turn: str | None) -> None:
        outbox, by_token = self._outbox, False
        try:
            await outbox.wait_for_route()
            if turn == self._turn_now and self._to_call:
                by_token, self._deadline = outbox.prefers_tokens, outbox.news.deadline
                notice = outbox.shared.screens.alert(outbox.news, self._to_call)
                self._nonce = self._nonce or new_nonce()
                post = await outbox.post(notice, self._nonce)
                if turn == self._turn and not (post.sent and outbox.forced_private):
                    self._post = post
                    outbox.remember(alert_id=post.id, alerted_for=turn)
                else:
                    outbox.shared.spawn(outbox.delete(post))
        except Blocked:
            pass
        except DISCORD_ERRORS as error:
            fault = await outbox.react_to(error, posting=True)
            # A follow-up has no nonce, so one that may have arrived is not repeated.
            if turn == self._turn and (fault is Fault.REJECTED or (by_token and outbox.failing)):
                self._tries = _MOST_TRIES
        finally:
            self._sending = False
        self.refresh()

    async def _correct(self, post: Post, turn: str) -> None:
        """An edit pings nobody."""
        if turn != self._turn_now:
            return
        notice = self._outbox.shared.screens.alert(self._outbox.news, self._awaited)
        with suppress(Blocked, *DISCORD_ERRORS):
            await self._outbox.edit(post, notice)
