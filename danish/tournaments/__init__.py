"""Tournaments: rounds of games at several tables, and a final. Knows nothing of Discord."""

from .overview import Overview
from .runner import Needs, NoThreads
from .service import Tournaments
from .tournament import FEWEST, FINALISTS, MOST, Seating, Tournament

__all__ = [
    "FEWEST",
    "FINALISTS",
    "MOST",
    "Needs",
    "NoThreads",
    "Overview",
    "Seating",
    "Tournament",
    "Tournaments",
]
