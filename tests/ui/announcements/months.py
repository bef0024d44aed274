"""Weeks or months on one server, across a change of the clocks, with restarts at random."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from danish.storage import servers
from danish.tournaments import steps
from danish.ui.core.discord_time import made_at
from tests.sent import POST, Watch

from .helpers import newsroom, now, pass_to, rated, scored, server_page

ROME = ZoneInfo("Europe/Rome")  # Its clocks go forward on 29 March 2026.
#: Seconds by which something may follow its time, or the end of the downtime that covered it.
LATE = 10


def downtimes(rng, days, moments, restarts):
    """A third begin at any time, a third cover something due, and a third just follow it."""
    spans = []
    for number in range(restarts // 3):
        covered, followed = rng.choices(moments[number % len(moments)], k=2)
        anywhere = rng.choice(days).timestamp() + rng.uniform(0, 86_400)
        spans.append((covered - rng.uniform(1, 900), covered + rng.uniform(1, 900)))
        for start in (anywhere, followed + rng.uniform(0, LATE)):
            spans.append((start, start + rng.uniform(1, 1200)))
    apart = []
    for start, end in sorted(spans):
        if not apart or start > apart[-1][1] + 3600:
            apart.append((start, end))
    return apart


async def simulate(club, first, length, restarts, seed):
    """Live through so many days, check that all happened once and on time, and give the counts."""
    first = datetime.fromisoformat(first).replace(hour=9, tzinfo=UTC)
    await club.restart(down_for=first.timestamp() - now(club))
    boss, news = await newsroom(club)
    people, rng, sent = club.people(4), Random(seed), Watch(club)
    await club.as_bot(club.services.settings.change(club.guild.id, time_zone=ROME.key))
    await club.choose(boss, await server_page(club, boss), "month")
    await club.say(boss, "tournament", when="sat 20:00", repeat="weekly")

    days = [first + timedelta(n) for n in range(length)]
    played = [day for day in days if rng.random() < 0.8]
    midnights = [(day.replace(hour=0) + timedelta(1)).timestamp() for day in played]
    turns = [d.replace(hour=0, tzinfo=ROME).timestamp() for d in days[1:] if d.day == 1]
    nights = [d.replace(hour=20, tzinfo=ROME).timestamp() for d in days if d.weekday() == 5]
    down, dealt = downtimes(rng, days, [turns, nights, midnights], restarts), []

    def back_by(due):
        return max([due, *(end for start, end in down if start <= due + LATE and due < end)])

    async def play_daily():
        scored(club, rng.choice(people), 3)

    async def sign_up():
        (board,) = [m for m in club.messages() if "Join" in m.labels]
        for person in people:
            await club.tap(person, board, "Join")
        await rated(club, *people)

    async def see_the_deal():
        """The night is then called off, since playing it out would show nothing more."""
        (night,) = club.services.tournaments.under_way()
        (table,) = night.games_in_play(club.games)
        dealt.append(table.opened_at)
        await club.as_bot(club.services.tournaments.end(night.id, "called_off"))

    def restart_until(end):
        return lambda: club.restart(down_for=max(end - now(club), 0))

    story = [(day.timestamp() + 3600, play_daily) for day in played]
    story += [(night - 86_400, sign_up) for night in nights]
    story += [(back_by(night) + steps.LAST_CALL + LATE, see_the_deal) for night in nights]
    story += [(start, restart_until(end)) for start, end in down]
    for time, happen in sorted(story, key=lambda step: step[0]):
        await pass_to(club, max(time, now(club)))
        await happen()
    await pass_to(club, max(days[-1].timestamp() + 86_400, now(club)) + LATE)

    def times(saying):
        return [made_at(m.id) for m in club.messages(channel=news) if saying in m.text]

    for due, seen in [(midnights, times("Daily deal")), (turns, times("is over"))]:
        assert any(back_by(each) > each for each in due), "no restart covered one of these"
        for each, at in zip(due, seen, strict=True):
            assert each <= at <= back_by(each) + LATE
    assert any(back_by(each) > each for each in nights)
    for each, at in zip(nights, dealt, strict=True):
        # Those who could not sign up during a downtime are given a last call.
        disturbed = any(start < each and each - steps.LAST_CALL < end for start, end in down)
        assert each <= at <= back_by(each) + steps.LAST_CALL * disturbed + LATE
    assert {night % 86_400 // 3600 for night in nights} == {18, 19}
    # A reminder is deleted once the night begins, so the requests are counted.
    assert sum("⏰ The tournament" in str(each.json) for each in sent(POST)) == len(nights)
    assert (len(times("is off")), len(times("is coming"))) == (len(nights), 1)
    assert len(club.messages(channel=news)) == len(midnights) + len(turns) + len(nights) + 1
    with club.database() as db:
        assert servers.season(db, club.guild.id) == len(turns) + 1
    return {
        "nights": len(nights),
        "seasons": len(turns),
        "daily posts": len(midnights),
        "restarts": len(down),
    }
