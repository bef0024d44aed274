"""A server with a channel for announcements, and results to announce."""

from datetime import UTC, datetime

from danish.storage import daily, people
from tests.storage.results import finish


def now(club):
    return club.env.now().timestamp()


async def pass_to(club, when):
    at = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
    await club.env.advance_time(at - now(club))


async def server_page(club, boss):
    return await club.tap(boss, await club.say(boss, "settings"), "Server")


async def name_channel(club, boss, channel):
    page = await club.tap(boss, await server_page(club, boss), "Announcements")
    await boss.select(page.handle, [channel] if channel else [], custom_id="announce_in")
    return club.private(boss)


async def newsroom(club, **options):
    """A manager, and the channel that they have named."""
    boss = club.person("boss", manage_guild=True, manage_events=True, manage_messages=True)
    news = club.guild.create_text_channel("news", **options)
    await club.env.settle()
    await name_channel(club, boss, news)
    return boss, news


async def end_season(club, boss):
    question = await club.tap(boss, await server_page(club, boss), "New season")
    return await club.tap(boss, question, "season")


async def rated(club, *order):
    """Store a game that these people finished in this order."""
    game = {"guild_id": club.guild.id, "names": [p.name for p in order], "ended_at": now(club)}
    return await club.as_bot(finish(club.services.store, [p.id for p in order], **game))


def scored(club, person, margin, outcome="won"):
    """Store a result in today's deal, by someone who opened it on this server."""
    today = datetime.fromtimestamp(now(club), UTC).date()
    with club.database() as db:
        db.execute("PRAGMA synchronous = OFF")
        people.take_label(db, club.guild.id, person.id, person.name)
        daily.join_board(db, club.guild.id, person.id, today)
        row = person.id, str(today), outcome, margin
        db.execute("INSERT INTO daily_results VALUES (?, ?, ?, ?, 20, 0)", row)


def posts(club, channel):
    return [message.text for message in club.messages(channel=channel)]


def podium(text):
    return [
        line.split(" 🏆")[0].split(" · ")[0] for line in text.splitlines() if line[0] in "🥇🥈🥉💩"
    ]
