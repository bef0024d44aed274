"""Comparing the moves of one turn, a short slice of work at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Literal, NamedTuple, Protocol, TypeVar

from danish.engine import Move

from . import endgame
from .playouts import Outcome, gaps_for_hard, play_out
from .turns import Turn

T = TypeVar("T")

#: A player aims either not to lose or to come first.
Goal = Literal["safe", "won"]

#: The work of one slice, in playout moves: a few hundredths of a second.
SLICE = 6_000
#: `hard` plays on from this many deals in one slice, which takes about as long.
HARD_SLICE = 25


class Runner(Protocol):
    """Runs one picklable slice of work, perhaps in another process."""

    def __call__(self, work: Callable[[], T], /) -> T: ...


def run_here(work: Callable[[], T]) -> T:
    """The `Runner` for a process that has nothing else to do."""
    return work()


class Gain(NamedTuple):
    """How much better than the move played another did, deal by deal."""

    mean: float
    error: float  # This is the standard error of the mean.

    @staticmethod
    def of(gaps: Sequence[float]) -> "Gain":
        mean = fmean(gaps)
        return Gain(mean, sqrt(fmean((gap - mean) ** 2 for gap in gaps) / max(len(gaps) - 1, 1)))


class Trial:
    """The moves still being compared, the one played first, and how each did on the same deals."""

    def __init__(self, turn: Turn, seed: object, run: Runner, first_deal: int = 0) -> None:
        self.turn, self._seed, self._run = turn, f"{seed} {turn.number}", run
        self.outcomes: dict[Move, list[Outcome]] = {m: [] for m in (turn.played, *turn.others)}
        self.forced: dict[Move, endgame.Forced] = {}
        self.goal: Goal = "safe"
        self._first_deal = self._dealt = first_deal

    @property
    def deals(self) -> int:
        return len(self.outcomes[self.turn.played])

    @property
    def deal_numbers(self) -> range:
        """Another trial of this turn, with this seed, can be given the same deals."""
        return range(self._first_deal, self._first_deal + self.deals)

    def solve(self) -> None:
        """Find the moves whose outcome is proved, and so needs no playouts."""
        view = self.turn.view
        for move in self.outcomes if endgame.is_endgame(view) else ():
            if result := self._run(partial(endgame.forced, view, move)):
                self.forced[move] = result
        played, winnable = self.turn.played, "out" in self.forced.values()
        # The move played may be a slower way to the same win.
        if winnable and played not in self.forced:
            look_again = partial(endgame.forced, view, played, endgame.THOROUGH)
            if result := self._run(look_again):
                self.forced[played] = result
        if winnable and not view.public.places and len(view.public.seats) > 2:
            self.goal = "won"

    def sample(self, deals: int, work: int, at_least: int) -> None:
        """Add this many deals, or fewer if the work runs out, but never fewer than `at_least`."""
        view, first = self.turn.view, self._dealt
        moves = [move for move in self.outcomes if move not in self.forced]
        while moves and (numbers := range(self._dealt, first + (deals if work > 0 else at_least))):
            limit = work if 0 < work < SLICE else SLICE
            batch = self._run(partial(play_out, view, moves, self._seed, numbers, limit))
            for move, outcomes in zip(moves, batch.outcomes, strict=True):
                self.outcomes[move] += outcomes
            self._dealt += len(batch.outcomes[0])
            work -= batch.work
        for move in self.outcomes.keys() & self.forced:
            out = self.forced[move] == "out"
            outcome = Outcome(float(out), float(out and not view.public.places))
            self.outcomes[move] += [outcome] * (self._dealt - first or deals)

    def best(self) -> list[Move]:
        """The other moves, the most promising first. A proof outranks any luck."""
        others = [move for move in self.outcomes if move != self.turn.played]
        return sorted(others, key=lambda m: (self.forced.get(m) != "out", -self.chance(m)))

    def keep(self, others: Sequence[Move]) -> None:
        """Drop every other move but these."""
        self.outcomes = {move: self.outcomes[move] for move in (self.turn.played, *others)}

    def start_afresh(self) -> None:
        """Forget the deals so far. A move that was picked for its luck on them loses it."""
        self.outcomes = {move: [] for move in self.outcomes}
        self._first_deal = self._dealt

    def chance(self, move: Move, goal: Goal | None = None) -> float:
        return fmean(self._scores(move, goal or self.goal))

    def gain(self, move: Move) -> Gain:
        ours, theirs = (self._scores(each, self.goal) for each in (move, self.turn.played))
        return Gain.of([a - b for a, b in zip(ours, theirs, strict=True)])

    def gain_for_hard(self, move: Move, deals: int) -> Gain:
        """A move's gain on fresh deals, with the strongest computer playing on."""
        compare = partial(gaps_for_hard, self.turn.view, move, self.turn.played)
        slices = (
            partial(compare, f"{self._seed} hard {number}", HARD_SLICE)
            for number in range(deals // HARD_SLICE)
        )
        return Gain.of([gap for work in slices for gap in self._run(work)])

    def _scores(self, move: Move, goal: Goal) -> list[float]:
        return [getattr(outcome, goal) for outcome in self.outcomes[move]]
