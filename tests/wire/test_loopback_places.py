"""DMs and threads on the loopback are as strict as Discord's."""

import aiohttp
import pytest

from .rest import DM_FOLLOW_UPS
from .test_loopback import command


@pytest.fixture
async def post(discord):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as session:

        async def post(path, method="POST", **body):
            async with session.request(method, f"/api/{path}", json=body) as response:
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


async def test_an_archived_thread_takes_no_edit_until_a_post_reopens_it(discord, post):
    parent = discord.channel()
    await post(f"channels/{parent.id}/threads", name="Table 1", type=11)
    (thread,) = discord.threads(parent)
    path = f"channels/{thread.id}/messages"
    first = f"{path}/{(await post(path, content='a'))['id']}"
    thread.archived = True
    assert (await post(first, "PATCH", content="b"))["code"] == 50083
    await post(path, content="c")
    assert (await post(first, "PATCH", content="b"))["content"] == "b"
