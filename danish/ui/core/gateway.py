"""Gateway events before discord.py parses them. This is our one use of its private API.

Parsing a click takes a fifth of a whole move's time, so a bot that parsed the clicks that it drops
would have too little left for the others. `python -m benchmarks.load overload` shows it.
"""

from collections.abc import Callable
from typing import Any

import discord

from .discord_time import DiscordTime
from .load import Load


def filter_events(
    bot: discord.Client, load: Load, clock: DiscordTime, on_dropped: Callable[[int], None]
) -> None:
    """Leave unparsed what nothing reads. `on_dropped` is given each dropped click's channel id."""
    parsers = bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def arrived(data: dict[str, Any]) -> None:
        if load.drops(clock.observe(int(data["id"]))):
            on_dropped(int(data.get("channel", {}).get("id", 0)))
            return
        if "message" in data:  # Clicks are routed by their custom id alone.
            data["message"] = data["message"] | {"components": []}
        parse(data)

    parsers["INTERACTION_CREATE"] = arrived
    # Discord echoes every edit to a table.
    parsers["MESSAGE_UPDATE"] = lambda data: None
