"""Hands are edited in place while they can be seen. When they cannot, an alert calls."""

from dataclasses import replace

import pytest

from danish.games import Changed
from danish.settings.setup import DAY
from tests.sent import CALLBACK, POST, Watch, fail, token_of

from .scene import begin, chat, deadline_in, is_current, pass_turn


def called(club, channel=None):
    return [alert.text.split()[0] for alert in club.alerts(channel)]


def hands(club, person):
    return [m.id for m in club.messages(person) if m.starting("refresh")]


async def test_the_alert_comes_after_twenty_seconds_pings_one_person_and_goes_with_the_move(club):
    people = await begin(club)
    sent = Watch(club)
    await club.env.advance_time(12)
    assert not called(club)
    await club.env.advance_time(30)
    assert called(club) == [people[0].mention]
    (request,) = sent(POST)
    assert request.json["allowed_mentions"] == {"parse": [], "users": [people[0].id]}
    assert request.json["content"] and club.alerts()[0].ids == ["hand"]
    await club.move(people)
    assert not called(club)


async def test_a_buried_hand_is_called_at_once_and_answered_afresh(club):
    people = mover, _ = await begin(club)
    (old,) = hands(club, mover)
    await chat(club, mover, 7)
    assert not called(club)
    await chat(club, mover, 1)
    assert called(club) == [mover.mention]
    await club.move(people)
    (new,) = hands(club, mover)
    assert new != old
    # The move has brought the table down too, so the next tap puts the hand under it for good.
    under = await club.tap(mover, club.hand(mover), "refresh")
    await club.tap(mover, under, "refresh")
    assert hands(club, mover) == [under.id] and under.id > club.table().id


@pytest.mark.parametrize(("code", "status"), [(10008, 404), (10015, 404), (50027, 401), (0, 503)])
async def test_a_hand_that_cannot_be_edited_is_forgotten_and_its_owner_called(club, code, status):
    people = _, waiter = await begin(club)
    route, sent = token_of(club, club.hand(waiter)), Watch(club)
    fail(club, route, code, status, times=None)
    await pass_turn(club, people)
    assert called(club) == [waiter.mention]
    hand = await club.tap(waiter, club.alerts()[0], "hand")
    assert hand.private and hand.starting("move")
    assert len(sent(route)) == 1


async def test_a_rejected_hand_is_sent_again_without_emojis(club):
    people = _, waiter = await begin(club)
    fail(club, token_of(club, club.hand(waiter)), 50035)
    await pass_turn(club, people)
    hand = club.hand(waiter)
    assert hand.starting("move") and "<:card" not in hand.text and not called(club)


async def test_after_a_turn_longer_than_a_token_the_alert_and_my_hand_bring_both_back(club):
    thread = await club.thread("slow")
    people = mover, waiter = await begin(club, channel=thread, clock=DAY)
    expired = [token_of(club, m) for m in (club.table(thread), club.hand(waiter, thread))]
    await club.env.advance_time(16 * 60)
    sent = Watch(club)
    assert called(club, thread) == [mover.mention]
    await club.tap(mover, club.alerts(thread)[0], "hand")
    await pass_turn(club, people, thread)
    assert called(club, thread) == [waiter.mention] and is_current(club, thread)
    assert (await club.tap(waiter, club.table(thread), "hand")).starting("move")
    assert not any(map(sent, expired))


async def test_the_deal_calls_only_those_who_have_waited_a_while(club):
    ann, bob, cy = club.people(3)
    await club.lobby([ann, bob])
    await club.env.advance_time(90)
    await club.say(cy, "join")
    await club.say(ann, "start")
    (alert,) = club.alerts()
    assert [p.mention in alert.text for p in (ann, bob, cy)] == [False, True, False]
    for person in (ann, bob, cy):
        await club.tap(person, club.hand(person), "ready")
    assert not called(club)


async def test_the_queue_is_called_when_its_lobby_opens(club):
    await begin(club)
    late = club.person("late")
    await club.say(late, "join")
    await club.say(club.person("mod", manage_messages=True), "stop")
    assert club.table().starting("start") and called(club) == [late.mention]


async def test_a_restart_keeps_the_alert_corrects_its_deadline_and_pings_nobody_again(club):
    people = await begin(club, clock=300)
    await club.env.advance_time(21)
    (old,), sent = club.alerts(), Watch(club)
    await club.restart(down_for=600)
    await club.env.advance_time(21)
    (new,) = club.alerts()
    assert new.id == old.id and not sent(POST)
    assert deadline_in(new) == pytest.approx(deadline_in(old) + 600, abs=3)
    await club.move(people)
    assert old.id not in [alert.id for alert in club.alerts()]


async def test_an_alert_that_fails_is_tried_again_under_the_same_nonce(club):
    mover, _ = await begin(club)
    sent = Watch(club)
    fail(club, POST, 0, 503, times=2)
    await club.env.advance_time(21)
    assert called(club) == [mover.mention]
    assert len(sent(POST)) == 3 and len({r.json["nonce"] for r in sent(POST)}) == 1


async def test_a_move_answered_too_late_stands_and_everything_catches_up(club):
    people = mover, _ = await begin(club)
    hand, sent = club.hand(mover), Watch(club)
    fail(club, CALLBACK, 10062, 404)
    result = await mover.click(hand.handle, custom_id=hand.starting("move")[0])
    assert not result.acknowledged and len(sent(CALLBACK)) == 1
    assert club.live().move_count > 0 and is_current(club)
    assert club.hand(mover).ids != hand.ids
    await club.move(people)


@pytest.mark.parametrize("code", [50035, 40005, 200000])
async def test_a_rejected_answer_is_given_in_plain_text(club, code):
    mover, _ = await begin(club)
    fail(club, CALLBACK, code)
    hand = await club.say(mover, "hand")
    assert hand.private and hand.starting("move") and "<:card" not in hand.text


async def test_an_answer_rejected_in_every_form_becomes_an_apology(club):
    club.expected_errors = True
    mover, _ = await begin(club)
    fail(club, CALLBACK, 50035, times=2)
    answer = await club.say(mover, "hand")
    assert answer.private and "Something went wrong" in answer.text


async def test_a_click_on_a_hand_that_has_just_vanished_gets_a_new_one(club):
    mover, _ = await begin(club)
    old = club.hand(mover)
    fail(club, CALLBACK, 10008, 404)
    new = await club.tap(mover, old, "refresh")
    assert new.private and new.id != old.id and new.starting("move")


async def test_an_alert_is_not_corrected_for_a_game_that_has_ended_meanwhile(club):
    async def two_announcements_at_once():
        news, delivery = club.games.latest(club.live().id), club.services.delivery
        delivery.hear(replace(news, deadline=news.deadline + 30))
        delivery.hear(Changed(news.table.ended("stopped")))

    await begin(club)
    await club.env.advance_time(21)
    assert club.alerts()
    await club.as_bot(two_announcements_at_once())
    assert not club.alerts()
