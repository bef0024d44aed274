"""Slash commands that are named in a message's text, made into mentions that can be tapped."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand

# Escaped characters and code are matched only to be passed over. A player's own slash is escaped.
_NAMED = re.compile(r"\\.|`[^`]*`|(?<![\w/:<.])/([a-z]+)(?![\w/])")

# A process is one application, whose commands have the same ids on every server and shard.
_mentions: dict[str, str] = {}


def learn_commands(registered: Iterable[AppCommand]) -> None:
    _mentions.clear()
    _mentions.update({command.name: command.mention for command in registered})


def with_mentions(text: str) -> str:
    """A command whose id is not known yet stays as text."""
    if "/" not in text:
        return text
    return _NAMED.sub(lambda named: _mentions.get(named[1], named[0]), text)
