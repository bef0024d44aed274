"""Where a game is played. A place holds one game at a time."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel, thread or DM, where everyone sees the table."""

    id: int
    guild_id: int | None = field(default=None, compare=False)  # None in a DM
    thread: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Private:
    """One person's own game, which takes up no channel. They have one of each kind."""

    user_id: int
    kind: str
    guild_id: int | None = field(default=None, compare=False)  # where it was begun


Place = Channel | Private
