"""Where a game is played. A place holds one game at a time."""

from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel, thread or DM, where everyone sees the table."""

    id: int
    guild_id: int | None = field(default=None, compare=False)  # None in a DM
    thread: bool = field(default=False, compare=False)
    installed: bool = field(default=True, compare=False)  # False if only a user has the app.

    @property
    def server_id(self) -> int | None:
        """The server whose settings and standings apply: one that has added the app."""
        return self.guild_id if self.installed else None

    @property
    def suits_slow_games(self) -> bool:
        """A game of days must not hold a whole channel of a server."""
        return self.thread or self.guild_id is None


@dataclass(frozen=True, slots=True)
class Private:
    """One person's own game, which takes up no channel. They have one of each kind."""

    user_id: int
    kind: str
    guild_id: ClassVar[None] = None
    server_id: ClassVar[None] = None


Place = Channel | Private
