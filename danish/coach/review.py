"""A review: screen every decision on a few deals, then confirm the worst on many fresh ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from danish.engine import Move, SeatView

from .chances import Point, chances_through
from .explanation import Explanation, explain, is_obvious
from .playouts import can_deal
from .trial import Goal, Runner, Trial, run_here
from .turns import SeenGame, Turn, other_moves

MOST_NAMED = 3
#: A mistake costs at least this much chance, and this many standard errors.
LEAST_COST, LEAST_ERRORS = 0.05, 3.0
#: Unless it is proved, `hard` must see it too, on this many deals and by this many errors.
SECOND_OPINION_DEALS, SECOND_OPINION_ERRORS = 250, 2.0


class Stage(NamedTuple):
    """One round of playouts. Work is in playout moves, never seconds, so that a seed repeats."""

    moves_compared: int | None
    deals: int  # Each turn gets this many deals, if the work allows.
    fewest_deals: int  # Each turn gets this many deals, however much work they take.
    work: int  # All the turns share this much work.


#: At each turn, every move is glanced at, and then the likeliest are screened.
GLANCE, SCREEN = Stage(None, 20, 6, 170_000), Stage(3, 60, 10, 330_000)
#: The worst decisions are narrowed down, and then the worst of those are confirmed.
NARROW, CONFIRM = Stage(2, 150, 30, 200_000), Stage(1, 500, 200, 350_000)
MOST_NARROWED, MOST_CONFIRMED = 9, 5
#: With no mistake to name, this many decisions are tried as the best.
MOST_PRAISED = 2


@dataclass(frozen=True, slots=True)
class Mistake:
    move: int  # Moves are counted from 0, as in the record.
    played: Move
    better: Move
    goal: Goal
    chance: float  # The move that was played left this chance.
    better_chance: float
    why: Explanation
    deals: range  # The chances come from the deals with these numbers.

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


@dataclass(frozen=True, slots=True)
class Review:
    decisions: int
    mistakes: tuple[Mistake, ...]  # The costliest mistake comes first.
    chances: tuple[Point, ...]
    #: The best decision, as the mistake that it avoided: `better` is the move that was made.
    avoided: Mistake | None = None


class Guess(NamedTuple):
    """A move that the player tries in place of a mistake, set against the better move."""

    move: Move
    chance: float
    verdict: Literal["found", "as_good", "unclear", "worse"]


def review(
    game: SeenGame,
    seed: int,
    run: Runner = run_here,
    progress: Callable[[float], None] = lambda done: None,
) -> Review:
    """Review a game, alike for the same seed. `progress` is told the share that is done."""
    trials = [Trial(turn, seed, run) for turn in game.turns]
    if trials and not run(partial(can_deal, game.turns[-1].view)):
        trials = []
    for done, trial in enumerate(trials, 1):
        trial.solve()
        for stage in (GLANCE, SCREEN):
            _sample(trial, stage, len(trials))
        progress(0.55 * done / len(trials))

    suspects = _worst(trials, MOST_NARROWED)
    for done, trial in enumerate(suspects, 1):
        _sample(trial, NARROW, len(suspects))
        progress(0.55 + 0.15 * done / len(suspects))

    suspects = _worst(suspects, MOST_CONFIRMED)
    for done, trial in enumerate(suspects, 1):
        _sample(trial, CONFIRM, len(suspects))
        progress(0.7 + 0.3 * done / len(suspects))

    clear = [trial for trial in _worst(suspects, MOST_CONFIRMED) if _is_clear(trial)]
    mistakes = [_mistake(trial, seed, run) for trial in clear[:MOST_NAMED]]
    chances = chances_through(trials, clear)
    if chances and game.end:
        chances.append(Point(*game.end))
    avoided = None if mistakes else _best_decision(trials, seed, run)
    return Review(game.decisions, tuple(mistakes), tuple(chances), avoided)


def judge(view: SeatView, mistake: Mistake, move: Move, seed: int, run: Runner = run_here) -> Guess:
    """Try a move on the deals that showed the mistake, so that all three chances compare."""
    if move not in other_moves(view, mistake.better):
        return Guess(move, mistake.better_chance, "found")
    trial = Trial(Turn(view, move, (mistake.better,)), seed, run, mistake.deals.start)
    trial.solve()
    trial.goal = mistake.goal
    trial.sample(len(mistake.deals), 0, len(mistake.deals))
    # A move that is nearer to the mistake than to the better move has not put it right.
    if trial.gain(mistake.better).mean < min(LEAST_COST, mistake.cost / 2):
        return Guess(move, trial.chance(move), "as_good")
    return Guess(move, trial.chance(move), "worse" if _is_clear(trial) else "unclear")


def _best_decision(trials: list[Trial], seed: int, run: Runner) -> Mistake | None:
    """A move that a beginner would miss, and beside which the next best is a clear mistake."""

    def lead(trial: Trial) -> float:
        return -trial.gain(trial.best()[0]).mean

    leading = [trial for trial in trials if trial.turn.others and lead(trial) >= LEAST_COST]
    hard_to_find = [each for each in leading if not is_obvious(each.turn.view, each.turn.played)]
    for trial in sorted(hard_to_find, key=lead, reverse=True)[:MOST_PRAISED]:
        _sample(trial, NARROW, MOST_NARROWED)
        if lead(trial) < LEAST_COST:
            continue
        turn = Turn(trial.turn.view, trial.best()[0], (trial.turn.played,))
        reverse = Trial(turn, seed, run, trial.deal_numbers.stop)
        reverse.solve()
        reverse.sample(CONFIRM.deals, CONFIRM.work // MOST_CONFIRMED, CONFIRM.fewest_deals)
        if _is_clear(reverse):
            return _mistake(reverse, seed, run)
    return None


def _sample(trial: Trial, stage: Stage, sharing: int) -> None:
    if stage.moves_compared:
        trial.keep(trial.best()[: stage.moves_compared])
    if stage is CONFIRM:
        trial.start_afresh()
    trial.sample(stage.deals, stage.work // sharing, stage.fewest_deals)


def _worst(trials: list[Trial], count: int) -> list[Trial]:
    """The decisions that seem to have cost the most."""
    costs = {trial: trial.gain(trial.best()[0]).mean for trial in trials if trial.turn.others}
    costly = [trial for trial, cost in costs.items() if cost >= LEAST_COST / 2]
    return sorted(costly, key=lambda trial: -costs[trial])[:count]


def _is_clear(trial: Trial) -> bool:
    [better] = trial.best()
    cost, error = trial.gain(better)
    if cost < max(LEAST_COST, LEAST_ERRORS * error):
        return False
    if trial.forced.get(better) == "out" or trial.forced.get(trial.turn.played) == "lost":
        return True
    # A sound move can look bad in playouts that do not know how to follow it up.
    cost, error = trial.gain_for_hard(better, SECOND_OPINION_DEALS)
    return cost > SECOND_OPINION_ERRORS * error


def _mistake(trial: Trial, seed: int, run: Runner) -> Mistake:
    turn, [better] = trial.turn, trial.best()
    why = run(partial(explain, turn.view, better, turn.played, seed))
    chances = trial.chance(turn.played), trial.chance(better)
    return Mistake(turn.number, turn.played, better, trial.goal, *chances, why, trial.deal_numbers)
