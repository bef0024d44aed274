"""From the deal to the end. Each function gives the next table, or refuses."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from danish import engine
from danish.engine import MAX_SEATS, Card, Move, Take
from danish.players import baseline

from .refusal import Refused
from .table import Player, Table

TIMEOUTS_TO_AWAY = 2


def seat_in_play(table: Table, user_id: int) -> int:
    """The seat that this person may act for."""
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused("queued" if table.queued(user_id) else "not_seated")
    if table.players[seat].has_left:
        raise Refused("you_left")
    return seat


def swap(table: Table, seat: int, up: Iterable[Card]) -> Table:
    _in_swap(table)
    if table.players[seat].ready:
        raise Refused("already_ready")
    try:
        return replace(table, start=engine.swap(table.position, seat, up))
    except ValueError:
        raise Refused("stale") from None


def ready(table: Table, seats: Iterable[int]) -> Table:
    """Play begins with the last seat to be ready."""
    _in_swap(table)
    for seat in seats:
        table = table.with_player(seat, ready=True)
    if not all(player.ready for player in table.players):
        return table
    start = engine.begin(table.position, table.dealer)
    return replace(table, start=start, state=start)


def play(table: Table, move: Move, *, stand_in: bool = False) -> Table:
    """Make the mover's move, and the pick-up that it may force. Raises IllegalMove."""
    made_for = (*table.stand_in, table.turn) if stand_in else table.stand_in
    state = engine.apply(table.position, move)
    if state.public.turn is not None and engine.must_take(state.view(state.public.turn)):
        state = engine.apply(state, Take())
    return replace(table, state=state, stand_in=made_for)


def play_baseline(table: Table, rng: Random) -> Table:
    """The stand-in moves for whoever has the turn."""
    assert table.mover is not None
    return play(table, baseline.choose(table.position.view(table.mover), rng), stand_in=True)


def time_out(table: Table, rng: Random) -> Table:
    seat = table.mover
    assert seat is not None
    table, timeouts = play_baseline(table, rng), table.players[seat].timeouts + 1
    away = timeouts >= TIMEOUTS_TO_AWAY and table.position.public.seats[seat].cards > 0
    return table.with_player(seat, timeouts=timeouts, presence="away" if away else "here")


def come_back(table: Table, seat: int) -> Table:
    player = table.players[seat]
    if player.presence == "here" and not player.timeouts:
        return table
    return table.with_player(seat, presence="here", timeouts=0)


def play_on(table: Table, seat: int) -> Table:
    """A move of their own brings a player back, and withdraws their wish to stop."""
    return come_back(_without_vote(table, seat), seat)


def leave(table: Table, seat: int) -> Table:
    """The stand-in takes the seat for good. A place already won stands."""
    table = _without_vote(table, seat)
    if table.players[seat].present and seat in table.position.public.places:
        return table.with_player(seat, presence="done")
    table = replace(table.with_player(seat, presence="left"), leavers=(*table.leavers, seat))
    return ready(table, [seat]) if table.phase == "swap" else table


def enqueue(table: Table, player: Player) -> Table:
    if player.user_id is not None and table.queued(player.user_id):
        return table
    if len(table.queue) >= MAX_SEATS:
        raise Refused("queue_full")
    return replace(table, queue=(*table.queue, player))


def dequeue(table: Table, user_id: int) -> Table:
    return replace(table, queue=tuple(p for p in table.queue if p.user_id != user_id))


def must_give_way(table: Table) -> bool:
    """Whether one person is playing computers while somebody else waits."""
    return table.phase in ("swap", "play") and len(table.people) == 1 and bool(table.queue)


def start_afresh(table: Table, seat: int) -> Table:
    """A lone player gives up their game for a new one with those who wait."""
    if not must_give_way(table):
        raise Refused("stale")
    old = table.players[seat]
    queue = (Player(old.user_id, old.name, old.username), *table.queue)
    return replace(table, queue=queue[:MAX_SEATS], ending="gave_way")


def still_to_agree(table: Table) -> list[int]:
    """The seats whose consent a stop still needs."""
    present = (seat for seat, player in enumerate(table.players) if player.present)
    return [seat for seat in present if seat not in table.stop_votes]


def vote_to_stop(table: Table, seat: int) -> Table:
    """Stopping voids the game, so it takes everyone who is present."""
    if any(player.presence == "done" for player in table.players):
        raise Refused("place_stands")
    if seat not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, seat))
    return table if still_to_agree(table) else replace(table, ending="stopped")


def wind_up(table: Table, rng: Random) -> Table:
    """End the game if it is over, first playing it out if no person has anything to play for."""
    if table.phase not in ("swap", "play"):
        return table
    staying = [player for player in table.playing if player.presence != "left"]
    if len(staying) < 2 or all(player.level for player in staying):
        if table.phase == "swap":
            table = ready(table, range(len(table.players)))
        played = table
        while played.mover is not None:
            played = play_baseline(played, rng)
        # The pick-ups too, so that none of it goes on anybody's record.
        table = replace(played, stand_in=(*table.stand_in, *range(table.turn, played.turn)))
    public = table.position.public
    if public.turn is not None:
        return table
    return replace(table, ending="stalemate" if public.stalled else "played_out")


def _in_swap(table: Table) -> None:
    if table.phase != "swap":
        raise Refused("not_dealt" if table.phase == "lobby" else "swap_over")


def _without_vote(table: Table, seat: int) -> Table:
    if seat not in table.stop_votes:
        return table
    return replace(table, stop_votes=tuple(vote for vote in table.stop_votes if vote != seat))
