"""A day's candidate deals, and the search among them for one in which choices matter."""

import hmac
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from random import Random
from typing import NamedTuple

from danish.engine import DANISH
from danish.engine.dealing import begin, deal, swap, swappable
from danish.engine.state import State, apply
from danish.players import choose, face_up

RULES = DANISH
OPPONENT = "normal"
#: The players whose results on a deal are compared.
CAREFUL, CARELESS = "normal", "easy"
#: A candidate is taken if, in this many games each, careful play wins `WANTED_LEAD` more.
TRIALS, WANTED_LEAD = 6, 4
#: If none of this many is, the one with the best lead is taken.
CANDIDATES = 12

Trial = Callable[[], int]


class Deal(NamedTuple):
    """Two unrelated seeds, since the one for the replies is on the `Table`, which is no secret."""

    cards: int
    replies: int


def candidate_deal(secret: bytes, day: date, number: int) -> Deal:
    def seed(purpose: str) -> bytes:
        return hmac.digest(secret, f"{day} {number} {purpose}".encode(), "sha256")

    return Deal(int.from_bytes(seed("cards")), int.from_bytes(seed("replies")[:6]))


async def screen(secret: bytes, day: date, run: Callable[[Trial], Awaitable[int]]) -> int:
    """The number of a candidate in which choices matter. `run` is to do each piece of work."""
    leads = []
    for number in range(CANDIDATES):
        candidate, lead = candidate_deal(secret, day, number), 0
        for trial in range(TRIALS):
            if lead + TRIALS - trial < WANTED_LEAD:
                break
            lead += await run(partial(careful_lead, candidate, trial))
            if lead == WANTED_LEAD:
                return number
        leads.append(lead)
    return leads.index(max(leads))


def careful_lead(candidate: Deal, trial: int) -> int:
    """1 if only careful play wins this trial, -1 if only careless play does, or else 0."""
    return wins(candidate, CAREFUL, trial) - wins(candidate, CARELESS, trial)


def wins(candidate: Deal, level: str, trial: int) -> bool:
    seat, end = play(candidate, level, Random(trial))
    return not end.public.seats[seat].cards


def play(candidate: Deal, level: str, rng: Random) -> tuple[int, State]:
    """The game of a person who plays like this level and does not swap: their seat, and its end.

    It draws on the seeds exactly as the games service and its computers do.
    """
    dealing = Random(candidate.cards)
    seat = dealing.sample(range(2), 2).index(0)
    dealer = dealing.randrange(2)
    state = deal(RULES, 2, dealing)
    for each, swapper in ((seat, "baseline"), (1 - seat, OPPONENT)):
        up = face_up(swapper, RULES, swappable(state, each), 2, Random(candidate.replies))
        state = swap(state, each, up)
    state = begin(state, dealer)
    while (turn := state.public.turn) is not None:
        if turn == seat:
            move = choose(level, state.view(turn), rng)
        else:
            reply_seed = candidate.replies + len(state.public.history)
            move = choose(OPPONENT, state.view(turn), Random(reply_seed))
        state = apply(state, move)
    return seat, state
