"""Lobbies and live games. `Games` is the only way to change one. Knows nothing of Discord."""

from .announcements import Announcement, Changed, Finished
from .place import Channel, Place, Private
from .refusal import Refused
from .service import Games
from .settings import ServerSettings
from .setup import Setup
from .table import REACTIONS, Actor, Player, Table

__all__ = [
    "REACTIONS",
    "Actor",
    "Announcement",
    "Changed",
    "Channel",
    "Finished",
    "Games",
    "Place",
    "Player",
    "Private",
    "Refused",
    "ServerSettings",
    "Setup",
    "Table",
]
