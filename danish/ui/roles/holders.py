"""Who should hold each role. It is read from the games, so voiding and erasing need no code."""

from sqlite3 import Connection

from danish.settings import ServerSettings
from danish.storage import role_holders
from danish.storage.role_holders import Holder
from danish.tournaments import overview


def rightful_holders(db: Connection, guild_id: int, settings: ServerSettings) -> set[Holder]:
    """A role that is chosen for both purposes belongs to both people."""
    titles = (settings.loser_role, role_holders.latest_loser), (settings.champion_role, _champion)
    return {
        Holder(role_id, user_id)
        for role_id, find in titles
        if role_id and (user_id := find(db, guild_id))
    }


def _champion(db: Connection, guild_id: int) -> int | None:
    reigning = overview.reigning(db, guild_id)
    if reigning is None or reigning.champion is None:
        return None
    return reigning.people[reigning.champion].user_id
