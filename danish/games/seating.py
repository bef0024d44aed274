"""Joining, leaving and stopping, whatever the phase."""

from dataclasses import replace

from . import game, lobby
from .refusal import Refused
from .table import Player, Table


def join(table: Table, person: Player) -> Table:
    """Take a seat, return to one, or wait for the next game."""
    if table.phase == "lobby":
        return lobby.sit(table, person)
    seat = None if person.user_id is None else table.seat_of(person.user_id)
    if seat is not None and not table.players[seat].has_left:
        return game.come_back(table, seat)
    return game.enqueue(table, person)


def leave(table: Table, user_id: int) -> Table:
    if table.queued(user_id):
        return game.dequeue(table, user_id)
    seat = game.seat_in_play(table, user_id)
    return lobby.stand(table, seat) if table.phase == "lobby" else game.leave(table, seat)


def stop(table: Table, user_id: int, moderator: bool) -> Table:
    if moderator:
        return replace(table, ending="stopped")
    if table.seat_of(user_id) is None:
        raise Refused("cannot_stop")
    if table.phase == "lobby":
        lobby.check_in_charge(table, user_id, moderator)
        return replace(table, ending="stopped")
    return game.vote_to_stop(table, game.seat_in_play(table, user_id))


def erase(table: Table, user_id: int) -> Table:
    """Leave, and take the id and the name away too."""
    if table.queued(user_id):
        table = game.dequeue(table, user_id)
    seat = table.seat_of(user_id)
    if seat is not None and not table.players[seat].has_left:
        table = leave(table, user_id)
    seat = table.seat_of(user_id)
    return table if seat is None else table.with_player(seat, user_id=None, name="", username="")
