"""The finishing order. Nobody escapes a loss by leaving, and stand-ins earn nothing."""

from typing import Literal, TypeGuard, get_args

from danish.engine.record import Record
from danish.storage import FinishedGame, Finisher
from danish.storage.finished import Ending, Status

from .place import Channel
from .table import Presence, Table

_STATUS: dict[Presence, Status] = {
    "here": "played",
    "done": "played",
    "away": "away",
    "left": "left",
}


def has_result(table: Table) -> bool:
    return _ran_its_course(table) and not why_unearned(table)


def why_unearned(table: Table) -> Literal["nobody_moved", "nobody_stayed"] | None:
    """Why a game that was not called off has no result. Giving up a private game always has one."""
    if table.private or not _ran_its_course(table):
        return None
    if all(person.yet_to_move for person in table.people):
        return "nobody_moved"
    if len({*table.leavers, *no_shows(table)}) == len(table.players):
        return "nobody_stayed"
    return None


def no_shows(table: Table) -> set[int]:
    """The seats of those who never moved, unless the game ended before they missed a turn."""
    if table.private or not any(player.yet_to_move for player in table.players):
        return set()
    stood_in = {table.public.history[move].seat for move in table.stand_in}
    return {seat for seat in {*stood_in, *table.leavers} if table.players[seat].yet_to_move}


def finishers(table: Table) -> tuple[Finisher, ...]:
    """By seat. Those who played on come first, then the absent, then leavers, the earliest last.

    No-shows come after all of these, however well their stand-ins did.
    """
    public, never_moved = table.public, no_shows(table)
    # A game that ends with the first one out places the rest too. A stalemate leaves them tied.
    placed = [seat for seat in public.places if not (public.stalled and public.seats[seat].cards)]

    def status(seat: int) -> Status:
        stated = _STATUS[table.players[seat].presence]
        return "away" if stated == "played" and seat in never_moved else stated

    def standing(seat: int) -> tuple[bool, int, int]:
        if seat in table.leavers:
            return seat in never_moved, 2, -table.leavers.index(seat)
        if seat in never_moved:
            return True, 1, 0
        out = placed.index(seat) if seat in placed else len(placed)
        return False, int(status(seat) == "away"), out

    standings = [standing(seat) for seat in range(len(table.players))]
    return tuple(
        Finisher(
            user_id=player.user_id,
            level=player.level,
            place=1 + sum(other < mine for other in standings),
            status=status(seat),
            shithead=sum(other >= mine for other in standings) == 1,
            dealt_up=player.dealt_up,
            no_show=seat in never_moved,
        )
        for seat, (player, mine) in enumerate(zip(table.players, standings, strict=True))
    )


def finished_game(table: Table, record: Record, now: float) -> FinishedGame:
    assert _is_result(table.ending)
    return FinishedGame(
        id=table.id,
        guild_id=table.place.server_id,
        channel_id=table.place.id if isinstance(table.place, Channel) else None,
        record=record,
        seats=finishers(table),
        ending=table.ending,
        dealer=table.dealer,
        stand_in=table.stand_in,
        started_at=table.started_at,
        ended_at=now,
        setup=table.setup.to_json(),
        private=table.private,
        tags=table.origin.tags,
        finished_by_stand_ins=table.finished_by_stand_ins,
    )


def _ran_its_course(table: Table) -> bool:
    """Stopped games are void, and so are those that lapsed with nobody out."""
    if table.ending == "lapsed":
        return bool(table.dealt and table.dealt.places)
    return _is_result(table.ending)


def _is_result(ending: str | None) -> TypeGuard[Ending]:
    return ending in get_args(Ending)
