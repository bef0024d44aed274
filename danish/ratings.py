"""Rating arithmetic. `python -m benchmarks.league` is how these numbers were chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

#: A rating is provisional until this many rated games are behind it.
SETTLED_AFTER = 20

_MODEL = BradleyTerryFull(mu=1500, sigma=100, beta=125, tau=3)


class Skill(NamedTuple):
    """What the model believes about a player: its best guess, and how far off that may be."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(self.mu)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game. A lower place is better, and equal places tie."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, list(places))]


def is_provisional(games: int) -> bool:
    return games < SETTLED_AFTER
