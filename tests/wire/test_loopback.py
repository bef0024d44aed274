"""The server is as strict as it claims, or the other tests would prove little."""

import aiohttp
import pytest

from .limits import CHANNEL, FOLLOW_UPS, GLOBAL, TOKEN, Limits


@pytest.fixture
async def post(discord):
    """With limits, and a clock that moves only when it is told to."""
    discord.rest.limits, start = Limits(discord.clock), discord.clock.now()
    discord.clock.now = lambda: start + discord.clock.ahead
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as session:

        async def post(path, **body):
            async with session.post(f"/api/{path}", json=body) as response:
                return response.status, await response.json(), response.headers

        yield post


def command(discord, channel):
    """The paths of its callback and its follow-ups."""
    interaction = discord.command(discord.person("ann"), channel, "hand")
    token = f"token-{interaction.id}"
    return f"interactions/{interaction.id}/{token}/callback", f"webhooks/1/{token}"


async def test_a_channel_and_the_whole_bot_run_out_of_requests(discord, post):
    paths = [f"channels/{discord.channel().id}/messages" for _ in range(GLOBAL.requests)]
    left = [(await post(paths[0]))[2]["X-RateLimit-Remaining"] for _ in range(CHANNEL.requests)]
    assert left == ["4", "3", "2", "1", "0"]
    status, body, _ = await post(paths[0])
    assert (status, body["global"], round(body["retry_after"])) == (429, False, CHANNEL.seconds)

    discord.age(CHANNEL.seconds)
    assert {(await post(path))[0] for path in paths} == {200}
    status, body, _ = await post(paths[0])
    assert (status, body["global"]) == (429, True)


async def test_a_token_has_its_own_limit_and_a_channel_shares_its_follow_ups(discord, post):
    channel, statuses = discord.channel(), []
    for _ in range(FOLLOW_UPS.requests // TOKEN.requests):
        callback, follow_up = command(discord, channel)
        await post(callback, type=5)
        statuses += [(await post(follow_up))[0] for _ in range(TOKEN.requests + 1)]
    assert statuses[:6] == [200] * 5 + [429] and statuses[-6:] == [429] * 6


async def test_an_interaction_is_answered_once_in_time_and_its_token_expires(discord, post):
    callback, follow_up = command(discord, discord.channel())
    assert (await post(follow_up))[1]["code"] == 10015
    assert (await post(callback, type=5))[0] == 200
    assert (await post(callback, type=5))[1]["code"] == 40060
    discord.age(901)
    assert (await post(follow_up))[1]["code"] == 50027

    callback, _ = command(discord, discord.channel())
    discord.rest.deadline = 0
    assert (await post(callback, type=5))[1]["code"] == 10062
