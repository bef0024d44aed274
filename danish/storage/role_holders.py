"""Whom the bot last gave each role. Discord would not tell it without a privileged intent."""

import sqlite3


def holder(db: sqlite3.Connection, role_id: int) -> int | None:
    row = db.execute("SELECT user_id FROM role_holders WHERE role_id = ?", (role_id,)).fetchone()
    return row[0] if row else None


def set_holder(db: sqlite3.Connection, guild_id: int, role_id: int, user_id: int) -> None:
    db.execute("INSERT OR REPLACE INTO role_holders VALUES (?, ?, ?)", (role_id, guild_id, user_id))


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, str]]:
    rows = db.execute("SELECT guild_id, role_id FROM role_holders WHERE user_id = ?", (user_id,))
    return [{"guild_id": str(guild_id), "role_id": str(role_id)} for guild_id, role_id in rows]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("DELETE FROM role_holders WHERE user_id = ?", (user_id,))
