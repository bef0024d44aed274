"""Challenges that wait for an answer or a table, and whom each person has pinged lately."""

import sqlite3
from typing import Any, NamedTuple

from danish.refusal import Refused

from . import schedule

#: The schedule's kind of entry that deals an accepted challenge, or tidies one away.
JOB = "challenge"
#: The kind that forgets a person's pings. Its subject is their id.
PINGS_JOB = "challenge_pings"
QUIET_FOR = 86_400
MOST_OPEN = 10


class Challenge(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    setup: str
    expires_at: float
    challenger: int | None
    opponent: int | None = None  # With none, anyone may accept.
    accepted_by: int | None = None
    message_id: int | None = None
    thread_id: int | None = None


def add(db: sqlite3.Connection, new: Challenge, now: float) -> bool:
    """It replaces the person's like one in the channel. Says whether to ping the opponent."""
    theirs = _where(db, "challenger = ? AND accepted_by IS NULL", new.challenger)
    alike = [c for c in theirs if (c.channel_id, c.opponent) == (new.channel_id, new.opponent)]
    if len(theirs) - len(alike) >= MOST_OPEN:
        raise Refused("too_many_challenges", n=MOST_OPEN)
    for old in alike:
        call_off(db, old)
    save(db, new, new.expires_at)
    if new.challenger is None or new.opponent is None:
        return False
    forget_pings(db, new.challenger, now)
    ping = (new.challenger, new.opponent, now)
    first = db.execute("INSERT OR IGNORE INTO challenge_pings VALUES (?, ?, ?)", ping).rowcount
    schedule.put(db, PINGS_JOB, new.challenger, new.guild_id, now + QUIET_FOR)
    return bool(first)


def find(db: sqlite3.Connection, challenge_id: int) -> Challenge | None:
    return next(iter(_where(db, "id = ?", challenge_id)), None)


def still_open(db: sqlite3.Connection, challenge_id: int, now: float) -> Challenge:
    """Raises Refused if nobody can accept it any more."""
    found = find(db, challenge_id)
    if found and found.accepted_by:
        raise Refused("challenge_taken", user=found.accepted_by)
    if not (found and found.challenger and now < found.expires_at):
        raise Refused("challenge_over")
    return found


def save(db: sqlite3.Connection, challenge: Challenge, due_at: float) -> None:
    db.execute("INSERT OR REPLACE INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", challenge)
    schedule.put(db, JOB, challenge.id, challenge.guild_id, due_at)


def set_message(db: sqlite3.Connection, challenge_id: int, message_id: int) -> None:
    db.execute("UPDATE challenges SET message_id = ? WHERE id = ?", (message_id, challenge_id))


def set_thread(db: sqlite3.Connection, challenge_id: int, thread_id: int) -> None:
    db.execute("UPDATE challenges SET thread_id = ? WHERE id = ?", (thread_id, challenge_id))


def accept(db: sqlite3.Connection, challenge_id: int, user_id: int, now: float) -> Challenge:
    """Only the first person gets it. Raises Refused for the others."""
    accepted = still_open(db, challenge_id, now)._replace(accepted_by=user_id)
    save(db, accepted, now)
    allow_ping(db, accepted.challenger, user_id)
    return accepted


def allow_ping(db: sqlite3.Connection, challenger: int | None, opponent: int) -> None:
    query = "DELETE FROM challenge_pings WHERE challenger = ? AND opponent = ?"
    db.execute(query, (challenger, opponent))


def reopen(db: sqlite3.Connection, challenge_id: int) -> None:
    """Undo an acceptance that came to nothing."""
    if (found := find(db, challenge_id)) and found.challenger:
        save(db, found._replace(accepted_by=None, thread_id=None), found.expires_at)


def close(db: sqlite3.Connection, challenge_id: int, now: float) -> None:
    """End an open challenge. Raises Refused if it was accepted first."""
    still_open(db, challenge_id, now)
    delete(db, challenge_id)


def call_off(db: sqlite3.Connection, challenge: Challenge) -> None:
    """Keep nothing of it but what deleting its message takes."""
    save(db, challenge._replace(challenger=None, opponent=None, accepted_by=None), 1)


def delete(db: sqlite3.Connection, challenge_id: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ?", (challenge_id,))
    schedule.cancel(db, JOB, challenge_id)


def forget_pings(db: sqlite3.Connection, challenger: int, now: float) -> None:
    query = "DELETE FROM challenge_pings WHERE challenger = ? AND pinged_at <= ?"
    db.execute(query, (challenger, now - QUIET_FOR))


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, Any]]:
    pings = db.execute(
        "SELECT challenger, pinged_at FROM challenge_pings WHERE ? IN (challenger, opponent)",
        (user_id,),
    )
    return [
        {"channel_id": str(each.channel_id), "yours": each.challenger == user_id}
        for each in _naming(db, user_id)
    ] + [{"pinged_at": int(at), "yours": challenger == user_id} for challenger, at in pings]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    for each in _naming(db, user_id):
        call_off(db, each)
    db.execute("DELETE FROM challenge_pings WHERE ? IN (challenger, opponent)", (user_id,))
    schedule.cancel(db, PINGS_JOB, user_id)


def _naming(db: sqlite3.Connection, user_id: int) -> list[Challenge]:
    return _where(db, "? IN (challenger, opponent, accepted_by)", user_id)


def _where(db: sqlite3.Connection, condition: str, value: int | None) -> list[Challenge]:
    rows = db.execute(f"SELECT * FROM challenges WHERE {condition}", (value,))
    return [Challenge(*row) for row in rows]
