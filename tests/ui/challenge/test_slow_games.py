"""A game of a day a turn: its pings, the moves that the bot makes, and what follows it."""

from danish.games import Actor
from danish.games.result import no_shows
from danish.series import series_of
from danish.settings.setup import DAY
from danish.ui.delivery.alert import STILL_THERE

HOUR = 3600
LONG = ["4H 5H 6H 9H", "5D 9D KD KC"]


async def rigged(club, hands, **cards):
    """The first of the two is to move, and both have been gone for an hour."""
    ann, bob = people = club.people(2)
    await club.tap(bob, await club.say(ann, "challenge", opponent=bob), "Accept")
    (thread,) = club.channel.threads
    await club.rig(people, hands, channel=thread, **cards)
    await club.env.advance_time(HOUR)
    return ann, bob, thread


async def visit(club, person, thread, move):
    hand = await club.tap(person, club.alerts(thread)[-1], "hand")
    assert hand.pictures
    return await club.tap(person, hand, next(i for i in hand.starting("move") if i.endswith(move)))


def pings(club):
    sent = (r.json for r in club.env.backend.http_requests if r.method == "POST" and r.json)
    return [body["content"] for body in sent if body.get("allowed_mentions", {}).get("users")]


async def test_only_moves_are_made_and_told_and_whoever_is_there_is_not_pinged(club):
    ann, bob, thread = await rigged(club, ["4H 9H AH AD AC", "4D 5D KD"])
    before = len(pings(club))
    await visit(club, ann, thread, "1x9")
    table = club.live(thread)
    assert table.awaited == [ann.id] and table.move_count == 2 and not table.stand_in
    assert table.players[1].yet_to_move and len(pings(club)) == before
    await club.env.advance_time(STILL_THERE + 1)
    (ping,) = pings(club)[before:]
    assert ping.startswith(f"<@{ann.id}> it’s your turn!\nbob plays K\n⏱️")
    assert "only moves and blind flips" in (await club.say(bob, "rules", thread)).text


async def test_blind_flips_are_made_but_do_not_count_as_coming_to_the_table(club):
    _, bob, thread = await rigged(club, ["QH KH KD AH", ""], down=["", "4D 4C 4S"])
    await club.env.advance_time(DAY)
    table = club.live(thread)
    assert table.stand_in[0] == 0 and 1 not in table.stand_in and table.move_count > 1
    assert no_shows(table) == {0} and table.players[table.seat_of(bob.id)].yet_to_move


async def test_one_reminder_has_the_deadline_that_an_outage_has_moved(club):
    ann, _, thread = await rigged(club, LONG)
    before = len(pings(club))
    await club.restart(down_for=10 * HOUR)
    await club.env.advance_time(0.8 * DAY - HOUR - 300)
    assert len(pings(club)) == before
    await club.env.advance_time(600)
    deadline = club.games.latest(club.live(thread).id).deadline
    (reminder,) = club.alerts(thread)
    assert reminder.text.startswith(f"<@{ann.id}> a reminder")
    assert abs(int(reminder.text.split("<t:")[1][:-3]) - deadline) < 2

    await club.env.advance_time(4 * HOUR)
    await club.restart(down_for=8 * HOUR)
    await club.env.advance_time(4 * HOUR)
    assert len(pings(club)) == before + 1 and not club.live(thread).move_count


async def test_the_result_is_pinged_once_and_a_rematch_days_later_goes_on_with_the_series(club):
    ann, bob, thread = await rigged(club, ["KH KD", "4D 5D"])
    for number in (1, 2):
        game_id, before = club.live(thread).id, len(pings(club))
        await visit(club, ann, thread, "2xK")
        await club.restart()
        (told,) = pings(club)[before:]
        assert told.startswith(f"<@{ann.id}> <@{bob.id}> the game is over.\n🏆 **ann** wins!")
        series = await club.as_bot(series_of(club.services.store, thread.id, game_id))
        assert series.games == number
        if number == 1:
            await club.tap(ann, club.table(thread), "rematch")
            await club.env.advance_time(20 * HOUR)
            await club.tap(bob, club.alerts(thread)[-1], "join")
            await club.rig([ann, bob], ["KH KD", "4D 5D"], channel=thread)
            await club.env.advance_time(HOUR)


async def test_a_damaged_slow_game_is_set_aside_though_it_is_read_after_the_start(club, caplog):
    _, _, thread = await rigged(club, LONG)
    with club.database() as db:
        damage = "UPDATE tables SET document = json_set(document, '$.record.first', 9)"
        await club.restart(lambda: db.execute(damage))
        assert db.execute("SELECT count(*) FROM set_aside").fetchone() == (1,)
    assert club.live(thread) is None and "set aside" in caplog.text
    caplog.clear()


async def test_a_lone_player_who_is_away_does_not_lose_a_slow_game_to_a_join(club):
    ann, bob = club.people(2)
    thread = await club.thread("corner")
    await club.lobby([ann], thread)
    table = club.live(thread)
    await club.as_bot(club.games.amend(table.id, Actor(ann.id), clock=DAY))
    await club.say(ann, "start", thread)
    assert "down for the next one" in (await club.say(bob, "join", thread)).text
    await club.env.advance_time(HOUR)
    assert club.live(thread).id == table.id
