"""One room a channel: its lobby, seats and clock. Knows nothing of Discord."""

from .refusal import Refused
from .room import House, Room
from .rooms import Rooms
from .setup import ServerSettings, Setup
from .table import Player, Table

__all__ = ["House", "Player", "Refused", "Room", "Rooms", "ServerSettings", "Setup", "Table"]
