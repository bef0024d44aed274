"""What a table agrees before the deal, and a server's defaults for it."""

from .server import ServerSettings, Settings
from .setup import Setup

__all__ = ["ServerSettings", "Settings", "Setup"]
