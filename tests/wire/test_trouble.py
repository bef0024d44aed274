"""Slow answers, rate limits, server errors and dropped connections."""

import pytest

from danish.ui.core.errors import REQUEST_TIMEOUT
from danish.ui.delivery.table_message import OLDEST

from . import Party
from .audit import saved, was_accepted
from .limits import CHANNEL, Limits
from .steps import begun, later, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")


def kind_in(party, *kinds):
    return lambda request: request.channel is party.channel and request.kind in kinds


def table_edits_in(party):
    return lambda request: request.channel is party.channel and request.edits_table


async def play(party, moves):
    for _ in range(moves):
        assert (await party.move()).answers


@pytest.mark.parametrize("what", [{"hold": True}, {"status": 429, "retry_after": 3000}])
async def test_no_click_and_no_other_table_waits_for_a_stuck_table(live, what):
    stuck = await begun(live)
    other = await begun(live, channel=live.channel(beside=stuck.channel))
    trouble = live.trouble(table_edits_in(stuck), **what)
    await play(stuck, 1)
    await live.until(lambda: trouble.hits)
    await play(stuck, 4)
    await play(other, 4)
    await shown(other)
    assert len(trouble.hits) == 1 and trouble.hits[0].picture


async def test_a_table_that_was_held_up_catches_up_in_one_edit(live):
    party = await begun(live)
    trouble = live.trouble(table_edits_in(party), hold=True)
    await play(party, 1)
    await live.until(lambda: trouble.hits)
    await play(party, 5)
    writes = len(party.channel.table_writes)
    trouble.release()
    await live.until(lambda: len(party.channel.table_writes) > writes + 1)
    await shown(party)
    assert len(party.channel.table_writes) == writes + 2


async def test_a_channel_where_nothing_is_answered_delays_no_other(live):
    stuck, other = await begun(live), await begun(live)
    tap = await stuck.turn()
    trouble = live.trouble(lambda request: request.channel is stuck.channel, hold=True)
    click = stuck.press(tap)
    await live.until(lambda: trouble.hits)
    await play(other, 4)
    await shown(other)
    assert click.acknowledged_in is None
    trouble.release()
    assert await click.answer()


async def test_a_hand_edit_that_lands_late_does_not_leave_an_old_hand(live):
    party = await begun(live)
    tap = await party.turn()
    (waiter,) = set(party.people) - {tap.person}
    hand = party.hand(waiter)
    trouble = live.trouble(
        lambda r: r.kind == "token_edit" and r.message is hand, hold=True, times=1
    )
    while saved(party).seat_of(waiter.id) != saved(party).mover:
        await party.move()
    await live.until(lambda: trouble.hits)
    await live.click(waiter, hand, "refresh").answer()
    await live.until(lambda: hand.buttons("move"))
    await party.move()
    ids, version = hand.ids, hand.version
    trouble.release()
    await live.until(lambda: hand.version > version + 1)
    assert hand.ids == ids


@pytest.mark.parametrize(
    "what",
    [
        {"status": 429, "retry_after": 0.01},
        {"status": 500},
        {"status": 503},
        {"reset": True},
        {"reset": True, "done": True},
    ],
    ids=str,
)
async def test_play_goes_on_when_each_kind_of_request_fails_once(live, what):
    party = await begun(live)
    tap = await party.turn()
    kinds = ("callback", "token_edit", "post")
    troubles = [live.trouble(kind_in(party, kind), times=1, **what) for kind in kinds]
    click = party.press(tap)
    # discord.py waits a second before it tries again.
    await live.until(lambda: click.answers, skipping=4)
    await later(party, 21)
    await live.until(lambda: party.channel.alerts, skipping=4)
    await shown(party)
    assert was_accepted(click) and all(trouble.hits for trouble in troubles)
    assert len(party.channel.alerts) == len(party.channel.tables) == 1
    await party.move()
    await live.until(lambda: not party.channel.alerts)


async def test_a_first_answer_that_arrived_unconfirmed_is_not_sent_twice(live):
    party = Party(live)
    before = live.rest.refusals[40060]
    live.trouble(kind_in(party, "callback"), times=1, reset=True, done=True)
    await party.begin()
    assert live.rest.refusals[40060] == before + 1
    assert len(party.channel.tables) == 1


async def test_a_hand_never_goes_into_a_public_answer_that_another_bot_made(live):
    party = await begun(live)
    person = party.people[0]
    trouble = live.trouble(kind_in(party, "callback"), times=1, hold=True)
    command = live.command(person, party.channel, "hand")
    await live.until(lambda: trouble.hits)
    command.acknowledged_in, command.original = 0, party.table
    trouble.release()
    hand = await command.answer()
    assert hand.owner is person and hand.buttons("refresh")
    assert not party.table.buttons("refresh")


async def test_a_move_acknowledged_past_the_deadline_stands(live):
    party = await begun(live)
    tap = await party.turn()
    trouble = live.trouble(kind_in(party, "callback"), times=1, hold=True)
    click = party.press(tap)
    await live.until(lambda: trouble.hits)
    click.sent_at -= live.rest.deadline
    trouble.release()
    await live.until(lambda: tap.id not in tap.message.ids)
    await shown(party)
    assert click.acknowledged_in is None and saved(party).move_count > 0


async def test_old_tokens_are_left_alone_and_an_old_table_is_replaced(live):
    party = await begun(live)
    table, expired = party.table, live.rest.refusals[50027]
    live.age(901)
    await play(party, 3)
    await shown(party)
    assert party.table is table and party.channel.table_writes[-1].kind == "edit"
    live.age(OLDEST - 901)
    await play(party, 1)
    await live.until(lambda: table not in party.channel.tables)
    assert len(party.channel.tables) == 1 and live.rest.refusals[50027] == expired


async def test_a_channel_out_of_edits_waits_for_its_limit_while_play_goes_on(live):
    party = await begun(live)
    live.age(901)
    await play(party, 2)
    live.rest.limits = Limits(live.clock)
    writes, refused = len(party.channel.table_writes), live.rest.refusals["channel edit"]
    while len(party.channel.table_writes) < writes + CHANNEL.requests:
        await play(party, 1)
    await play(party, 3)
    await later(party, CHANNEL.seconds)
    await shown(party)
    assert live.rest.refusals["channel edit"] == refused


async def test_a_follow_up_that_may_have_arrived_is_not_sent_again(live):
    party = Party(live)
    trouble = live.trouble(kind_in(party, "follow_up"), status=502, done=True)
    live.command(party.people[0], party.channel, "join")
    await live.until(lambda: trouble.hits)
    # discord.py would try again after one second, and again after three.
    for _ in range(3):
        await later(party, 2)
    assert len(trouble.hits) == 1


async def test_a_hung_request_is_given_up_after_half_a_minute(live):
    party = await begun(live)
    trouble = live.trouble(table_edits_in(party), hold=True, times=1)
    await play(party, 1)
    await live.until(lambda: trouble.hits)
    await later(party, REQUEST_TIMEOUT + 1)
    await shown(party)
