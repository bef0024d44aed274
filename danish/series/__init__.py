"""The games that follow one another in a channel: the running tally, and each game's awards."""

from .awards import awards_for
from .tally import Score, Series, series_of

__all__ = ["Score", "Series", "awards_for", "series_of"]
