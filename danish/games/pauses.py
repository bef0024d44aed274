"""The reasons for which a game's clock is stopped. It runs while there are none."""

from typing import Literal

PauseReason = Literal[
    "saves_failing",
    "requests_failing",  # Discord did not answer the last one.
    "offline",  # No tap can arrive, because the gateway or the server is down.
    "thread_locked",
    "click_dropped",  # The bot was too busy for a tap, so somebody could not move.
    "turn_not_shown",
    "not_redrawn",  # Nothing has shown the turn since a restart.
]
Pauses = frozenset[PauseReason]

AFTER_RESTART: Pauses = frozenset({"offline", "not_redrawn"})
#: These are noticed only after time has been lost, so the turn starts again when they end.
REFILLING: Pauses = frozenset({"click_dropped", "turn_not_shown"})
