"""Lists of past games, without their moves."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from danish.names import name_key

from .finished import Ending, Status

PAGE = 6

_SERVER = "(SELECT id FROM servers WHERE guild_id = :guild_id)"
_GAMES_OF = "(SELECT game FROM seats WHERE person IN (SELECT id FROM people WHERE user_id = {}))"


class Placing(NamedTuple):
    user_id: int | None
    name: str  # empty for someone erased, and for a computer that has only a level
    level: str | None
    place: int
    status: Status
    shithead: bool
    no_show: bool = False


@dataclass(frozen=True)
class Summary:
    id: int
    guild_id: int | None
    ended_at: float
    ending: Ending
    voided: bool
    private: bool
    seats: tuple[Placing, ...]  # in seat order
    finished_by_stand_ins: bool = False


@dataclass(frozen=True)
class History:
    games: tuple[Summary, ...] = ()  # latest first
    page: int = 0
    pages: int = 1


class Viewer(NamedTuple):
    """Who is asking and where, which decides the games that are listed."""

    user_id: int
    guild_id: int | None  # Outside a server, only their own games are listed.
    hidden_channels: Sequence[int] = ()  # In these they see only the games that they played.


def history(
    db: sqlite3.Connection, viewer: Viewer, player: int | None, page: int = 0, size: int = PAGE
) -> History:
    """A page of one player's games, or with None of the whole server's."""
    games, values = f"FROM games WHERE {_listed(viewer, player)}", _values(viewer, player)
    (total,) = db.execute(f"SELECT count(*) {games}", values).fetchone()
    pages = max(1, -(-total // size))
    page = min(page, pages - 1)
    shown = db.execute(
        f"SELECT seq {games} ORDER BY seq DESC LIMIT :size OFFSET :page * :size",
        values | {"size": size, "page": page},
    )
    return History(tuple(summary(db, game) for (game,) in shown), page, pages)


def search(
    db: sqlite3.Connection, viewer: Viewer, text: str, levels: Sequence[str], most: int
) -> list[Summary]:
    """The latest games whose number starts with the text, or with a player whose name has it.

    A computer of one of `levels` matches too. The game with that very number comes first.
    """
    matches = """instr(id, :number) = 1 OR EXISTS (
        SELECT 1 FROM seats LEFT JOIN people ON people.id = person WHERE game = seq AND (
            instr(name_key, :key) OR instr(lower(computer_name), :key)
            OR level IN (SELECT value FROM json_each(:levels))))"""
    key = name_key(text)
    values = _values(viewer, viewer.user_id) | {
        "number": key.removeprefix("#").strip(),
        "key": key,
        "levels": json.dumps(levels),
        "most": most,
    }

    def latest(condition: str) -> list[int]:
        # One query for each list, so that each is read in the order of an index.
        lists = (_listed(viewer, whose) for whose in (None, viewer.user_id))
        query = "SELECT seq FROM games WHERE {} AND ({}) ORDER BY seq DESC LIMIT :most"
        rows = {row for each in lists for row in db.execute(query.format(each, condition), values)}
        return sorted((game for (game,) in rows), reverse=True)

    games = dict.fromkeys(latest("id = :number") + latest(matches))
    return [summary(db, game) for game in list(games)[:most]]


def channels(db: sqlite3.Connection, guild_id: int) -> dict[int, int | None]:
    """Each channel with games on the server's list, newest first, and its `parent_id`."""
    rows = db.execute(
        f"SELECT channel_id, max(parent_id) FROM games WHERE server = {_SERVER} AND private = 0"
        " GROUP BY channel_id ORDER BY channel_id DESC",
        {"guild_id": guild_id},
    )
    return dict(rows)


def parent_of(db: sqlite3.Connection, game_id: int) -> int | None:
    row = db.execute("SELECT parent_id FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def set_parents(db: sqlite3.Connection, guild_id: int, parents: dict[int, int]) -> None:
    db.executemany(
        "UPDATE games SET parent_id = :parent"
        f" WHERE server = {_SERVER} AND private = 0 AND channel_id = :channel",
        [{"guild_id": guild_id, "channel": c, "parent": parent} for c, parent in parents.items()],
    )


def uncounted(db: sqlite3.Connection, guild_id: int, user_id: int) -> int:
    """How many of a player's games on the server's list are left out of their statistics."""
    row = db.execute(
        f"SELECT count(*) FROM games WHERE seq IN {_GAMES_OF.format(':user_id')}"
        f" AND +server = {_SERVER} AND NOT private AND (voided OR NOT counts)",
        {"guild_id": guild_id, "user_id": user_id},
    ).fetchone()
    return int(row[0])


def _listed(viewer: Viewer, player: int | None) -> str:
    """SQL for whether a game is on this list. A + keeps SQLite from searching by that column."""
    own = f"seq IN {_GAMES_OF.format(':viewer')}"
    if viewer.guild_id is None:
        return own
    if player == viewer.user_id:
        return f"{own} AND (+server = {_SERVER} OR NOT counts)"
    listed = f"server = {_SERVER} AND private = 0"
    if player is not None:
        listed = f"seq IN {_GAMES_OF.format(':player')} AND +{listed}"
    if viewer.hidden_channels:
        listed += f" AND (channel_id NOT IN (SELECT value FROM json_each(:hidden)) OR {own})"
    return listed


def _values(viewer: Viewer, player: int | None) -> dict[str, object]:
    return {
        "viewer": viewer.user_id,
        "guild_id": viewer.guild_id,
        "hidden": json.dumps(viewer.hidden_channels),
        "player": player,
    }


def summary(db: sqlite3.Connection, game: int) -> Summary:
    game_id, guild_id, ended_at, ending, *flags = db.execute(
        "SELECT games.id, nullif(guild_id, 0), ended_at, ending, voided, private,"
        " finished_by_stand_ins FROM games JOIN servers ON servers.id = server WHERE seq = ?",
        (game,),
    ).fetchone()
    voided, private, by_stand_ins = map(bool, flags)
    seats = placings(db, game)
    return Summary(game_id, guild_id, ended_at, ending, voided, private, seats, by_stand_ins)


def placings(db: sqlite3.Connection, game: int) -> tuple[Placing, ...]:
    rows = db.execute(
        "SELECT user_id, ifnull(name, computer_name), level, place, status, shithead, no_show"
        " FROM seats LEFT JOIN people ON id = person WHERE game = ? ORDER BY seat",
        (game,),
    )
    return tuple(Placing._make((*row, bool(lost), bool(no_show))) for *row, lost, no_show in rows)
