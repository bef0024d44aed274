"""When a server's seasons turn."""

from datetime import datetime, tzinfo

#: The kind of entry in the schedule.
TURN_JOB = "season_turn"
#: By their names, how many months a season may last. With none, it is ended by hand.
SEASON_MONTHS = {"by_hand": 0, "month": 1, "quarter": 3}


def next_turn(now: float, months: int, zone: tzinfo) -> float:
    """The midnight that begins the next month, or the next quarter."""
    local = datetime.fromtimestamp(now, zone)
    years, month = divmod(((local.month - 1) // months + 1) * months, 12)
    return datetime(local.year + years, month + 1, 1, tzinfo=zone).timestamp()


def same_turn(due_at: float, old: tzinfo, new: tzinfo) -> float:
    """The same midnight in another zone, so that a move neither repeats a turn nor skips one."""
    local = datetime.fromtimestamp(due_at, old)
    return datetime(local.year, local.month, 1, tzinfo=new).timestamp()
