"""Keeps each game's messages up to date. Play never waits for any of it."""

from .delivery import Delivery
from .permissions import check_has_bot
from .screens import HandOverlay
from .traffic import Traffic

__all__ = ["Delivery", "HandOverlay", "Traffic", "check_has_bot"]
