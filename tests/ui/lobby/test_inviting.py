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
    await club.tap(bob, invitation, "Join")
    assert [player.name for player in club.live().players] == ["ann", "bob"]
    assert not club.alerts()
    assert "at this table already" in (await club.say(ann, "join", invite=bob)).text
    assert "another person" in (await club.say(ann, "join", invite=ann)).text
    for person in (bob, ann):
        await club.say(person, "leave")
    assert "did not ping" in (await club.say(ann, "join", invite=bob)).text
    assert pings(sent) == [bob.id]


async def test_invitations_go_at_the_deal_or_with_their_guest_even_after_a_restart(club):
    ann, bob, cy = club.people(3)
    for guest in (bob, cy):
        await club.say(ann, "join", invite=guest)
    await club.restart()
    await club.as_bot(club.games.erase(cy.id))
    assert [alert.text.split(",")[0] for alert in club.alerts()] == [f"<@{bob.id}>"]
    await club.say(ann, "start")
    assert not club.alerts()


async def test_an_invitation_goes_with_its_lobby(club):
    ann, bob = club.people(2)
    await club.say(ann, "join", invite=bob)
    await club.say(ann, "leave")
    assert not club.messages()


async def test_an_invitation_to_the_next_game_goes_once_the_guest_has_queued(club):
    *people, cy = club.people(3)
    await club.begin(people)
    await club.tap(cy, await club.say(people[0], "join", invite=cy), "Join")
    assert club.live().queued(cy.id) and not any("invites" in m.text for m in club.messages())


async def test_an_invitation_goes_by_its_token_where_the_bot_is_not_installed(club):
    ann, bob = club.people(2)
    with club.as_guests(ann):
        await club.tap(bob, await club.say(ann, "join", invite=bob), "Join")
    assert len(club.live().players) == 2 and not club.alerts()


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
    await club.tap(bob, call, "Join")
    assert len(club.alerts()) == 1
    await club.say(ann, "start")
    assert not club.alerts()
