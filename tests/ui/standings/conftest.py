import pytest
from discord.utils import utcnow

from tests.storage.results import DAY, finish


@pytest.fixture
def record(club):
    """Put a finished game in the running bot's database, winner first."""

    async def record(*order, days_ago=0, guild=None, **options):
        options.setdefault("names", [getattr(who, "name", "") for who in order])
        return await finish(
            club.services.store,
            [getattr(who, "id", who) for who in order],
            guild_id=(guild or club.guild).id,
            ended_at=utcnow().timestamp() - days_ago * DAY,
            **options,
        )

    return record
