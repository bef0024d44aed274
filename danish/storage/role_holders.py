"""Whom the bot has given each role. Discord would not tell it without a privileged intent."""

import sqlite3
from typing import NamedTuple

from danish.origin import IS_CASUAL

from .shards import Shards


class Holder(NamedTuple):
    role_id: int
    user_id: int


def latest_loser(db: sqlite3.Connection, guild_id: int) -> int | None:
    """Who last lost a rated game outside a tournament. None if they have been erased since.

    Only games between people count, so that nobody is rid of the role by playing a computer.
    """
    row = db.execute(
        "SELECT user_id FROM games CROSS JOIN seats ON game = seq JOIN people ON people.id = person"
        " WHERE games.server = (SELECT id FROM servers WHERE guild_id = ?) AND shithead"
        " AND counts AND NOT voided AND NOT finished_by_stand_ins"
        f" AND {IS_CASUAL}"
        " AND (SELECT count(person) FROM seats WHERE game = seq) > 1 ORDER BY seq DESC LIMIT 1",
        (guild_id,),
    ).fetchone()
    return row[0] if row else None


def on_server(db: sqlite3.Connection, guild_id: int) -> dict[Holder, bool]:
    """Everyone who may hold a role from the bot, and whether Discord has confirmed it."""
    query = "SELECT role_id, user_id, confirmed FROM role_holders WHERE guild_id = ?"
    return {Holder(role, user): bool(sure) for role, user, sure in db.execute(query, (guild_id,))}


def doubt(db: sqlite3.Connection, guild_id: int, holder: Holder) -> None:
    """Saved before each request, so that one cut short by a crash is made again."""
    db.execute("INSERT OR REPLACE INTO role_holders VALUES (?, ?, ?, 0)", (guild_id, *holder))


def settle(db: sqlite3.Connection, guild_id: int, holder: Holder, holds: bool) -> None:
    change = "UPDATE role_holders SET confirmed = 1" if holds else "DELETE FROM role_holders"
    db.execute(f"{change} WHERE (guild_id, role_id, user_id) = (?, ?, ?)", (guild_id, *holder))


def servers_with_roles(db: sqlite3.Connection, shards: Shards) -> list[int]:
    rows = db.execute(
        f"SELECT guild_id FROM servers WHERE {shards.sql} AND json_valid(settings) AND coalesce("
        "json_extract(settings, '$.loser_role'), json_extract(settings, '$.champion_role'))"
        f" UNION SELECT guild_id FROM role_holders WHERE {shards.sql}"
    )
    return [guild_id for (guild_id,) in rows]


def servers_in_doubt(db: sqlite3.Connection, shards: Shards) -> list[int]:
    query = f"SELECT DISTINCT guild_id FROM role_holders WHERE NOT confirmed AND {shards.sql}"
    return [guild_id for (guild_id,) in db.execute(query)]


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, str]]:
    rows = db.execute("SELECT guild_id, role_id FROM role_holders WHERE user_id = ?", (user_id,))
    return [{"guild_id": str(guild_id), "role_id": str(role_id)} for guild_id, role_id in rows]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    """The rows stay until the roles have been taken, since that needs the person's id."""
    db.execute("UPDATE role_holders SET confirmed = 0 WHERE user_id = ?", (user_id,))
