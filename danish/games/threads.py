"""Lobbies that branch off a channel into a thread: a slow one, or a second table for its queue."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from danish.engine import MAX_SEATS
from danish.refusal import Refused
from danish.storage import StorageError

from . import lobby, seating
from .commits import Commits
from .game import Game
from .live import LiveGames
from .opening import Lobbies
from .place import Channel
from .table import Actor, Player, Table


class ThreadLobbies:
    def __init__(
        self, live: LiveGames, lobbies: Lobbies, commits: Commits, now: Callable[[], float]
    ) -> None:
        self._live, self._lobbies, self._commits, self._now = live, lobbies, commits, now

    async def move_lobby(self, game_id: int, by: Actor, thread: Channel, clock: int) -> Table:
        """Close a channel's lobby, and carry it on in a thread with this clock."""
        channel = self._live[game_id].game.table.place
        assert isinstance(channel, Channel)
        async with self._commits.lock_both(channel, thread):
            old = self._live[game_id].game.table
            if old.dealt:
                raise Refused("dealt_before_move")
            lobby.check_in_charge(old, by)
            if self._live.at(thread):
                raise Refused("place_taken")
            new_id = await self._lobbies.new_id()
            new = replace(old, id=new_id, place=thread, moved_from=channel.id, for_queue=False)
            new = replace(new, invitations=(), reminder_id=None)
            new = lobby.amend(new, lobby.with_clock(old.setup, clock), self._now())
            return await self._commits.branch_off(Game(old.ended("moved")), new)

    def second_lobby(self, channel: Channel, user_id: int) -> Table | None:
        """A lobby that was opened for this channel's queue, and has a seat for this person."""
        # No lobby is left unread by a start, so this need not replay every slow game.
        tables = (live.game.table for live in self._live.by_place.values())
        theirs = (t for t in tables if t.second_to == channel.id and not t.bars(user_id))
        return next((t for t in theirs if t.phase == "lobby" and len(t.people) < MAX_SEATS), None)

    async def open_second(self, channel: Channel, person: Player, thread: Channel) -> Table:
        """Take someone out of a channel's queue, and into a new lobby with the same setup."""
        assert person.user_id is not None
        async with self._commits.lock_both(channel, thread):
            live = self._live.at(channel)
            if not (live and (first := live.game.table).queued(person.user_id)):
                raise Refused("not_waiting")
            if self._live.at(thread):
                raise Refused("place_taken")
            new = await self._lobbies.open(thread, first.setup.language, first.setup)
            new = lobby.sit(replace(new, second_to=channel.id), person)
            first = seating.ask_queue_over(seating.leave(first, person.user_id), new.id)
            return await self._commits.branch_off(live.game.with_table(first), new)

    async def move_over(self, game_id: int, person: Player) -> Table:
        """Take a seat in a second lobby from outside its thread."""

        def sit(table: Table) -> Table:
            if table.phase != "lobby":
                raise Refused("other_table_gone")
            return self._lobbies.join(table, person, None)[0]

        table = await self._commits.edit(game_id, sit)
        await self.leave_first_queue(table, person)
        return table

    async def leave_first_queue(self, second: Table, person: Player) -> None:
        user_id = person.user_id or 0
        first = self._live.at(Channel(second.second_to)) if second.second_to else None
        if first and not second.queued(user_id):
            with suppress(Refused, StorageError):  # The seat stands, and /leave ends the wait.
                await self._commits.edit(
                    first.game.table.id,
                    lambda t: seating.leave(t, user_id) if t.queued(user_id) else t,
                )
