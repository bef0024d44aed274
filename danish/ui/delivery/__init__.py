"""Keeps each game's messages up to date. Play never waits for any of it."""

from .delivery import Delivery
from .screens import Focus
from .traffic import Traffic

__all__ = ["Delivery", "Focus", "Traffic"]
