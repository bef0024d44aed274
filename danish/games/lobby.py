"""Before the deal: who sits, and who decides. Each function gives the next table, or refuses."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from danish import engine
from danish.engine import MAX_SEATS, MIN_SEATS
from danish.players import LEVELS, baseline
from danish.storage import FinishedGame

from .refusal import Refused
from .setup import DAY, Setup
from .table import Player, Table

DEFAULT_LEVEL = "normal"
ANYONE_MAY_START = 120


def sit(table: Table, player: Player) -> Table:
    _in_lobby(table)
    if player.user_id is not None and table.seat_of(player.user_id) is not None:
        return table
    if len(table.players) >= MAX_SEATS:
        raise Refused("table_full", n=MAX_SEATS)
    return replace(table, players=(*table.players, player))


def stand(table: Table, seat: int) -> Table:
    """Take a seat away. The lobby closes with its last person."""
    _in_lobby(table)
    table = replace(table, players=table.players[:seat] + table.players[seat + 1 :])
    return table if table.people else replace(table, ending="emptied")


def check_in_charge(table: Table, user_id: int, moderator: bool) -> None:
    _in_lobby(table)
    if not moderator and table.opener.user_id != user_id:
        raise Refused("not_in_charge", opener=table.opener.user_id)


def check_may_start(table: Table, user_id: int, moderator: bool, now: float) -> None:
    _in_lobby(table)
    if moderator or table.opener.user_id == user_id:
        return
    if table.seat_of(user_id) is None:
        raise Refused("join_first")
    free_at = table.opened_at + ANYONE_MAY_START
    if now < free_at:
        raise Refused("opener_starts", opener=table.opener.user_id, time=int(free_at))


def amend(table: Table, change: Callable[[Setup], Setup], now: float) -> Table:
    _in_lobby(table)
    setup = change(table.setup).checked()
    if setup.clock == DAY and not table.in_thread:
        raise Refused("day_needs_thread")
    return table if setup == table.setup else replace(table, setup=setup, amended_at=now)


def computer(level: str = DEFAULT_LEVEL) -> Player:
    if level not in LEVELS:
        raise Refused("stale")
    return Player(name=level, level=level)


def set_level(table: Table, seat: int, level: str) -> Table:
    if not table.players[seat].level:
        raise Refused("seats_changed")
    return table.with_player(seat, name=level, level=computer(level).level)


def with_computers_at(table: Table, level: str) -> Table:
    """Set every computer's level, seating one if there is none."""
    if len(table.people) == len(table.players):
        return sit(table, computer(level))
    return replace(table, players=tuple(computer(level) if p.level else p for p in table.players))


def deal(table: Table, previous: FinishedGame | None, rng: Random, now: float) -> Table:
    """Draw the seats and deal, with each seat's best three cards already face up."""
    _in_lobby(table)
    if len(table.players) < MIN_SEATS:
        table = sit(table, computer())
    players = rng.sample(table.players, len(table.players))
    rules = table.setup.rules
    state = engine.deal(rules, len(players), rng)
    for seat, player in enumerate(players):
        players[seat] = replace(player, dealt_up=state.public.seats[seat].up)
        state = engine.swap(state, seat, baseline.face_up(rules, engine.swappable(state, seat)))
    heir = _heir(players, table.setup, previous) if previous else None
    dealer = rng.randrange(len(players)) if heir is None else heir
    return replace(
        table,
        players=tuple(players),
        start=state,
        dealer=dealer,
        dealer_inherited=heir is not None,
        started_at=now,
    )


def _heir(players: list[Player], setup: Setup, previous: FinishedGame) -> int | None:
    """The seat of the last game's loser, or its winner where the winner shuffles."""
    heirs = [
        (old.user_id, old.level)
        for old in previous.seats
        if (old.place == 1 if setup.winner_shuffles else old.shithead)
    ]
    seated = [(player.user_id, player.level) for player in players]
    return seated.index(heirs[0]) if len(heirs) == 1 and heirs[0] in seated else None


def _in_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise Refused("already_started")
