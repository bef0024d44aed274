"""A result that only a tap can show, because the bot has no channel route."""

import pytest

from danish.ui.delivery.table_message import ENDING_KEPT_FOR
from tests.sent import ANY, CHANNEL_ROUTE, Watch, fail, mend
from tests.storage.results import saved_tables
from tests.ui.solo.helpers import LOSING, WINNING, rigged

from .scene import deny

DAY = 86_400


@pytest.fixture(params=["user install", "no permission"])
async def people(request, club):
    ann, _ = people = club.people(2)
    if request.param == "user install":
        with club.as_guests(ann):
            yield people
    else:
        await deny(club, "view_channel")
        yield people


def results(club):
    return [message for message in club.messages() if "**ann** wins" in message.text]


async def win_unseen(club, people, *, restart=False):
    await club.rig(people, ["4C", "5C"])
    fail(club, ANY, 0, 503, times=None)
    await people[0].slash(club.channel, "play", move="4")
    if restart:
        await club.restart(lambda: mend(club))
    else:
        await club.env.advance_time(16 * 60)
    mend(club)
    await club.env.advance_time(60)
    assert len(club.finished()) == 1 and not results(club)


@pytest.mark.parametrize("restart", [False, True], ids=["outage", "restart"])
async def test_the_next_tap_shows_it_once(club, people, restart):
    await win_unseen(club, people, restart=restart)
    sent = Watch(club)
    await club.env.advance_time(6 * DAY)
    assert not sent(ANY)
    await club.restart()

    await club.tap(people[1], club.table(), "hand")
    assert len(results(club)) == 1 and not await saved_tables(club.services.store)
    await club.say(people[0], "hand")
    await club.restart()
    await club.say(people[0], "hand")
    assert len(results(club)) == 1


async def test_it_waits_again_if_that_tap_fails_too(club, people):
    await win_unseen(club, people)
    fail(club, ANY, 0, 503, times=None)
    await people[0].slash(club.channel, "hand")
    await club.env.advance_time(16 * 60)
    mend(club)
    await club.say(people[0], "hand")
    assert len(results(club)) == 1


async def test_it_does_not_stand_in_the_way_of_a_new_game(club, people):
    await win_unseen(club, people)
    await club.begin(people)
    assert club.live().phase == "play" and len(results(club)) == 1
    assert (await club.move(people)) and club.live().move_count


@pytest.mark.parametrize("restart", [False, True], ids=["running", "down"])
async def test_it_is_not_kept_for_ever(club, people, restart):
    await win_unseen(club, people)
    assert await saved_tables(club.services.store)
    if restart:
        await club.restart(down_for=ENDING_KEPT_FOR)
    else:
        await club.env.advance_time(ENDING_KEPT_FOR)
    assert not await saved_tables(club.services.store) and len(club.finished()) == 1


async def test_it_is_not_kept_for_a_channel_that_is_gone(club):
    people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    fail(club, ANY, 0, 503, times=None)
    await people[0].slash(club.channel, "play", move="4")
    await club.env.advance_time(16 * 60)
    mend(club)
    fail(club, CHANNEL_ROUTE, 10003, 404, times=None)
    await club.env.advance_time(60)
    assert not await saved_tables(club.services.store)


@pytest.mark.parametrize(
    ("kind", "hands"), [("solo", WINNING), ("solo", LOSING), ("daily", WINNING)]
)
async def test_a_private_games_result_is_shown_by_a_tap_on_its_message(club, kind, hands):
    ann, bob = club.people(2)
    with club.database() as db:
        db.execute("INSERT OR IGNORE INTO daily_deals VALUES ('2026-01-01', 0)")
    screen = await rigged(club, ann, hands, kind)
    move = screen.starting("move")[0]
    with club.failing_requests():
        await ann.click(screen.handle, custom_id=move)
    await club.restart()
    assert len(club.finished()) == 1 and club.private(ann).text == screen.text

    await club.tap(ann, screen, move)
    result = club.private(ann)
    assert result.id == screen.id and result.starting(f"share_{kind}")
    assert kind == "daily" or ("**ann** wins" in result.text) == (hands is WINNING)
    other = await club.tap_stale(bob, await club.say(bob, "privacy"), move)
    assert "ann" not in other.text and not other.starting(f"share_{kind}")
