"""Rating arithmetic. `python -m benchmarks.league` is how these numbers were chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

#: A rating is provisional until this many rated games are behind it.
SETTLED_AFTER = 20

MODEL = PlackettLuce(mu=1500, sigma=60, beta=125, tau=1.5)


class Skill(NamedTuple):
    """What the model believes about a player: its best guess, and how far off that may be."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> int:
        return round(self.mu)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game. A lower place is better, and equal places tie."""
    teams = [[MODEL.rating(*skill)] for skill in skills]
    return [Skill(player.mu, player.sigma) for (player,) in MODEL.rate(teams, list(places))]


def is_provisional(games: int) -> bool:
    return games < SETTLED_AFTER
