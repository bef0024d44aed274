"""What a feature may ask of a game's messages."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from danish.games import Announcement, Changed, Table
from danish.ui.core.reply import Reply, Sent
from danish.ui.core.screen import Notice

from .channels import Channels
from .deps import DeliveryDeps
from .hands import PrivateGame
from .private_result import show_private_result


class Delivery:
    def __init__(self, deps: DeliveryDeps, channels: Channels) -> None:
        self._deps, self._channels = deps, channels
        self._private: dict[int, PrivateGame] = {}

    def hear(self, news: Announcement) -> None:
        if not isinstance(news, Changed):
            return
        if not news.table.private:
            self._channels.follow(news)
            return
        self._follow_private(news).refresh()
        if news.table.ending:
            self._forget_private(news.table.id)
            self._deps.spawn(self._deps.games.dismiss(news.table.id))

    @contextmanager
    def answering(self, reply: Reply) -> Iterator[None]:
        """While a person is being answered, their hand is left for that answer to redraw."""
        self._deps.games.at(reply.place)  # Just after a start, this takes up a slow game.
        key, before = (reply.place.id, reply.user_id), self._channels.at(reply.place.id)
        their_turn = [game for game in before if reply.user_id in game.outbox.table.awaited]
        busy = self._deps.being_answered
        busy[key] += 1
        try:
            for game in before:
                game.outbox.learn_from(reply.interaction)
            yield
        finally:
            busy[key] -= 1
            if not busy[key]:
                del busy[key]
            for game in their_turn:
                game.outbox.set_pause("click_dropped", False)
            for game in dict.fromkeys(before + self._channels.at(reply.place.id)):
                if reply.answered:
                    game.outbox.offer(reply.token)
                if reply.deferred_on:
                    game.table.renew(reply.deferred_on)
                game.note_answers(reply)
                self._channels.redraw(game)

    @contextmanager
    def hand(self, reply: Reply, table: Table) -> Iterator[Callable[..., Awaitable[None]]]:
        """Gives `show(overlay, anew=False)`, which answers even if the game ends meanwhile."""
        if table.private:
            game = self._follow_private(self._deps.games.latest(table.id))
            with game.held():
                yield partial(game.answer, reply)
        else:
            yield partial(self._channels.of(table).show_hand, reply)

    async def show_table(self, reply: Reply, table: Table, *, again: bool = False) -> bool:
        """Answer with the table if it has no message yet, or `again`. False if nobody else sees."""
        game = self._channels.of(table)
        if again or game.table.unsent:
            if not again:
                game.outbox.learn_from(reply.interaction)
            await game.table.answer(reply)
        return not game.outbox.posts_are_private

    def table_message_id(self, table: Table) -> int | None:
        post = self._channels.of(table).table.post
        return post.id if post else None

    async def post(self, reply: Reply, notice: Notice) -> Sent:
        """Answer publicly, which pushes the table and the hands up like any message."""
        sent = await reply.send(notice, public=True)
        self._channels.heard_chat(reply.place.id, ours=True)
        return sent

    def tidy_away(self, sent: Sent, table: Table, needed: Callable[[Table], bool]) -> None:
        """Delete a message once the game has ended, or its table no longer needs it."""
        if game := self._channels.find(table):
            game.clutter[sent.id] = sent, needed
        else:
            self._deps.spawn(sent.discard())

    async def show_private_result(self, reply: Reply, game_id: int) -> bool:
        return await show_private_result(self._deps, reply, game_id)

    def close(self) -> None:
        self._channels.close()
        for game in self._private.values():
            game.close()

    def _follow_private(self, news: Changed) -> PrivateGame:
        game_id = news.table.id
        if game_id not in self._private:
            expired = partial(self._forget_private, game_id)
            self._private[game_id] = PrivateGame(self._deps, news, expired)
        self._private[game_id].news = news
        return self._private[game_id]

    def _forget_private(self, game_id: int) -> None:
        if game := self._private.pop(game_id, None):
            game.close()
