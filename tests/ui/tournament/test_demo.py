"""The demo's simulated entrants, without a browser."""

from danish.cli.demo.scene import NAMES, Server
from danish.cli.demo.tournament import Evening


async def test_entrants_sign_up_and_play_and_the_page_follows_the_visitor(club):
    scene = Evening(pace=0)
    people = [club.person(name) for name in NAMES[:6]]
    server, visitor = Server(club.env, club.guild, club.channel, people), people[0]

    async def ticks(count):
        return [await scene.tick(server) for _ in range(count)][-1]

    await scene.open(server)
    assert await ticks(6) is club.channel
    await club.say(visitor, "join")
    await club.say(visitor, "start")
    thread = await ticks(16)
    (other,) = [each for each in club.channel.threads if each.id != thread.id]
    assert club.live(thread).awaited == [visitor.id] and club.live(other).move_count > 0

    await club.say(visitor, "leave", thread)
    assert await ticks(2) is club.channel
