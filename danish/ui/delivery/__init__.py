"""Keeping a game's messages up to date. Play never waits for any of it."""

from .channel import Stage
from .publisher import Publisher, Publishers
from .traffic import Traffic

__all__ = ["Publisher", "Publishers", "Stage", "Traffic"]
