"""Our own messages do not part a hand from its table, and a parted hand has the picture itself."""

import pytest

from danish.ui.core.load import Load
from tests.sent import POST, Watch, token_of

from .scene import begin, chat, pass_turn

DOWN = ["4H 5C 6H"] * 3


def screen_of(club, person):
    """The ids of what a person sees, from the table down."""
    return [m.id for m in club.messages(person) if m.id >= club.table().id]


def together(club, person):
    hand = club.hand(person)
    return screen_of(club, person) == [club.table().id, hand.id] and not hand.pictures


async def ping_at_once(club, *people):
    for person in people:
        await club.as_bot(club.services.people_options.switch(person.id, "ping_at_once", True))


async def test_a_ping_goes_when_it_is_answered_and_does_not_come_again(club):
    mover, _ = await begin(club, clock=300, pictures=True)
    await club.env.advance_time(21)
    await club.tap(mover, club.alerts()[0], "hand")
    assert together(club, mover)
    sent = Watch(club)
    await club.env.advance_time(30)
    await club.restart()
    await club.env.advance_time(30)
    assert not club.alerts() and not sent(POST)


@pytest.mark.parametrize("button", ["Log", "Rules", "Options"])
@pytest.mark.parametrize("way_back", ["its own button", "the table", "the hand"])
async def test_a_screen_on_the_side_goes_when_its_reader_is_back(club, button, way_back):
    mover, waiter = await begin(club, pictures=True)
    source = club.hand(waiter) if button == "Options" else club.table()
    aside = await club.tap(waiter, source, button)
    await club.tap(mover, club.hand(mover), "refresh")
    assert aside.id in screen_of(club, waiter)
    if way_back == "the hand":
        await club.tap(waiter, club.hand(waiter), "refresh")
    else:
        await club.tap(waiter, club.table() if way_back == "the table" else aside, "hand")
    assert together(club, waiter)


async def test_a_log_that_becomes_the_hand_is_kept(club):
    mover, _ = await begin(club)
    await club.restart()
    hand = await club.tap(mover, await club.tap(mover, club.table(), "Log"), "hand")
    assert club.hand(mover).id == hand.id and hand.starting("move")


async def test_a_refusal_goes_with_the_next_move(club):
    people = mover, _ = await begin(club, pictures=True)
    refusal = await club.tap_stale(mover, club.table(), "nonsense")
    assert screen_of(club, mover)[-1] == refusal.id
    await club.move(people)
    assert together(club, mover)


async def test_what_was_asked_for_stays_and_the_hand_under_it_has_the_picture(club):
    mover, _ = await begin(club, pictures=True)
    solo = await club.say(mover, "solo")
    hand = await club.tap(mover, club.table(), "hand")
    assert screen_of(club, mover) == [club.table().id, solo.id, hand.id]
    assert hand.pictures and hand.starting("move")


async def test_a_parted_hand_follows_the_game_only_while_it_is_on_screen(club):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, ["4C 9C KC", "5C 9D KD", "6C 9H KH"], down=DOWN)
    await chat(club, ann, 1)
    assert (await club.say(cy, "hand")).pictures and not club.hand(ann).pictures
    await club.move(people)
    assert "**ann** plays" in club.hand(cy).text and club.hand(cy).pictures
    await chat(club, bob, 3)
    await club.move(people)
    assert club.hand(cy).pictures and club.hand(cy).starting("move")
    await club.move(people)
    assert not club.hand(cy).pictures
    route, sent = token_of(club, club.hand(cy)), Watch(club)
    await club.move(people)
    assert not sent(route)


async def test_a_busy_bot_gives_a_parted_mover_the_table_as_text(club, monkeypatch):
    mover, waiter = await begin(club, pictures=True)
    await chat(club, mover, 1)
    monkeypatch.setattr(Load, "overloaded", True)
    hand, waiting = await club.say(mover, "hand"), await club.say(waiter, "hand")
    assert not hand.pictures and "▶️" in hand.text and hand.starting("move")
    assert not waiting.pictures and "▶️" not in waiting.text


async def test_a_hand_follows_the_table_down(club):
    people = _, waiter = await begin(club, pictures=True)
    await club.say(waiter, "table")
    await pass_turn(club, people)
    assert club.hand(waiter).id < club.table().id and club.hand(waiter).pictures
    await club.move(people)
    assert all(together(club, person) for person in people)


async def test_ping_me_at_once_pings_once_as_the_turn_begins(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["4C 9C KC", "5C 10D KD"], down=DOWN[:2])
    await ping_at_once(club, bob)
    sent = Watch(club)
    await club.move(people)
    (alert,) = club.alerts()
    assert alert.text.startswith(bob.mention)
    await club.env.advance_time(25)
    assert len(sent(POST)) == 1
    await club.tap(bob, club.hand(bob), "10 · burns")
    assert club.mover(people) is bob and not club.alerts()
    await club.move(people)
    assert club.mover(people) is ann and len(sent(POST)) == 1


async def test_a_ping_at_once_does_not_betray_that_a_move_was_the_only_one(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["KC KS 2C 4D AS", "AD"], down=DOWN[:2])
    await ping_at_once(club, ann, bob)
    await club.as_bot(club.games.set_auto_play(club.live().id, bob.id, True))
    sent = Watch(club)
    await club.tap(ann, club.hand(ann), "K K")  # Bob picks up, and Ann leads again.
    await club.tap(ann, club.hand(ann), "A")  # Bob's only move is his ace.
    await club.env.advance_time(10)
    assert club.mover(people) is ann
    assert [each.json["allowed_mentions"]["users"] for each in sent(POST)] == [[bob.id], [ann.id]]


async def test_a_private_game_pings_nobody(club):
    (ann,) = club.people(1)
    await ping_at_once(club, ann)
    await club.tap(ann, await club.say(ann, "solo"), "ready")
    await club.env.advance_time(30)
    await club.tap(ann, club.private(ann), "move")
    await club.env.advance_time(30)
    assert not club.messages()
