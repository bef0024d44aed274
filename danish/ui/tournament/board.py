"""Keeps each tournament's one public message up to date."""

import asyncio
import logging
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass

import discord

from danish.i18n import catalog_for
from danish.render import draw_podium
from danish.storage import StorageError
from danish.storage import tournaments as stored
from danish.tournaments import Tournament
from danish.tournaments.overview import overview
from danish.ui.core.errors import DISCORD_ERRORS, Fault, describe, fault_of
from danish.ui.core.screen import Screen
from danish.ui.delivery.outbox import DeliveryDeps

from .board_screen import board_screen, podium_names

log = logging.getLogger(__name__)

#: Seconds between edits. Discord allows one in two once a message is an hour old.
INTERVAL = 2.5
#: Seconds before each new try. After the last, the next change or the next start tries again.
RETRIES = (6, 15, 60, 300)
#: Seconds after the end for which a deleted board is posted again.
REPOST_FOR = 3600


@dataclass(slots=True)
class _Board:
    tournament: Tournament
    message_id: int | None = None
    shown: Screen | None = None
    due: bool = False
    working: bool = False


class Boards:
    def __init__(self, deps: DeliveryDeps) -> None:
        self._deps, self._bot = deps, deps.bot
        deps.bot.add_listener(self.on_raw_message_delete)
        deps.bot.add_listener(self.on_raw_bulk_message_delete)
        self._boards: dict[int, _Board] = {}

    def hear(self, tournament: Tournament) -> None:
        board = self._boards.setdefault(tournament.id, _Board(tournament))
        board.tournament, board.due = tournament, True
        if not board.working:
            board.working = True
            self._deps.spawn(self._work(board))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.message_ids)

    def _deleted(self, message_ids: Set[int]) -> None:
        for board in self._boards.values():
            if board.message_id in message_ids:
                board.shown = None
                self.hear(board.tournament)

    async def _work(self, board: _Board) -> None:
        pace, retries = self._deps.traffic.pace, list(RETRIES)
        try:
            while board.due:
                board.due = False
                if await self._attempt(board):
                    await asyncio.sleep(INTERVAL * pace)
                elif retries:
                    board.due = True
                    await asyncio.sleep(retries.pop(0) * pace)
        finally:
            board.working = False
        if board.tournament.ending:
            del self._boards[board.tournament.id]

    async def _attempt(self, board: _Board) -> bool:
        """False if it is worth trying again."""
        tournament = board.tournament
        try:
            if tournament.ending != "gone":
                await self._publish(board, await self._draw(tournament))
            if tournament.ending and not board.due:
                await self._deps.store.write(stored.mark_shown, tournament.id)
        except StorageError as error:
            log.warning("Tournament %d: the board waits for the database: %s", tournament.id, error)
            return False
        except DISCORD_ERRORS as error:
            log.warning("Tournament %d: the board failed (%s)", tournament.id, describe(error))
            return False
        return True

    async def _draw(self, tournament: Tournament) -> Screen:
        current = await self._deps.store.read(overview, tournament)
        words, podium = catalog_for(tournament.setup.language), None
        if current.champion is not None:
            podium = await asyncio.to_thread(draw_podium, podium_names(current, words))
        return board_screen(current, podium, words)

    async def _publish(self, board: _Board, screen: Screen) -> None:
        if screen == board.shown:
            return
        board.shown = screen
        try:
            await self._send(board, screen)
        except (*DISCORD_ERRORS, StorageError) as error:
            board.shown, fault = None, fault_of(error)
            if fault in (Fault.FORBIDDEN, Fault.REJECTED) and screen.plain() != screen:
                await self._send(board, screen.plain())
            elif fault is not Fault.CHANNEL_GONE:
                raise

    async def _send(self, board: _Board, screen: Screen) -> None:
        tournament, store = board.tournament, self._deps.store
        channel = self._bot.get_partial_messageable(tournament.channel_id)
        old = board.message_id = board.message_id or await store.read(
            stored.board_id, tournament.id
        )
        await self._deps.traffic.channel_request()
        if old:
            try:
                await channel.get_partial_message(old).edit(**screen.fields(editing=True))
                return
            except discord.HTTPException as error:
                if fault_of(error) is Fault.FROZEN:
                    with suppress(*DISCORD_ERRORS):
                        await channel.get_partial_message(old).delete()
                elif fault_of(error) is not Fault.MESSAGE_GONE:
                    raise
                elif tournament.ending and self._deps.now() > tournament.deadline + REPOST_FOR:
                    return
        nonce = f"{tournament.seed ^ (old or 0):x}"
        posted = await channel.send(nonce=nonce, **screen.fields(editing=False))
        await store.write(stored.set_board_id, tournament.id, posted.id)
        # After a kill the same nonce brings back the first post, so it is edited once more.
        board.message_id, board.shown, board.due = posted.id, None, True
