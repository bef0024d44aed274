"""Saves a tournament together with what it leaves for the schedule to do."""

from sqlite3 import Connection

from danish.storage import schedule
from danish.storage import tournaments as stored

from . import steps
from .tournament import Tournament

# These are the kinds of entry. The subject of each is a tournament's id.
REMINDER = "tournament_reminder"
NEWS = "tournament_news"
EVENT = "tournament_event"
REPEAT = "tournament_repeat"

# The next night's board waits this many seconds, so that it comes below this night's ending.
_LAST_WORD = 2


def add(db: Connection, new: Tournament, now: float) -> None:
    stored.save(db, new.id, new.to_document(), False, now)
    if new.starts_at:
        put_now(db, EVENT, new, now)
        if new.starts_at - now > steps.REMINDER:
            schedule.put(db, REMINDER, new.id, new.guild_id, new.starts_at - steps.HOLD)


def save(db: Connection, old: Tournament, new: Tournament, running_at: float) -> None:
    stored.save(db, new.id, new.to_document(), bool(new.ending), running_at)
    # A break's post names the likely finalists, so any change may bear on it.
    moved_on = (new.phase, new.deadline) != (old.phase, old.deadline) and (new.dealt or new.ending)
    if moved_on or new.removed != old.removed or (new.phase == "break" and new != old):
        put_now(db, NEWS, new, running_at)
    if new.signing_up:
        return
    if new.starts_at and (old.signing_up or (new.ending and not old.ending)):
        schedule.cancel(db, REMINDER, new.id)
        put_now(db, EVENT, new, running_at)
    if steps.next_repeat(new, running_at) and not old.ending:
        schedule.put(db, REPEAT, new.id, new.guild_id, running_at + _LAST_WORD)


def put_now(db: Connection, kind: str, tournament: Tournament, now: float) -> None:
    """The time always changes, so that a job which is running at this moment runs once more."""
    waiting = schedule.find(db, kind, tournament.id)
    due_at = min(now, waiting.due_at - 0.001) if waiting else now
    schedule.put(db, kind, tournament.id, tournament.guild_id, due_at)
