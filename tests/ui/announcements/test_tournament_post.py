"""The post about the next tournament stays single, and true."""

from tests.sent import EDIT, fail, mend

from .helpers import name_channel, newsroom, posts


def link_of(post):
    return next(part["url"] for part in post.parts if "url" in part)


async def test_it_links_to_the_board_and_says_when_the_night_is_off(club):
    boss, news = await newsroom(club)
    await club.say(boss, "tournament", when="3d")
    (night,) = club.services.tournaments.under_way()
    await club.env.advance_time(10)
    await club.restart(down_for=3600)
    await club.env.advance_time(10)
    (post,) = club.messages(channel=news)
    assert f"<t:{int(night.starts_at)}:F>" in post.text
    assert link_of(post).endswith(f"/{club.channel.id}/{club.table().id}")

    await name_channel(club, boss, None)
    fail(club, EDIT, 0, 503, times=None)
    await club.as_bot(club.services.tournaments.end(night.id, "called_off"))
    await club.restart(lambda: mend(club), down_for=3600)
    assert posts(club, news) == [f"🛑 This tournament in <#{club.channel.id}> is off."]


async def test_a_channel_named_later_hears_of_it_and_of_its_start(club):
    boss = club.person("org", manage_events=True)
    await club.say(boss, "tournament", starts_in=60)
    await club.env.advance_time(60)
    manager, news = await newsroom(club)
    assert "is coming" in posts(club, news)[0]
    await name_channel(club, manager, club.channel)
    for person in club.people(4):
        await club.say(person, "join")
    await club.say(boss, "start")
    assert posts(club, news) == [f"🏆 This tournament began in <#{club.channel.id}>."]
    assert not any("is coming" in post for post in posts(club, club.channel))
