"""An evening in one channel: the running tally, and each game's awards."""

from .awards import Award, awards_for
from .tally import Score, Series, series_of

__all__ = ["Award", "Score", "Series", "awards_for", "series_of"]
