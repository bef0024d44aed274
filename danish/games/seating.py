"""Joining, leaving and stopping in any phase. Each function gives the next table, or refuses."""

from dataclasses import replace
from typing import Any

from danish.engine import MAX_SEATS
from danish.refusal import Refused

from . import lobby
from .table import Actor, Invitation, Player, Table


def join(table: Table, person: Player) -> Table:
    """Take a seat, return to one, or wait for the next game."""
    assert person.user_id is not None
    if table.bars(person.user_id):
        raise Refused("removed")
    if table.phase == "lobby":
        return lobby.sit(table, person)
    seat = table.seat_of(person.user_id)
    if seat is not None and not table.players[seat].has_left:
        return come_back(table, seat)
    if table.queued(person.user_id):
        return table
    if not table.origin.is_casual:
        raise Refused("no_queue")
    if len(table.queue) >= MAX_SEATS:
        raise Refused("queue_full")
    return lobby.stop_calling(replace(table, queue=(*table.queue, person)), person.user_id)


def invite(table: Table, invitation: Invitation, *, to_lobby: bool) -> Table:
    """Refuses an invitation that has done its job already."""
    guest = invitation.user_id
    answered = guest is not None and (table.holds(guest) or table.bars(guest))
    if answered or (to_lobby and table.phase != "lobby"):
        raise Refused("stale")
    return replace(table, invitations=(*table.invitations, invitation))


def come_back(table: Table, seat: int) -> Table:
    player = table.players[seat]
    if player.presence == "here" and not player.timeouts:
        return table
    return table.with_player(seat, presence="here", timeouts=0)


def go_away(table: Table, seat: int) -> Table:
    return withdraw_vote(table, seat).with_player(seat, presence="away")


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
        # Their place stands, so the others can no longer vote the game void.
        return replace(table.with_player(seat, presence="done"), stop_votes=())
    return replace(table.with_player(seat, presence="left"), leavers=(*table.leavers, seat))


def remove(table: Table, user_id: int) -> Table:
    """Have a person leave, and keep them from coming back."""
    if table.bars(user_id) or not (table.holds(user_id) or table.seat_of(user_id) is not None):
        raise Refused("not_at_table", user=user_id)
    return lobby.bar(_leave_everything(table, user_id), user_id)


def ask_queue_over(table: Table, game_id: int) -> Table:
    """Mark those in the queue who are to hear of another table. Nobody is asked twice."""
    queue = (replace(person, asked_to=person.asked_to or game_id) for person in table.queue)
    return replace(table, queue=tuple(queue))


def queue_first(table: Table, seat: int) -> Table:
    """Put a lone player at the head of the queue, for a new game with those who wait."""
    if not table.must_give_way:
        raise Refused("stale")
    old = table.players[seat]
    person = Player(old.user_id, old.name, old.username, auto_play=old.auto_play)
    return replace(table, queue=(person, *table.queue)[:MAX_SEATS])


def with_person(table: Table, user_id: int, **changes: Any) -> Table:
    """Change fields of a person's Player, in a seat or in the queue."""

    def changed(players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(replace(p, **changes) if p.user_id == user_id else p for p in players)

    return replace(table, players=changed(table.players), queue=changed(table.queue))


def react(table: Table, user_id: int, emoji: str) -> Table:
    if table.queued(user_id):
        queue = (replace(p, reaction=emoji) if p.user_id == user_id else p for p in table.queue)
        return replace(table, queue=tuple(queue))
    seat = table.seat_in_play(user_id)
    others = (reaction for reaction in table.reactions if reaction[0] != seat)
    return replace(table, reactions=(*others, (seat, emoji)))


def stop(table: Table, by: Actor) -> Table:
    """Stopping voids the game, so it takes a moderator or everyone who is present."""
    if by.moderator:
        return replace(table, ending="stopped", stopped_by=by.user_id or None)
    if table.seat_of(by.user_id) is None:
        raise Refused("cannot_stop")
    if table.phase == "lobby":
        lobby.check_in_charge(table, by)
        return table.ended("stopped")
    seat = table.seat_in_play(by.user_id)
    if any(player.presence == "done" for player in table.players):
        raise Refused("place_stands")
    if seat in table.stop_votes:
        return table
    return replace(table, stop_votes=(*table.stop_votes, seat))


def erase(table: Table, user_id: int) -> Table:
    """Leave, and take the id and the name away too. Unchanged if the table has neither."""
    new = _leave_everything(table, user_id)
    if (seat := new.seat_of(user_id)) is not None:
        new = new.with_player(seat, user_id=None, name="", username="")
    new = replace(
        lobby.stop_calling(new, user_id),
        queue=tuple(person for person in new.queue if person.user_id != user_id),
        removed=tuple(person for person in new.removed if person.user_id != user_id),
        last_loser="" if new.last_loser == str(user_id) else new.last_loser,
        stopped_by=None if new.stopped_by == user_id else new.stopped_by,
    )
    return table if new == table else new


def _leave_everything(table: Table, user_id: int) -> Table:
    while table.holds(user_id) and not table.ending:
        table = leave(table, user_id)
    return table
