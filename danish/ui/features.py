"""Importing a module of actions registers its buttons with the router."""

from .guide import actions as guide
from .lobby import actions as lobby
from .lobby import seats
from .play import actions as play
from .play import log

__all__ = ["guide", "lobby", "log", "play", "seats"]
