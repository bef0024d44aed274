"""Tournaments: rounds of games at several tables, and a final. Knows nothing of Discord."""

from .overview import Overview
from .runner import NoThreads, TournamentDeps
from .service import Tournaments
from .tournament import FEWEST, FINALISTS, MOST, Seating, Tournament

__all__ = [
    "FEWEST",
    "FINALISTS",
    "MOST",
    "NoThreads",
    "Overview",
    "Seating",
    "Tournament",
    "TournamentDeps",
    "Tournaments",
]
