import pytest
from discord.utils import utcnow

from tests.storage.results import DAY, finish


@pytest.fixture
def record(club):
    """Put a finished game in the running bot's database, winner first."""

    async def record(*order, days_ago=0, guild=None, channel=None, **options):
        options.setdefault("names", [getattr(who, "name", "") for who in order])
        options.setdefault("guild_id", (guild or club.guild).id)
        options.setdefault("channel_id", (channel or club.channel).id)
        return await finish(
            club.services.store,
            [getattr(who, "id", who) for who in order],
            ended_at=utcnow().timestamp() - days_ago * DAY,
            **options,
        )

    return record
