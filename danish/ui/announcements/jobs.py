"""What gives rise to an announcement: a midnight, or a tournament that is set for later."""

from collections.abc import Callable
from datetime import UTC, datetime
from sqlite3 import Connection

from danish.daily import end_of
from danish.schedule import Schedule
from danish.standings import seasons
from danish.storage import StorageError, Store, announcements, daily
from danish.storage.schedule import Entry
from danish.tasks import Spawn
from danish.tournaments.tournament import Tournament
from danish.ui.routing.services import Services

from .screens import start_of

# Days for which a daily post is remembered. No job looks back so far.
_REMEMBERED = 60
# Seconds that a tournament's board is given to appear, before the post that links to it.
_BOARD_FIRST = 5


async def turn_season(services: Services, entry: Entry) -> None:
    await services.store.write(seasons.turn, entry, services.now())


async def end_day(services: Services, entry: Entry) -> float | None:
    """Each day has its turn, so the last one before a long downtime is still posted."""
    guild_id, now = entry.guild_id, services.now()
    if not (await services.settings.of(guild_id)).announce_channel:
        return None
    day = datetime.fromtimestamp(entry.due_at - 1, UTC).date()

    def add(db: Connection) -> None:
        number, expires_at = day.toordinal(), now + announcements.DAILY_KEEPS
        announcements.forget_days(db, guild_id, number - _REMEMBERED)
        announcements.add(db, guild_id, "daily", number, now, expires_at)

    if await services.store.browse(daily.board, guild_id, day):
        await services.store.write(add)
    return end_of(day) + 86_400


class TournamentNews:
    """Has a tournament announced, and its post corrected when its time or its fate changes."""

    def __init__(
        self, store: Store, schedule: Schedule, now: Callable[[], float], spawn: Spawn
    ) -> None:
        self._store, self._schedule, self._now, self._spawn = store, schedule, now, spawn
        self._starts: dict[int, float | None] = {}

    def hear(self, tournament: Tournament) -> None:
        key, start = tournament.id, start_of(tournament)
        if tournament.ending or key not in self._starts or self._starts[key] != start:
            self._starts[key] = start
            self._spawn(self._note(tournament.guild_id, key, start))
        if tournament.ending:
            del self._starts[key]

    async def _note(self, guild_id: int, key: int, start: float | None) -> None:
        write, now = self._store.write, self._now()
        try:
            if start:
                await write(announcements.add, guild_id, "night", key, now + _BOARD_FIRST, start)
            else:
                await write(announcements.look_again, guild_id, "night", key, now)
        except StorageError:
            self._starts.pop(key, None)  # The next news of it tries again.
        self._schedule.wake()
