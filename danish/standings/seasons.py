"""The end of a season: who is on its podium, and the turn to the next."""

from sqlite3 import Connection
from typing import NamedTuple

from danish.settings import ServerSettings
from danish.settings.calendar import TURN_JOB, next_turn
from danish.storage import announcements, boards, schedule, servers
from danish.storage.boards import Row
from danish.storage.schedule import Entry


class Podium(NamedTuple):
    """As /leaderboard has them, so ties share a place and nobody erased is listed."""

    best: list[Row]
    shitheads: list[Row]


def podium(db: Connection, guild_id: int, season: int) -> Podium:
    best = boards.board(db, guild_id, 0, "rating", season=season).rows
    worst = boards.board(db, guild_id, 0, "shitheads", season=season).rows
    return Podium([r for r in best if r.rank in (1, 2, 3)], [r for r in worst if r.rank == 1])


def is_unposted(db: Connection, guild_id: int, season: int) -> bool:
    """Whether this season has a podium that nobody has been shown."""
    post = announcements.about(db, guild_id, "season", season)
    return (post is None or post.message_id is None) and bool(podium(db, guild_id, season).best)


def end(db: Connection, guild_id: int, season: int, now: float) -> int:
    """End this season if it is the current one. Returns the season in force."""
    is_current = servers.season(db, guild_id) == season
    if is_current and _settings(db, guild_id).announce_channel:
        announcements.add(db, guild_id, "season", season, now, now + announcements.SEASON_KEEPS)
    return servers.new_season(db, guild_id, season)


def turn(db: Connection, entry: Entry, now: float) -> None:
    """The entry moves on in the same transaction, so no crash can turn a season twice."""
    guild_id, settings = entry.guild_id, _settings(db, entry.guild_id)
    if settings.season_months and schedule.find(db, TURN_JOB, guild_id) == entry:
        end(db, guild_id, servers.season(db, guild_id), now)
        after = max(now, entry.due_at)
        due_at = next_turn(after, settings.season_months, settings.season_zone)
        schedule.put(db, TURN_JOB, guild_id, guild_id, due_at)


def _settings(db: Connection, guild_id: int) -> ServerSettings:
    return ServerSettings.from_json(servers.settings(db, guild_id))
