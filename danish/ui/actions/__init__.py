"""What commands and clicks do. Importing a module registers its `@control`s."""

from . import guide, log, playing, rules, seating, seats, settings, setup, swapping

__all__ = ["guide", "log", "playing", "rules", "seating", "seats", "settings", "setup", "swapping"]
