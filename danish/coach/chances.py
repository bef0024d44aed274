"""A player's chance of not losing, turn by turn."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from .trial import Trial

#: How many turns either side a chance may be averaged with, and within how many standard errors.
REACH, ERRORS = 3, 2.5


class Point(NamedTuple):
    move: int  # Moves are counted from 0, as in the record.
    chance: float  # The player had this chance after the move.
    thrown_away: float = 0  # Only a clear mistake counts as throwing a chance away.


def chances_through(trials: Sequence[Trial], mistakes: Collection[Trial]) -> list[Point]:
    """A chance for each turn. Neighbours that differ only by noise are averaged."""
    points = []
    for index, trial in enumerate(trials):
        chance = _chance(trial)
        if trial in mistakes:
            best = trial.chance(trial.best()[0], "safe")
            points.append(Point(trial.turn.number, chance, best - chance))
        else:
            sides = trials[:index][::-1], trials[index + 1 :]
            pool = [trial, *(each for side in sides for each in _alike(trial, side, mistakes))]
            chance = fmean([_chance(each) for each in pool], [each.deals for each in pool])
            points.append(Point(trial.turn.number, chance))
    return points


def _alike(trial: Trial, neighbours: Sequence[Trial], mistakes: Collection[Trial]) -> list[Trial]:
    def is_alike(other: Trial) -> bool:
        ours, theirs = _chance(trial), _chance(other)
        error = sqrt(ours * (1 - ours) / trial.deals + theirs * (1 - theirs) / other.deals)
        return other not in mistakes and abs(ours - theirs) <= ERRORS * error

    return list(takewhile(is_alike, neighbours[:REACH]))


def _chance(trial: Trial) -> float:
    return trial.chance(trial.turn.played, "safe")
