"""Keeps each game's messages up to date. Play never waits for any of it."""

from .channels import Channels
from .connection import Connection
from .delivery import Delivery
from .deps import DeliveryDeps, HandOverlay
from .permissions import check_has_bot
from .traffic import Traffic

__all__ = [
    "Channels", "Connection", "Delivery", "DeliveryDeps", "HandOverlay", "Traffic", "check_has_bot",
]  # fmt: skip
