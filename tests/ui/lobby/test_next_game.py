"""From one game to the next: Rematch, the queue, and what the channel remembers."""

from danish.engine import PRESETS


def names(club):
    return sorted(player.name for player in club.live().players)


async def played(club, people, *, queued=(), computers=0, rules=PRESETS["danish"]):
    """A game that the last person loses, and its result."""
    await club.lobby(people, computers=computers)
    hands = [*["4C"] * (len(people) - 1), "5C 6C 9C", *["AC"] * computers]
    await club.rig(people, hands, rules=rules)
    for person in queued:
        await club.say(person, "join")
    await club.finish(people)
    return [message for message in club.messages() if message.starting("rematch")][-1]


async def test_the_last_rematch_tap_deals_and_the_first_move_is_two_taps_away(club):
    ann, bob, cy = people = club.people(3)
    result = await played(club, people)
    await club.tap(bob, result, "Rematch")
    await club.tap(ann, result, "Rematch")
    assert "⏳ **cy**" in club.table().text and "⏳ **ann**" not in club.table().text
    await club.tap(cy, result, "Rematch")
    for person in people:
        await club.tap(person, club.hand(person), "Ready")
    assert club.hand(club.mover(people)).starting("move")


async def test_whoever_is_missing_can_be_started_without(club):
    ann, bob, _ = people = club.people(3)
    result = await played(club, people)
    for person in (ann, bob):
        await club.tap(person, result, "Rematch")
    await club.tap(ann, club.table(), "Start")
    assert names(club) == ["ann", "bob"]


async def test_with_someone_queued_a_rematch_keeps_the_computers_the_dealer_and_its_owner(club):
    ann, bob, cy = club.people(3)
    result = await played(club, [ann, bob], queued=[cy], computers=1, rules=PRESETS["pub"])
    assert names(club) == ["Pip", "cy"]
    await club.restart()
    await club.tap(ann, result, "Rematch")
    assert "👑 **ann**" in club.table().text
    await club.tap(bob, result, "Rematch")
    table = club.live()
    assert table.phase == "swap" and names(club) == ["Pip", "ann", "bob", "cy"]
    assert table.players[table.dealer].name == "bob" and table.setup.rules == PRESETS["pub"]


async def test_after_a_stopped_game_the_queues_lobby_follows_settings_that_changed_meanwhile(club):
    *people, cy = club.people(3)
    boss = club.person("boss", manage_guild=True)
    await club.rig(people, ["4C", "5C"])
    await club.say(cy, "join")
    await club.env.advance_time(1)
    await club.choose(boss, await club.say(boss, "settings"), "classic")
    for person in people:
        await club.say(person, "stop")
    assert club.live().setup.rules == PRESETS["classic"]


async def test_an_old_rematch_button_leaves_a_strangers_lobby_as_it_is(club):
    ann, bob, cy = club.people(3)
    result = await played(club, [ann, bob], computers=1)
    await club.say(cy, "join")
    for person in (ann, bob):
        await club.tap(person, result, "Rematch")
    assert club.live().phase == "lobby" and names(club) == ["ann", "bob", "cy"]
    assert "👑 **cy**" in club.table().text


async def test_someone_who_played_computers_is_dealt_in_by_one_tap(club):
    (ann,) = club.people(1)
    await club.say(ann, "start", level="easy")
    await club.tap(ann, club.hand(ann), "ready")
    await club.move([ann])
    await club.say(ann, "leave")
    hand = await club.tap(ann, club.table(), "Rematch")
    assert "Ready" in hand.labels
    assert {player.level for player in club.live().players} == {None, "easy"}


async def test_a_channel_remembers_its_rules_and_clock_until_the_settings_change(club):
    (ann,) = club.people(1)
    boss, other = club.person("boss", manage_guild=True), club.guild.create_text_channel("more")
    await club.lobby([ann])
    panel = await club.choose(ann, await club.tap(ann, club.table(), "Rules"), "pub")
    await club.choose(ann, await club.tap(ann, panel, "Table"), "300")
    for command in ("start", "stop"):
        await club.say(ann, command)
    await club.restart()
    for channel in (club.channel, other):
        await club.say(ann, "join", channel)
    assert (club.live().setup.rules, club.live().setup.clock) == (PRESETS["pub"], 300)
    assert (club.live(other).setup.rules, club.live(other).setup.clock) == (PRESETS["danish"], 60)
    await club.say(ann, "leave")
    await club.choose(boss, await club.say(boss, "settings"), "classic")
    await club.say(ann, "join")
    assert (club.live().setup.rules, club.live().setup.clock) == (PRESETS["classic"], 60)


async def test_a_moderators_start_command_seats_them(club):
    await club.lobby(club.people(1))
    await club.say(club.person("mod", manage_messages=True), "start")
    assert names(club) == ["ann", "mod"]


async def test_a_double_tap_on_remove_seat_removes_one(club):
    (ann,) = club.people(1)
    await club.lobby([ann], computers=3)
    seats = await club.tap(ann, club.table(), "Seats")
    (remove,) = seats.starting("unseat")
    assert not (await club.tap(ann, seats, remove)).starting("unseat")
    await club.tap_stale(ann, seats, remove)
    assert len(club.live().players) == 3


async def test_two_computers_of_one_level_have_their_own_names_and_faces(club):
    await club.lobby(club.people(1), computers=2)
    assert "🦊 **Pip 🤖** · Normal\n🦉 **Olive 🤖** · Normal" in club.table().text


async def test_an_older_results_rematch_waits_for_the_newest_player(club):
    ann, bob, cy = club.people(3)
    older = await played(club, [ann, bob])
    await played(club, [ann, bob, cy])
    for person in (ann, bob):
        await club.tap(person, older, "Rematch")
    assert club.live().phase == "lobby" and "⏳ **cy**" in club.table().text


async def test_someone_removed_from_a_lobby_is_told(club):
    ann, bob = people = club.people(2)
    await club.lobby(people)
    await club.restart()
    await club.tap(ann, await club.tap(ann, club.table(), "Seats"), "Remove seat")
    (told,) = club.alerts()
    assert told.text.startswith(f"<@{bob.id}>, your seat in this lobby was removed")
