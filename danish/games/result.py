"""The finishing order. Nobody escapes a loss by leaving or by staying away."""

from typing import Literal, TypeGuard, get_args

from danish.engine.record import Record
from danish.storage import FinishedGame, Finisher
from danish.storage.finished import Ending

from .place import Channel
from .table import Presence, Table

_STATUS: dict[Presence, Literal["played", "away", "left"]] = {
    "here": "played",
    "done": "played",
    "away": "away",
    "left": "left",
}


def has_result(table: Table) -> bool:
    """Stopped games are void, and so are those that lapsed with nobody out."""
    if table.ending == "lapsed":
        return bool(table.dealt and table.dealt.places)
    return _is_result(table.ending)


def finishers(table: Table) -> tuple[Finisher, ...]:
    """By seat. Those who played on come first, then the absent, then leavers, the earliest last."""
    public = table.public
    went_out = [seat for seat in public.places if not public.seats[seat].cards]

    def standing(seat: int) -> tuple[int, int]:
        if seat in table.leavers:
            return 2, -table.leavers.index(seat)
        away = table.players[seat].presence == "away"
        return int(away), went_out.index(seat) if seat in went_out else len(went_out)

    standings = [standing(seat) for seat in range(len(table.players))]
    return tuple(
        Finisher(
            user_id=player.user_id,
            level=player.level,
            place=1 + sum(other < mine for other in standings),
            status=_STATUS[player.presence],
            shithead=sum(other >= mine for other in standings) == 1,
            dealt_up=player.dealt_up,
        )
        for player, mine in zip(table.players, standings, strict=True)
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
        tags=table.tags,
    )


def _is_result(ending: str | None) -> TypeGuard[Ending]:
    return ending in get_args(Ending)
