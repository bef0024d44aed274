"""DMs and threads on the loopback are as strict as Discord's."""

import aiohttp
import pytest

from .rest import DM_FOLLOW_UPS
from .test_loopback import command


@pytest.fixture
async def post(discord):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as session:

        async def post(path, **body):
            async with session.post(f"/api/{path}", json=body) as response:
                return await response.json()

        yield post


async def test_a_group_dm_has_no_channel_route_and_few_follow_ups(discord, post):
    group = discord.channel(dm=True)
    assert (await post(f"channels/{group.id}/messages"))["code"] == 50001
    callback, follow_up = command(discord, group)
    await post(callback, type=4)
    codes = [(await post(follow_up)).get("code") for _ in range(DM_FOLLOW_UPS + 1)]
    assert codes == [None] * DM_FOLLOW_UPS + [40094]


async def test_a_channel_can_force_public_answers_to_be_private(discord, post):
    group = discord.channel(dm=True)
    group.forces_private = True
    callback, follow_up = command(discord, group)
    assert (await post(callback, type=4))["interaction"]["response_message_ephemeral"]
    assert (await post(follow_up))["flags"] == 64
