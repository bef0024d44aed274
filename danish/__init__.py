"""Danish, the Italian form of Shithead, dealt and refereed on Discord."""

__version__ = "1.1.0"
