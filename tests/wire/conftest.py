import pytest
import pytest_asyncio

from . import Bot, Discord

# On a busy machine anything may take seconds. Only the test of the deadline depends on it.
UNHURRIED = {"deadline": 60, "limits": False}


@pytest.fixture
async def discord(tmp_path):
    """With no bot yet."""
    async with Discord(tmp_path, **UNHURRIED) as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _running(tmp_path_factory):
    async with (
        Discord(tmp_path_factory.mktemp("wire"), **UNHURRIED) as discord,
        Bot(discord, timers=True, DANISH_PACE="0") as bot,
    ):
        yield discord, bot


@pytest_asyncio.fixture(loop_scope="module")
async def live(_running):
    """With a bot that a module's tests share, each in its own channels. It may log no error."""
    discord, bot = _running
    logged = len(bot.log)
    yield discord
    for trouble in discord.rest.troubles:
        trouble.release()
    discord.rest.limits = None
    assert " ERROR " not in bot.log[logged:]
    assert "token-" not in bot.log
