"""Computer players. Each decides from a `SeatView` alone, so none can peek."""

from . import baseline
from .levels import LEVELS, PLAYERS, choose, face_up
from .reasons import Why, why
from .thinkers import Thinkers

__all__ = ["LEVELS", "PLAYERS", "Thinkers", "Why", "baseline", "choose", "face_up", "why"]
