"""Before the deal: who sits, and who decides. Each function gives the next table, or refuses."""

from dataclasses import replace
from random import Random

from danish.engine import MAX_SEATS, MIN_SEATS
from danish.players import LEVELS
from danish.refusal import Refused
from danish.settings.setup import Setup
from danish.storage import FinishedGame

from .computer_names import FACES, free_name
from .place import Channel
from .table import Actor, Player, Table

DEFAULT_LEVEL = "normal"
ANYONE_MAY_START = 120


def sit(table: Table, player: Player) -> Table:
    """At a full table, a person takes the last computer's seat."""
    if table.bars(player.user_id):
        raise Refused("removed")
    if player.user_id is not None and table.seat_of(player.user_id) is not None:
        return table
    players = list(table.players)
    if len(players) >= MAX_SEATS:
        computers = [seat for seat, other in enumerate(players) if other.level]
        if player.level or not computers:
            raise Refused("table_full", n=MAX_SEATS)
        del players[computers[-1]]
    lost_last = player.key == table.last_loser
    players.append(replace(player, lost_last=lost_last, reaction="", asked_to=None))
    table = replace(table, players=tuple(players))
    if len(table.people) >= MAX_SEATS:  # There is no seat left to keep for anyone.
        table = replace(table, missing=())
    return stop_calling(table, player.user_id) if player.user_id else table


def stop_calling(table: Table, user_id: int) -> Table:
    """Neither wait for this person nor invite them any longer."""
    return replace(
        table,
        missing=tuple(person for person in table.missing if person.user_id != user_id),
        invitations=tuple(each for each in table.invitations if each.user_id != user_id),
    )


def as_rematch(table: Table, last: FinishedGame) -> Table:
    """Bring the last game's computers, and wait for its people, other than those who left."""
    seats = list(zip(last.record.names, last.seats, strict=True))
    missing = tuple(
        Player(seat.user_id, name)
        for name, seat in seats
        if seat.user_id and seat.status != "left" and table.seat_of(seat.user_id) is None
        if not table.bars(seat.user_id)
    )
    if len(table.people) == len(table.players):
        for name, seat in seats:
            if seat.level and len(table.players) < MAX_SEATS:
                table = add_computer(table, seat.level, name if name in FACES else "")
    if table.for_queue:
        # That lobby may have taken new server defaults, which a rematch does not.
        own = {key: getattr(table.setup, key) for key in ("loser", *table.chosen_at)}
        table = replace(table, setup=replace(Setup.from_json(last.setup), **own))
    return replace(table, rematch_of=last.id, missing=missing * (len(table.people) < MAX_SEATS))


def hand_over(table: Table, user_id: int) -> Table:
    """Make a seated person the opener of the queue's lobby."""
    players = sorted(table.players, key=lambda player: player.user_id != user_id)
    return replace(table, players=tuple(players), for_queue=False)


def remove_seat(table: Table, seat: int) -> Table:
    """The lobby closes with its last person."""
    table = replace(table, players=table.players[:seat] + table.players[seat + 1 :])
    return table if table.people else table.ended("emptied")


def bar(table: Table, user_id: int) -> Table:
    """Keep a person away from this table, in its lobby and in its game."""
    return replace(stop_calling(table, user_id), removed=(*table.removed, Player(user_id)))


def seat_key(table: Table, seat: int) -> str:
    """Names a seat in a button, so that a late tap cannot fall on whoever has moved into it."""
    return f"{seat}.{len(table.players)}.{table.players[seat].user_id or 0}"


def seat_with_key(table: Table, key: str) -> int:
    for seat in range(len(table.players)):
        if seat_key(table, seat) == key:
            return seat
    raise Refused("seats_changed")


def check_in_charge(table: Table, by: Actor) -> None:
    """Only the opener and moderators may change a lobby."""
    _check_lobby(table)
    if not by.moderator and table.opener.user_id != by.user_id:
        raise Refused("not_in_charge", opener=table.opener.user_id)


def check_may_start(table: Table, by: Actor, now: float) -> None:
    _check_lobby(table)
    if by.moderator or table.opener.user_id == by.user_id:
        return
    if table.seat_of(by.user_id) is None:
        raise Refused("join_first")
    free_at = table.opened_at + ANYONE_MAY_START
    if now < free_at:
        raise Refused("opener_starts", opener=table.opener.user_id, time=int(free_at))


def amend(table: Table, setup: Setup, now: float) -> Table:
    assert isinstance(table.place, Channel)
    if setup.checked().slow and not table.place.suits_slow_games:
        raise ValueError("a lobby must move to a thread before it takes a slow clock")
    changed = [key for key in Setup.__slots__ if getattr(setup, key) != getattr(table.setup, key)]
    chosen_at = table.chosen_at | dict.fromkeys(changed, now)
    return replace(table, setup=setup, amended_at=now, chosen_at=chosen_at) if changed else table


def with_clock(setup: Setup, clock: int) -> Setup:
    """A game that becomes slow becomes quick too, which spares most of its visits."""
    new = replace(setup, clock=clock)
    return replace(new, rules=new.rules.with_quick(True)) if new.slow and not setup.slow else new


def add_computer(table: Table, level: str = DEFAULT_LEVEL, name: str = "") -> Table:
    name = name or free_name([player.name for player in table.players])
    return sit(table, Player(name=name, level=_checked(level)))


def set_level(table: Table, seat: int, level: str) -> Table:
    if not table.players[seat].level:
        raise Refused("seats_changed")
    return table.with_player(seat, level=_checked(level))


def with_computers_at(table: Table, level: str) -> Table:
    """Set every computer's level, seating one if there is none."""
    seats = [seat for seat, player in enumerate(table.players) if player.level]
    for seat in seats:
        table = set_level(table, seat, level)
    return table if seats else add_computer(table, level)


def draw_seats(table: Table, previous: FinishedGame | None, rng: Random, now: float) -> Table:
    """Shuffle the seats and choose the dealer. Someone alone gets a computer to play."""
    if len(table.players) < MIN_SEATS:
        table = add_computer(table)
    players = rng.sample(table.players, len(table.players))
    inherited = _next_dealer(players, table.setup, previous) if previous else None
    return replace(
        table,
        players=tuple(players),
        dealer=rng.randrange(len(players)) if inherited is None else inherited,
        dealer_inherited=inherited is not None,
        started_at=now,
        missing=(),
        reminder_id=None,
        invitations=(),
        last_loser="",
    )


def _next_dealer(players: list[Player], setup: Setup, previous: FinishedGame) -> int | None:
    """The seat of the last game's loser, or of its winner where the winner shuffles."""
    chosen = [
        Player(old.user_id, name, level=old.level).key
        for name, old in zip(previous.record.names, previous.seats, strict=True)
        if (old.place == 1 if setup.winner_shuffles else old.shithead)
    ]
    seated = [player.key for player in players]
    return seated.index(chosen[0]) if len(chosen) == 1 and chosen[0] in seated else None


def _checked(level: str) -> str:
    if level not in LEVELS:
        raise Refused("stale")
    return level


def _check_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise Refused("already_started")
