"""The one public message of a game, always edited towards the latest state."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from danish.i18n import words_for
from danish.render import Label, draw_table
from danish.rooms import Table

from ..faults import DISCORD_ERRORS, Fault
from ..names import names_of
from ..reply import Reply, Sent, now
from ..screen import Screen
from ..screens.lobby import lobby_screen
from ..screens.result import result_screen
from ..screens.table import table_screen
from .channel import Blocked, Channel, Post

log = logging.getLogger(__name__)

# Discord slows edits to a message that is an hour old.
OLDEST = 3300
TEXT_FOR = 60
RETRIES = (1, 6, 12, 30, 60)


class TableMessage:
    def __init__(self, channel: Channel, finished: Callable[[], None]) -> None:
        self._channel = channel
        self._finished = finished
        self._post = Post(channel.table.message_id) if channel.table.message_id else None
        self._chat_then = 0
        self._shown: object = None
        self._working = False
        self._answering = 0
        self._last_edit = -float("inf")
        self._text_until = 0.0
        self._nonce = secrets.token_hex(8)

    def refresh(self) -> None:
        if not self._working and (self._due or self._channel.table.ending):
            self._working = True
            self._channel.stage.spawn(self._work())

    async def answer(self, reply: Reply) -> None:
        """Make the table this interaction's answer. A picture follows by edit."""
        self._answering += 1
        try:
            channel, wanted = self._channel, self._wanted()
            screen = await _screen(channel, channel.table, channel.room.deadline, None)
            sent = await reply.send(screen, public=True)
            if sent.public:
                self._shown = None if self._pictured else wanted
                self._replace(Post(sent.id, sent))
        finally:
            self._answering -= 1
            self.refresh()

    def renew(self, sent: Sent) -> None:
        """An acknowledged click on the table gives a fresh token for it."""
        if self._post and self._post.id == sent.id:
            self._post = Post(sent.id, sent)

    def deleted(self, message_id: int) -> None:
        if self._post and self._post.id == message_id:
            self._post = self._shown = None
            self.refresh()

    def _wanted(self) -> object:
        table = replace(self._channel.table, message_id=None, alert_id=None)
        return table, None if table.ending else self._channel.room.deadline

    @property
    def _due(self) -> bool:
        return not self._answering and self._shown != self._wanted()

    @property
    def _pictured(self) -> bool:
        table = self._channel.table
        allowed = "attach_files" not in self._channel.missing and now() >= self._text_until
        return table.setup.pictures and table.phase == "play" and allowed

    async def _work(self) -> None:
        channel, failures, plainness = self._channel, 0, 0
        try:
            while self._due and channel.table.ending != "gone":
                await channel.stage.traffic.table_turn(self._last_edit)
                pictured, post = self._pictured, self._post
                try:
                    await self._publish(plainness)
                    failures = plainness = 0
                    continue
                except Blocked:
                    break
                except DISCORD_ERRORS as error:
                    fault = await channel.react_to(error)
                failures += 1
                if failures > len(RETRIES):
                    break
                if pictured and fault in (Fault.REJECTED, Fault.PASSING, Fault.FORBIDDEN):
                    self._text_until = now() + TEXT_FOR
                    channel.allow()
                elif fault is Fault.MESSAGE_GONE and self._post is post:
                    self._replace(None)
                elif fault is Fault.REJECTED and (plainness := plainness + 1) > 2:
                    log.error("Game %d: Discord rejects the plainest table", channel.table.id)
                    self._shown = self._wanted()
                elif fault is Fault.PASSING:
                    await asyncio.sleep(RETRIES[failures - 1] if channel.stage.traffic.pace else 0)
        finally:
            self._working = False
        if channel.table.ending and not self._answering:
            self._finished()

    async def _publish(self, plainness: int) -> None:
        channel = self._channel
        if not self._due:
            return
        wanted, screen = self._wanted(), await self._drawn(plainness)
        self._last_edit = time.monotonic()
        post = self._post
        if post and not self._needs_reposting(post):
            await channel.edit(post, screen)
            if self._post and self._post.id == post.id:
                self._shown = wanted
        else:
            self._replace(await channel.post(screen, self._nonce))
            self._shown = wanted

    def _needs_reposting(self, post: Post) -> bool:
        channel = self._channel
        if channel.blocked and not channel.prefers_tokens:
            return False
        age = now() - discord.utils.snowflake_time(post.id).timestamp()
        stranded = not post.by_token and channel.prefers_tokens
        return stranded or age > OLDEST or channel.buried(self._chat_then)

    def _replace(self, post: Post | None) -> None:
        channel, old = self._channel, self._post
        self._post, self._chat_then, self._nonce = post, channel.chat, secrets.token_hex(8)
        if old:
            channel.stage.spawn(channel.delete(old))
        if post:
            channel.stage.spawn(channel.remember(message_id=post.id))

    async def _drawn(self, plainness: int) -> Screen:
        """Plainness 1 drops our emojis. 2 drops the names too, which AutoMod may object to."""
        channel, png = self._channel, None
        table, deadline = channel.table, channel.room.deadline
        if self._pictured:
            png = await self._picture(table)
        if plainness > 1:
            table = _nameless(table)
        screen = await _screen(channel, table, deadline, png)
        return screen.plain() if plainness else screen

    async def _picture(self, table: Table) -> bytes | None:
        traffic, words = self._channel.stage.traffic, words_for(table.setup.language)
        labels = [
            Label(name, player.username or name, bool(player.level), player.presence != "here")
            for name, player in zip(names_of(table.players, words), table.players, strict=True)
        ]
        try:
            if traffic.spare_a_picture():
                return await traffic.paint(
                    partial(draw_table, table.position.public, labels, words)
                )
        except Exception:
            log.exception("Game %d: the picture failed, so the table is text", table.id)
        # For a while, so that a busy bot's tables do not flicker between the two.
        self._text_until = now() + TEXT_FOR
        return None


async def _screen(
    channel: Channel, table: Table, deadline: float | None, png: bytes | None
) -> Screen:
    stage, words = channel.stage, words_for(table.setup.language)
    if table.ending:
        changes = await stage.rooms.house.store.rating_changes(table.id)
        return result_screen(table, changes, stage.deck, words)
    if table.phase == "lobby":
        return lobby_screen(table, words)
    return table_screen(table, deadline, png, stage.deck, words)


def _nameless(table: Table) -> Table:
    players = (replace(p, name=f"#{seat + 1}") for seat, p in enumerate(table.players))
    return replace(table, players=tuple(players), queue=(), setup=replace(table.setup, loser=""))
