"""A small Discord on 127.0.0.1, for what a simulated one cannot show: real HTTP and real kills."""

from .party import Party
from .process import Bot
from .server import Discord
from .trouble import Request, Trouble
from .world import Channel, Interaction, Message, Person

__all__ = [
    "Bot",
    "Channel",
    "Discord",
    "Interaction",
    "Message",
    "Party",
    "Person",
    "Request",
    "Trouble",
]
