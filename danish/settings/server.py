"""A server's defaults for new tables."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from sqlite3 import Connection
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from danish.engine import Rules
from danish.storage import Store, announcements, schedule, servers

from .calendar import TURN_JOB, next_turn, same_turn
from .rule_sets import RuleSet, with_set
from .setup import Setup

_REMEMBERED = {"rules", "clock"}
_MOST_REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class ServerSettings:
    setup: Setup = field(default_factory=Setup)
    channels: tuple[int, ...] = ()  # where games may be played; empty for everywhere
    rule_sets: tuple[RuleSet, ...] = ()
    call_role: int | None = None  # A lobby's Call players pings it.
    loser_role: int | None = None
    forfeit: str = ""  # what the loser owes
    champion_role: int | None = None
    time_zone: str = ""
    announce_channel: int | None = None
    announce_language: str = ""  # The manager who named that channel spoke this.
    season_months: int = 0  # With 0, a season lasts until a manager ends it.
    changed_at: float = 0  # when `setup` last changed
    forgot_at: float = 0  # when new default rules or a new clock last emptied `remembered`
    #: By channel id, the rules and clock that its players last chose.
    remembered: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None

    @property
    def season_zone(self) -> tzinfo:
        return self.zone or UTC

    @property
    def announce_in(self) -> str:
        """The language of announcements."""
        return self.setup.language or self.announce_language

    def setup_in(self, channel_id: int) -> Setup:
        """The defaults for a new table in this channel."""
        last = self.remembered.get(str(channel_id))
        return Setup.from_json(self.setup.to_json() | last) if last else self.setup

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__slots__} | {"setup": self.setup.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "ServerSettings":
        plain = msgspec.convert(data | {"setup": {}}, ServerSettings)
        return replace(plain, setup=Setup.from_json(data.get("setup", {})))


class Settings:
    """Reads and changes every server's settings."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._now = now
        self._store = store
        self._lock = asyncio.Lock()

    async def of(self, guild_id: int | None) -> ServerSettings:
        """Outside a server the defaults apply."""
        return ServerSettings.from_json(
            await self._store.read(servers.settings, guild_id) if guild_id else {}
        )

    async def change(self, guild_id: int, **changes: Any) -> ServerSettings:
        """Change fields of ServerSettings or of its Setup. Raises Refused."""
        in_setup = {key: changes.pop(key) for key in changes.keys() & {*Setup.__slots__}}

        def changed(old: ServerSettings) -> ServerSettings:
            new = replace(old, setup=replace(old.setup, **in_setup).checked(), **changes)
            new = new if new.setup == old.setup else replace(new, changed_at=self._now())
            if in_setup.keys() & _REMEMBERED:
                return replace(new, remembered={}, forgot_at=self._now())
            return new

        return await self._update(guild_id, changed)

    async def save_rules(self, guild_id: int, name: str, rules: Rules) -> None:
        """Keep a rule set under a name. Raises Refused."""
        await self._update(
            guild_id, lambda old: replace(old, rule_sets=with_set(old.rule_sets, name, rules))
        )

    async def delete_rules(self, guild_id: int, code: str) -> None:
        def without_it(old: ServerSettings) -> ServerSettings:
            return replace(old, rule_sets=tuple(s for s in old.rule_sets if s.code != code))

        await self._update(guild_id, without_it)

    async def remember(
        self, guild_id: int | None, channel_id: int, setup: Setup, chosen_at: Mapping[str, float]
    ) -> None:
        """Keep the rules or clock that were chosen at a table, for the channel's next one.

        What it only inherited is not kept, nor a choice that /settings has overruled since.
        """
        channel, values = str(channel_id), setup.to_json()
        chosen = chosen_at.keys() & _REMEMBERED

        def with_channel(old: ServerSettings) -> ServerSettings:
            others = dict(old.remembered)
            fresh = {key: values[key] for key in chosen if chosen_at[key] > old.forgot_at}
            last = channel, others.pop(channel, {}) | fresh
            return replace(old, remembered=dict([*others.items(), last][-_MOST_REMEMBERED:]))

        if chosen and guild_id:
            await self._update(guild_id, with_channel)

    async def _update(
        self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        async with self._lock:
            old = await self.of(guild_id)
            new = change(old)
            await self._store.write(_save, guild_id, old, new, self._now())
        return new


def _save(
    db: Connection, guild_id: int, old: ServerSettings, new: ServerSettings, now: float
) -> None:
    """The schedule changes in the same transaction, so that the two always agree."""
    servers.save_settings(db, guild_id, new.to_json())
    turn = schedule.find(db, TURN_JOB, guild_id)
    if not new.season_months:
        schedule.cancel(db, TURN_JOB, guild_id)
    elif turn and new.season_months == old.season_months:
        due_at = same_turn(turn.due_at, old.season_zone, new.season_zone)
        schedule.put(db, TURN_JOB, guild_id, guild_id, due_at)
    else:
        due_at = next_turn(now, new.season_months, new.season_zone)
        schedule.put(db, TURN_JOB, guild_id, guild_id, due_at)
    if new.announce_channel and new.announce_channel != old.announce_channel:
        announcements.begin(db, guild_id, now)
