"""`danish demo --tournament`: an evening among simulated entrants."""

from random import Random
from typing import Any

import simcord
from discord import Permissions

from danish.games import Channel, Games, Table
from danish.players import baseline
from danish.text.choices import spell
from danish.tournaments import steps
from danish.tournaments.overview import overview
from danish.tournaments.tournament import Tournament
from danish.ui.routing.context import services_of

from .scene import MANAGER, Server

# These pauses are in seconds, at the usual pace.
_MOVE_GAP = 1.5  # Moves are slower where the visitor still holds cards.
_QUICK_GAP = 0.4
_LOOK = 4  # The visitor gets this long to look at the board after the deal, and at a result.
_BREAK = 15


class Evening:
    """The visitor organises and plays. The others use the same commands as people would."""

    people = 14
    channel = "tournament"  # An open lobby would keep a tournament out of the usual channel.
    instructions = (
        f"You are {MANAGER}, and have opened a tournament. Tap Join, then type /start.\n"
        "The page follows you into your table's thread, and back to the board."
    )

    def __init__(self, pace: float) -> None:
        self._pace, self._rng = pace, Random()
        self._next_move: dict[int, float] = {}  # Each game's id maps to the time of its next move.
        self._thread: simcord.ChannelHandle | None = None  # The visitor is in this thread.
        self._leave_at: float | None = None

    async def open(self, server: Server) -> None:
        # The second person may manage events too, to cut the breaks short.
        role = server.guild.create_role("Events", permissions=Permissions(manage_events=True))
        for person in server.people[:2]:
            server.env.backend.add_member_role(server.guild.id, person.id, role.id)
        if not (saved := _under_way(server)):
            await server.people[0].slash(server.channel, "tournament")
        elif saved.phase != "sign_up":
            self.instructions = f"You are {MANAGER}, and your tournament goes on where it stopped."

    async def tick(self, server: Server) -> simcord.ChannelHandle:
        services, tournament = services_of(server.env.bot), _under_way(server)
        now = server.env.now().timestamp()
        tables = [table for table in services.games.tables() if services.tournaments.of(table)]
        self._follow_visitor(server, tables, now)
        if tournament and tournament.phase == "sign_up":
            await self._sign_up(server, tournament)
        elif tournament and tournament.phase == "break":
            if now > tournament.deadline - steps.BREAK_TIME + _BREAK * self._pace:
                await server.people[1].slash(server.channel, "start")
        elif due := [table for table in tables if self._is_due(server, table, now)]:
            # Each tick makes one move, so that the visitor's own taps never wait long.
            table = min(due, key=lambda table: self._next_move.get(table.id, 0))
            watched = any(player.user_id == server.people[0].id for player in table.playing)
            self._next_move[table.id] = now + (_MOVE_GAP if watched else _QUICK_GAP) * self._pace
            await self._play(server, services.games, table)
        return self._thread or server.channel

    def _is_due(self, server: Server, table: Table, now: float) -> bool:
        simulated = set(table.awaited) - {server.people[0].id}
        return bool(simulated) and self._next_move.get(table.id, 0) <= now

    def _follow_visitor(self, server: Server, tables: list[Table], now: float) -> None:
        """Move between the board and the visitor's thread, after time for a look."""
        visitor = server.people[0].id
        seated = (t for t in tables for p in t.players if p.user_id == visitor and not p.has_left)
        table = next(seated, None)
        thread = _thread_of(server, table) if table else None
        if (thread and thread.id) == (self._thread and self._thread.id):
            self._leave_at = None
        elif self._leave_at is None:
            self._leave_at = now + _LOOK * self._pace
        elif now >= self._leave_at:
            self._thread = thread

    async def _sign_up(self, server: Server, tournament: Tournament) -> None:
        current = await services_of(server.env.bot).store.read(overview, tournament)
        waiting = (p for p in server.people[1:] if not tournament.entrant(current.person_of(p.id)))
        if person := next(waiting, None):
            await person.slash(server.channel, "join")

    async def _play(self, server: Server, games: Games, table: Table) -> None:
        thread = _thread_of(server, table)
        person = next((each for each in server.people[1:] if each.id in table.awaited), None)
        if thread is None or person is None:
            return
        if table.phase == "swap":
            hand: Any = (await person.slash(thread, "hand")).response
            await person.click(hand, custom_id=f"ready:{table.id}")
        else:
            move = baseline.choose(games.view(table.id, person.id), self._rng)
            await person.slash(thread, "play", move=spell(move))


def _under_way(server: Server) -> Tournament | None:
    return services_of(server.env.bot).tournaments.at(server.channel.id)


def _thread_of(server: Server, table: Table) -> simcord.ChannelHandle | None:
    return next((each for each in server.channel.threads if Channel(each.id) == table.place), None)
