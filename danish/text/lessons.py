"""The guided game: set positions on the real engine, with the learner in seat 0."""

from collections.abc import Callable
from dataclasses import dataclass

from danish.engine import DANISH, Event, Move, SeatView, read_move
from danish.engine.dealing import position
from danish.engine.state import State, apply


@dataclass(frozen=True)
class Lesson:
    name: str
    position: State
    tries: tuple[Move, ...]  # The learner is offered these moves, legal or not.
    wanted: Callable[[Event], bool]  # This tells whether a legal move makes the lesson's point.

    @property
    def view(self) -> SeatView:
        return self.position.view(0)


def _lesson(
    name: str,
    pile: str,
    tries: str,
    *,
    hand: str = "",
    up: str = "",
    down: str = "4C 5C 6C",
    wanted: Callable[[Event], bool] = lambda event: True,
) -> Lesson:
    """A lesson at a table of three, whose last seat has just played `pile`."""
    hands = [hand.split(), ["KC"], [*pile.split(), "QC"]]
    start = position(DANISH, hands, [up.split(), [], []], [down.split(), ["7C"], ["9C"]], first=2)
    moves = tuple(map(read_move, tries.split(",")))
    return Lesson(name, apply(start, read_move(f"play {pile}")), moves, wanted)


LESSONS = (
    _lesson("rank", "6D", "play 4S, play 9H, play KS", hand="4S 9H KS"),
    _lesson("count", "9D 9S", "play QH, play QH QS, play AD", hand="QH QS AD"),
    _lesson("wild", "AD AS", "play 2H, play 3S, play 10D", hand="2H 3S 10D"),
    _lesson("seven", "7D", "play 5H, play JS, play AH", hand="5H JS AH"),
    _lesson(
        "eight",
        "6S",
        "play 8H, play JK, play QD",
        hand="8H JK QD",
        wanted=lambda event: bool(event.skipped),
    ),
    _lesson("four", "JD JS JC", "play JH, play AH, play AH AS", hand="JH AH AS"),
    _lesson("face_up", "9S", "play 5D, play QS, flip 0", up="5D QS"),
    _lesson("blind", "5S", "flip 0", down="KH"),
)
