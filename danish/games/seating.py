"""Joining, leaving and stopping in any phase. Each function gives the next table, or refuses."""

from dataclasses import replace

from danish.engine import MAX_SEATS

from . import lobby
from .refusal import Refused
from .table import Actor, Player, Table


def join(table: Table, person: Player) -> Table:
    """Take a seat, return to one, or wait for the next game."""
    assert person.user_id is not None
    if table.phase == "lobby":
        return lobby.sit(table, person)
    seat = table.seat_of(person.user_id)
    if seat is not None and not table.players[seat].has_left:
        return come_back(table, seat)
    if table.queued(person.user_id):
        return table
    if len(table.queue) >= MAX_SEATS:
        raise Refused("queue_full")
    return replace(table, queue=(*table.queue, person))


def come_back(table: Table, seat: int) -> Table:
    player = table.players[seat]
    if player.presence == "here" and not player.timeouts:
        return table
    return table.with_player(seat, presence="here", timeouts=0)


def withdraw_vote(table: Table, seat: int) -> Table:
    if seat not in table.stop_votes:
        return table
    return replace(table, stop_votes=tuple(vote for vote in table.stop_votes if vote != seat))


def leave(table: Table, user_id: int) -> Table:
    """In a game the stand-in takes the seat for good, and a place already won stands."""
    if table.queued(user_id):
        return replace(table, queue=tuple(p for p in table.queue if p.user_id != user_id))
    seat = table.seat_in_play(user_id)
    if table.phase == "lobby":
        return lobby.remove_seat(table, seat)
    table = withdraw_vote(table, seat)
    if table.players[seat].present and seat in table.public.places:
        return table.with_player(seat, presence="done")
    return replace(table.with_player(seat, presence="left"), leavers=(*table.leavers, seat))


def give_way(table: Table, seat: int) -> Table:
    """A lone player gives up their game for a new one with those who wait."""
    if not table.must_give_way:
        raise Refused("stale")
    old = table.players[seat]
    queue = (Player(old.user_id, old.name, old.username), *table.queue)
    return replace(table, queue=queue[:MAX_SEATS], ending="gave_way")


def stop(table: Table, by: Actor) -> Table:
    """Stopping voids the game, so it takes a moderator or everyone who is present."""
    if by.moderator:
        return table.ended("stopped")
    if table.seat_of(by.user_id) is None:
        raise Refused("cannot_stop")
    if table.phase == "lobby":
        lobby.check_in_charge(table, by)
        return table.ended("stopped")
    seat = table.seat_in_play(by.user_id)
    if any(player.presence == "done" for player in table.players):
        raise Refused("place_stands")
    if seat not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, seat))
    return table if table.still_to_agree else table.ended("stopped")


def erase(table: Table, user_id: int) -> Table:
    """Leave, and take the id and the name away too."""
    if table.queued(user_id):
        table = leave(table, user_id)
    seat = table.seat_of(user_id)
    if seat is not None and not table.players[seat].has_left:
        table = leave(table, user_id)
    seat = table.seat_of(user_id)
    return table if seat is None else table.with_player(seat, user_id=None, name="", username="")
