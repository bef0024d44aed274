"""What a table will do by itself, and when. Every live table has a duty, so none can stick."""

from typing import Literal, NamedTuple

from .game import must_give_way
from .setup import DAY
from .table import Table

COMPUTER_PAUSE = 1.5
SWAP_TIME = 120
LOBBY_LAPSE = 900
PAUSE_LAPSE = 600
GIVE_WAY = 120

Kind = Literal["lapse", "end_swap", "time_out", "computers_swap", "computer_moves", "give_way"]
#: The duties whose time is the deadline that players are shown.
CLOCKS = ("lapse", "end_swap", "time_out")


class Duty(NamedTuple):
    """A duty's timer runs for as long as the table keeps asking for an equal one."""

    kind: Kind
    game_id: int
    moment: object = None


def duties(table: Table, pace: float) -> dict[Duty, float]:
    """Each duty, with its delay in seconds."""
    found: dict[Duty, float] = {}
    slow = table.setup.clock == DAY
    if table.phase == "lobby":
        moment = (len(table.players), table.amended_at)
        found[Duty("lapse", table.id, moment)] = DAY if slow else LOBBY_LAPSE
    elif table.phase == "swap":
        found[Duty("end_swap", table.id)] = DAY if slow else SWAP_TIME
        if any(player.level and not player.ready for player in table.players):
            found[Duty("computers_swap", table.id)] = 0
    elif table.paused:
        found[Duty("lapse", table.id, table.turn)] = DAY if slow else PAUSE_LAPSE
    elif table.mover is not None and table.players[table.mover].present:
        found[Duty("time_out", table.id, table.turn)] = table.setup.clock
    elif table.mover is not None:
        found[Duty("computer_moves", table.id, table.turn)] = COMPUTER_PAUSE * pace
    if must_give_way(table):
        found[Duty("give_way", table.id)] = GIVE_WAY
    return found
