"""Keeps each game's messages up to date. Play never waits for any of it."""

from .delivery import Delivery
from .permissions import check_has_bot
from .private_result import show_private_result
from .screens import Focus
from .traffic import Traffic

__all__ = ["Delivery", "Focus", "Traffic", "check_has_bot", "show_private_result"]
