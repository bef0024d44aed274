"""Slash commands that are named in a message's text, made into mentions that can be tapped."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand

# Escaped characters and code are matched only to be passed over. A player's own slash is escaped.
_NAMED = re.compile(r"\\.|`[^`]*`|(?<![\w/:<.])/([a-z]+)(?![\w/])")

# A process is one application, whose commands have the same ids on every server and shard.
_mentions: dict[str, str] = {}


def learn_commands(registered: Iterable[AppCommand]) -> None:
    """Those that need a permission stay as text, since most readers could not run them."""
    _mentions.clear()
    for command in registered:
        if command.default_member_permissions is None:
            _mentions[command.name] = command.mention


def with_mentions(text: str) -> str:
    """A command whose id is not known yet stays as text."""
    if "/" not in text:
        return text
    return _NAMED.sub(lambda named: _mentions.get(named[1], named[0]), text)
