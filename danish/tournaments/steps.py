"""The course of a tournament. Each function gives the next `Tournament`, or raises Refused."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from danish.games import Refused

from . import pairing
from .repeats import MOST_UNFILLED, Repeat
from .scoring import Score
from .tournament import FEWEST, FINALISTS, MOST, Ending, Entrant, Seating, Tournament, Trouble

# In seconds.
ROUND_TIME = 20 * 60
BREAK_TIME = 60
EXTRA_SIGN_UP = 10 * 60
LAST_CALL = 2 * 60  # what is left of a sign-up that ran out in an outage
WAIT_FOR_THREADS = 10 * 60
HOLD = 15 * 60  # A night takes over its channel's commands this long before it starts.
REMINDER = 10 * 60
TOO_LATE = 60 * 60
WAIT_FOR_CHANNEL = 5 * 60


# Coming and going


def join(old: Tournament, person: int) -> Tournament:
    """Sign up, arrive late or come back."""
    entrant = old.entrant(person)
    if person in old.removed:
        raise Refused("tournament_removed")
    if entrant and not entrant.dropped:
        return old
    if old.final or (not entrant and old.round >= old.rounds):
        raise Refused("tournament_too_late")
    if len(old.playing) >= MOST:
        raise Refused("tournament_full", n=MOST)
    if entrant:
        return _with_entrant(old, Entrant(person))
    return replace(old, entrants=(*old.entrants, Entrant(person)))


def leave(old: Tournament, person: int) -> Tournament:
    if person not in old.playing:
        raise Refused("tournament_not_in")
    return drop(old, [person], "left")


def remove(old: Tournament, person: int) -> Tournament:
    if person in old.removed or not old.entrant(person):
        raise Refused("tournament_not_an_entrant")
    back_in = _with_entrant(old, Entrant(person))  # Someone who fell away now counts as gone.
    return replace(drop(back_in, [person], "left"), removed=(*old.removed, person))


def drop(old: Tournament, people: Iterable[int], reason: Literal["left", "away"]) -> Tournament:
    """Whoever has had a seat keeps their row and their points."""
    for person in set(people) & set(old.playing):
        if old.was_seated(person):
            old = _with_entrant(old, Entrant(person, reason))
        else:
            old = replace(old, entrants=tuple(e for e in old.entrants if e.person != person))
    return old


# From phase to phase


def take_channel(old: Tournament, now: float) -> Tournament:
    """Begin the last minutes of a night's sign-up."""
    if old.phase != "announced":
        return old
    if _too_late(old, now):
        return end(old, "missed", now)
    return replace(old, phase="sign_up", deadline=max(old.deadline, now + LAST_CALL))


def wait_for_channel(old: Tournament, now: float) -> Tournament:
    """Put off a start that is due, because another tournament has the channel."""
    if old.phase != "sign_up" or now < old.deadline:
        return old
    later = now + WAIT_FOR_CHANNEL
    return replace(old, deadline=later, starts_at=old.starts_at and later)


def start(old: Tournament, now: float) -> Tournament:
    """End the sign-up, or a break."""
    if not (old.signing_up or old.phase == "break"):
        raise Refused("tournament_begun")
    if old.signing_up and len(old.playing) < FEWEST:
        raise Refused("tournament_too_few", n=len(old.playing), fewest=FEWEST)
    return _to_dealing(old, now)


def advance(old: Tournament, now: float) -> Tournament:
    """Do what follows from the time, or from the last table being over."""
    if old.phase == "round" and all(table.over for table in old.tables):
        if old.final:
            return end(old, "final", now)
        return replace(old, phase="break", deadline=now + BREAK_TIME)
    if old.phase == "dealing" and not tables_needed(old):
        return end(old, "too_few", now) if old.dealt else end(old, "unfilled", now)
    if now < old.deadline or old.phase not in ("sign_up", "break"):
        return old
    if now > old.deadline + TOO_LATE and _too_late(old, now):  # The host may have been asleep.
        return end(old, "missed", now)
    if old.phase == "break" or len(old.playing) >= FEWEST:
        return _to_dealing(old, now)
    if old.extended:
        return end(old, "unfilled", now)
    return replace(old, extended=True, deadline=now + EXTRA_SIGN_UP)


def final_is_next(old: Tournament) -> bool:
    """Two who are left alone go straight to the final."""
    return old.round >= old.rounds or len(old.playing) < pairing.SMALLEST_TABLE


def tables_needed(old: Tournament) -> int:
    """How many tables the next round takes, or 0 if too few are left to play."""
    if len(old.playing) < (2 if old.dealt else pairing.SMALLEST_TABLE):
        return 0
    return 1 if final_is_next(old) else len(pairing.table_sizes(len(old.playing)))


def seat(old: Tournament, scores: Sequence[Score], now: float) -> Tournament:
    """Seat the next round in `old.threads`, given the standings so far."""
    playing, final = set(old.playing), final_is_next(old)
    points = {score.person: score.points for score in scores if score.person in playing}
    if final:
        tables = [tuple(points)[:FINALISTS]]
    elif old.dealt:
        tables = pairing.pair(points, [table.people for each in old.dealt for table in each])
    else:
        tables = pairing.draw(old.playing, Random(old.seed))
    seated = tuple(map(Seating, tables, old.threads))
    return replace(
        old, phase="round", dealt=(*old.dealt, seated), final=final, deadline=now + ROUND_TIME
    )


def without_threads(old: Tournament, trouble: Trouble, now: float) -> Tournament:
    """It gives up on a refusal, but waits out an outage."""
    if trouble == "outage" and _too_late(old, now):
        return end(old, "missed", now)
    if trouble == "outage":
        return replace(_to_dealing(old, now), trouble=trouble)
    return end(old, "no_threads", now) if now >= old.deadline else replace(old, trouble=trouble)


def resume(old: Tournament, stopped_at: float, now: float) -> Tournament:
    """Give back the time that was lost. A sign-up keeps its hour, unless that is too near."""
    if _too_late(old, now):
        return end(old, "missed", now)
    if old.phase == "announced":
        return old
    left = max(old.deadline - stopped_at, 0)
    if old.phase == "sign_up":
        left = min(left, LAST_CALL)
    return replace(old, deadline=max(old.deadline, now + left))


def end(old: Tournament, ending: Ending, now: float) -> Tournament:
    return replace(old, phase="over", ending=ending, deadline=now, champion_must_stay=True)


def next_repeat(old: Tournament, now: float) -> Repeat | None:
    """Give the night that follows one which has ended, unless it was the last."""
    if not old.repeat or old.ending in (None, "gone"):
        return None
    unfilled = 0 if old.dealt else old.repeat.unfilled + (old.ending == "unfilled")
    if unfilled >= MOST_UNFILLED:
        return None
    return replace(old.repeat.after(now + HOLD), unfilled=unfilled)


def _too_late(old: Tournament, now: float) -> bool:
    return old.starts_at is not None and not old.dealt and now > old.starts_at + TOO_LATE


def _to_dealing(old: Tournament, now: float) -> Tournament:
    return replace(old, phase="dealing", deadline=now + WAIT_FOR_THREADS)


def _with_entrant(old: Tournament, new: Entrant) -> Tournament:
    return replace(old, entrants=tuple(new if e.person == new.person else e for e in old.entrants))
