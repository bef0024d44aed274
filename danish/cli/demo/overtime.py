"""`danish demo --overtime`: a game that has just gone into overtime."""

from random import Random
from typing import Any

import simcord

from danish.engine import Move, Play, SeatView, Take, foresee, legal_moves
from danish.games import Channel, Table
from danish.players import baseline
from danish.text.choices import spell
from danish.ui.routing.context import services_of

from .scene import MANAGER, Lobby, Server

_MOVE_GAP = 3  # This is in seconds, at the usual pace.
_FAST_GAP = 0.1  # Any quicker, and the bot would refuse the commands as too many.


class Overtime:
    """Three people pass cards round until overtime begins. Then the visitor plays one of them."""

    people = 3
    channel = Lobby.channel
    instructions = (
        f"You are {MANAGER}, in a game that went round in circles until overtime began.\n"
        "Play on, and watch what a pick-up does to the pile. Log tells how it came to this."
    )

    def __init__(self, pace: float) -> None:
        self._pace, self._rng = pace, Random()
        self._next_move = 0.0

    async def open(self, server: Server) -> None:
        if _table(server):  # A saved game goes on where it stopped.
            return
        for person in server.people:
            await person.slash(server.channel, "join")
        # These rules let anyone take the pile, so any deal can be led in a circle.
        await server.people[0].slash(server.channel, "start", rules="classic")
        while (table := _table(server)) and not table.public.overtime:
            person = next(each for each in server.people if each.id in table.awaited)
            await self._act(server, table, person, idle=True)
            await server.env.advance_time(_FAST_GAP)
        await server.people[0].slash(server.channel, "table")
        await server.people[0].slash(server.channel, "hand")

    async def tick(self, server: Server) -> None:
        table, now = _table(server), server.env.now().timestamp()
        if not (table and table.dealt):
            return
        person = next((each for each in server.people[1:] if each.id in table.awaited), None)
        if person and now < self._next_move:
            return
        self._next_move = now + _MOVE_GAP * self._pace
        if person:
            await self._act(server, table, person, idle=False)

    async def _act(
        self, server: Server, table: Table, person: simcord.MemberActor, *, idle: bool
    ) -> None:
        if table.phase == "swap":
            hand: Any = (await person.slash(server.channel, "hand")).response
            await person.click(hand, custom_id=f"ready:{table.id}")
            return
        view = services_of(server.env.bot).games.view(table.id, person.id)
        move = _idle_move(view) if idle else baseline.choose(view, self._rng)
        await person.slash(server.channel, "play", move=spell(move))


def _idle_move(view: SeatView) -> Move:
    """Take any pile, or else lead what makes the least progress."""
    moves = legal_moves(view)
    if Take() in moves:
        return Take()
    plays = [move for move in moves if isinstance(move, Play)]
    return min(plays, key=lambda play: (-foresee(view.public, play).idle, len(play.cards)))


def _table(server: Server) -> Table | None:
    return services_of(server.env.bot).games.at(Channel(server.channel.id))
