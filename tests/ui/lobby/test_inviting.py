"""/join invite: and Call players."""

from tests.sent import ANY, Watch


def pings(sent):
    bodies = (r.json.get("data", r.json) for r in sent(ANY) if isinstance(r.json, dict))
    mentions = (body.get("allowed_mentions") or {} for body in bodies)
    return [int(id_) for each in mentions for id_ in each.get("users", []) + each.get("roles", [])]


async def test_an_invitation_seats_the_caller_and_pings_the_guest_once(club):
    ann, bob = club.people(2)
    sent = Watch(club)
    invitation = await club.say(ann, "join", invite=bob)
    assert not invitation.private and "**ann** invites you" in invitation.text
    assert "did not ping" in (await club.say(ann, "join", invite=bob)).text
    await club.say(ann, "leave")
    assert "did not ping" in (await club.say(ann, "join", invite=bob)).text
    assert pings(sent) == [bob.id]
    await club.tap(bob, invitation, "Join")
    assert [player.name for player in club.live().players] == ["ann", "bob"]
    assert "at this table already" in (await club.say(ann, "join", invite=bob)).text
    assert "another person" in (await club.say(ann, "join", invite=ann)).text


async def test_call_players_pings_the_servers_role_now_and_then(club):
    ann, bob = club.people(2)
    await club.lobby([ann])
    assert "Call players" not in club.table().labels
    role = club.guild.create_role("cards", mentionable=True)
    await club.as_bot(club.services.settings.change(club.guild.id, call_role=role.id))
    await club.tap(ann, club.table(), "Add computer")
    sent = Watch(club)
    assert "Take a seat first" in (await club.tap(bob, club.table(), "Call players")).text
    call = await club.tap(ann, club.table(), "Call players")
    assert not call.private and call.starting("join")
    assert "less than 15 minutes" in (await club.tap(ann, club.table(), "Call players")).text
    assert pings(sent) == [role.id]
