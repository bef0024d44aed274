"""Calling a game off."""

import pytest

HANDS = ["4C 5C 6C 9C JC", "4H 5D 6D 9D JD", "4S 5H 6H 9H JH"]
DOWN = ["KC", "KD", "KH"]


@pytest.mark.parametrize("how", ["leaves", "goes away"])
async def test_the_vote_is_recounted_when_the_last_to_agree_is_gone(club, how):
    ann, bob, cy = people = club.people(3)
    await club.rig(people, HANDS, down=DOWN)
    if how == "goes away":
        await club.env.advance_time(61)
        await club.move(people)
        await club.move(people)
    await club.tap(cy, await club.say(bob, "stop"), "Agree to stop")
    assert club.live()
    await (club.say(ann, "leave") if how == "leaves" else club.env.advance_time(61))
    assert "called off" in club.table().text and club.finished() == []


async def test_leaving_when_the_other_has_asked_to_stop_is_still_a_loss(club):
    ann, bob = people = club.people(2)
    await club.rig(people, HANDS[:2], down=DOWN[:2])
    await club.move(people)
    await club.say(ann, "stop")
    await club.say(bob, "leave")
    assert "**bob** is the Shithead" in club.table().text


async def test_a_withdrawn_request_loses_its_message_and_its_button(club):
    ann, bob, _ = people = club.people(3)
    await club.rig(people, HANDS, down=DOWN)
    (agree,) = (await club.say(ann, "stop")).starting("stop")
    await club.move(people)
    assert not [message for message in club.messages() if message.starting("stop")]
    assert "Nobody is asking" in (await club.tap_stale(bob, club.hand(bob), agree)).text
    assert not club.live().stop_votes


async def test_a_playing_moderator_is_asked_first_and_named_if_they_overrule(club):
    mod = club.person("mod", manage_messages=True)
    await club.begin([*club.people(1), mod])
    assert "stopped nothing" in (await club.tap(mod, await club.say(mod, "stop"), "Carry on")).text
    await club.tap(mod, await club.say(mod, "stop"), "This game, if all agree")
    assert len(club.live().stop_votes) == 1 and "**mod** asked" in club.messages()[-1].text
    await club.tap(mod, await club.say(mod, "stop"), "This game now, as moderator")
    assert "**mod** called this game off as a moderator" in club.table().text


async def test_the_public_request_never_lists_someone_who_has_agreed(club):
    ann, bob, _ = people = club.people(3)
    await club.rig(people, HANDS, down=DOWN)
    answer = await club.tap(bob, await club.say(ann, "stop"), "Agree to stop")
    assert "**cy**" in answer.text and "bob" not in answer.text
    (request,) = [m for m in club.messages() if m.starting("stop") and m.id != club.table().id]
    assert "bob" not in request.text
    assert "**ann** and **bob** want to call the game off" in club.table().text
