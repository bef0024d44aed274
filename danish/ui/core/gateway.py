"""Gateway events before discord.py parses them. This is our one use of its private API.

Parsing a click takes a fifth of a whole move's time, so a bot that parsed the clicks that it drops
would have no time left for the others. `python -m benchmarks.load overload` shows it.
"""

import time
from functools import partial
from typing import Any

import discord

from .click_queue import Click, ClickQueue
from .discord_time import DiscordTime


def queue_clicks(bot: discord.Client, clicks: ClickQueue, clock: DiscordTime) -> None:
    """Send interactions through the queue, and leave unparsed what nothing reads."""
    parsers = bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def arrived(data: dict[str, Any]) -> None:
        age = clock.observe(int(data["id"]))
        if "message" in data:  # clicks are routed by their custom id alone
            data["message"] = data["message"] | {"components": []}
        channel_id = int(data.get("channel", {}).get("id", 0))
        clicks.add(Click(time.monotonic() - age, channel_id, partial(parse, data)))

    parsers["INTERACTION_CREATE"] = arrived
    # Discord echoes every edit to a table.
    parsers["MESSAGE_UPDATE"] = lambda data: None
