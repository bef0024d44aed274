"""/daily: one deal a day, one try, a streak and a board."""

import json
import re
from datetime import UTC, datetime, timedelta
from random import Random

from danish.daily import deals
from danish.engine import DANISH, PRESETS
from danish.players import WorkerPool
from danish.storage import boards, daily
from danish.text.choices import spell
from tests.storage.results import everything_in
from tests.ui.solo.helpers import (
    DAY,
    LONGER,
    LOSING,
    WINNING,
    cards_in,
    count,
    make_move,
    play_out,
    rigged,
    saved,
    step,
    without_pictures,
)
from tests.ui.standings.helpers import attached, listed

SECRET = b"secret 10"
#: The 10 burns, and the ace wins.
TWO_MOVES = ("10H AH", "4C 5C 6C")


def now(club):
    with club.env._bot_scope():
        return club.services.now()


def today(club):
    return datetime.fromtimestamp(now(club), UTC).date()


def set_secret(club, secret=SECRET):
    with club.database() as db:
        db.execute("UPDATE daily_secret SET secret = ?", [secret])


async def finish(club, person, hands=WINNING, channel=None):
    screen = await rigged(club, person, hands, "daily", channel)
    if hands == TWO_MOVES:
        await make_move(club, person, screen, "10")
    return await play_out(club, person, channel)


async def give_up(club, person):
    await club.say(person, "daily")
    return await club.tap(person, await club.say(person, "leave"), "gave_up")


def board_of(screen):
    return re.findall(r"`(\d+)\.` _*\*\*(.+?)\*\*_* (.*)", screen.text.replace("\\", ""))


async def test_the_same_moves_give_the_same_game_whoever_wherever_and_across_restarts(club):
    set_secret(club)
    elsewhere = club.env.create_guild("elsewhere")
    channel = elsewhere.create_text_channel("cards")
    ann, pip = club.person("ann"), club.person("Pip", guild=elsewhere)
    await without_pictures(club)
    await without_pictures(club, elsewhere, rules=PRESETS["classic"].to_json(), hints=True)
    assert (await club.services.settings.of(elsewhere.id)).setup.rules != DANISH

    # The screening's own game on this deal, which the bot must match move for move.
    deal = await club.as_bot(club.services.daily.deal(today(club)))
    seat, end = deals.play(deal, "normal", Random(0))
    for person, where in ((ann, None), (pip, channel)):
        await club.say(person, "daily", where)
        await step(club, person, where)
        while game := saved(club.config.database, person, "daily"):
            turn = game.table.move_count
            await club.say(person, "play", where, move=spell(end.public.history[turn].move))
            if person is pip and turn in range(8, 12):
                await club.restart()

    first, second = club.finished()
    assert first.record.start == second.record.start and first.record.moves == second.record.moves
    assert first.record.end() == end and first.seats[seat].user_id == ann.id
    assert len(first.record.moves) > 20 and end.public.rules == DANISH
    exported = first.to_json()
    assert (exported["daily"], exported["rated"]) == (str(today(club)), False)


async def test_a_second_try_is_refused_and_the_next_days_deal_differs(club):
    ann, database = club.person("ann"), club.config.database
    await club.say(ann, "daily")
    assert "One try" in club.private(ann).text
    first = saved(database, ann, "daily")
    resumed = await club.say(ann, "daily")
    assert saved(database, ann, "daily") == first and "no second try" in resumed.text
    question = await club.tap(ann, resumed, "Give up")
    assert "You gave up" in (await club.tap(ann, question, "gave_up")).text

    await club.restart()
    again = await club.say(ann, "daily")
    assert "You gave up" in again.text and count(club, "tables") == 0
    midnight = int(re.search(r"next deal comes <t:(\d+):R>", again.text)[1])
    assert midnight % DAY == 0 and 0 < midnight - now(club) <= DAY

    await club.env.advance_time(midnight - now(club) - 5)
    assert "You gave up" in (await club.say(ann, "daily")).text
    await club.env.advance_time(10)
    await club.say(ann, "daily")
    second = saved(database, ann, "daily")
    assert (
        second.start.stock != first.start.stock
        and second.table.origin.seed != first.table.origin.seed
    )


async def test_the_deal_comes_from_the_databases_secret(club):
    stocks = []
    for person, secret in zip(club.people(3), (b"one", b"another", b"one"), strict=True):
        set_secret(club, secret)
        await club.say(person, "daily")
        stocks.append(saved(club.config.database, person, "daily").start.stock)
    assert stocks[0] == stocks[2] != stocks[1]


async def test_the_screened_deal_is_chosen_once_and_kept(club, monkeypatch):
    trials, day = [], today(club)

    async def lead(_, work):
        candidate, _ = work.args
        trials.append(candidate)
        return int(candidate == deals.candidate_deal(SECRET, day, 2))

    set_secret(club)
    for name, value in {"CANDIDATES": 12, "TRIALS": 6}.items():
        monkeypatch.setattr(deals, name, value)
    monkeypatch.setattr(WorkerPool, "run_in_background", lead)
    ann, bob = club.people(2)
    await club.say(ann, "daily")
    played = len(trials)
    await club.restart()
    await club.say(bob, "daily")
    assert len(trials) == played
    seeds = {
        saved(club.config.database, person, "daily").table.origin.seed for person in (ann, bob)
    }
    assert seeds == {trials[-1].replies} and len(set(trials)) == 3


async def test_midnight_in_mid_game_loses_nothing(club):
    ann, bob = club.people(2)
    began = today(club)
    await finish(club, bob, LOSING)
    screen = await rigged(club, ann, TWO_MOVES, "daily")
    assert f"Daily deal {began}" in (await make_move(club, ann, screen, "10")).text
    await club.restart(down_for=DAY)

    resumed = await club.say(ann, "daily")
    assert f"deal of {began}, and it counts for that day" in resumed.text
    result = await make_move(club, ann, resumed, "A")
    assert f"Daily deal {began}" in result.text and "next deal" not in result.text
    assert [name for _, name, _ in board_of(result)] == ["ann", "bob"]

    await club.tap(ann, result, "Play today’s deal")
    result = await finish(club, ann)
    assert "2 days in a row" in result.text and len(board_of(result)) == 1
    days = [game.tags["daily"] for game in club.finished()]
    assert days == [str(began), str(began), str(began + timedelta(1))]


async def test_hints_are_off(club):
    ann = club.person("ann")
    assert "Hint" not in (await club.say(ann, "daily")).labels
    assert "Hint" not in (await rigged(club, ann, LONGER, "daily")).labels
    answer = await club.say(ann, "hint")
    assert "no hints in the daily deal" in answer.text


async def test_the_board_ranks_by_result_then_margin_then_moves(club):
    games = {
        "lost_big": LOSING,
        "slow": TWO_MOVES,
        "narrow": ("9H", "4C"),
        "lost_small": ("4H 5H", "KC"),
        "quick": WINNING,
        "as_quick": WINNING,
    }
    await give_up(club, quitter := club.person("quitter"))
    for name, hands in games.items():
        await finish(club, club.person(name), hands)
    result = await club.say(quitter, "daily")
    assert board_of(result) == [
        ("1", "quick", "🏆 +3 · 1 move"),
        ("1", "as_quick", "🏆 +3 · 1 move"),
        ("3", "slow", "🏆 +3 · 2 moves"),
        ("4", "narrow", "🏆 +1 · 1 move"),
        ("5", "lost_small", "💩 −1 · 1 move"),
        ("7", "quitter", "🏳️ gave up"),
    ]
    assert "7 players" in result.text and club.messages() == []
    assert (await club.services.store.browse(boards.board, club.guild.id, 0)).rows == ()


async def test_a_board_has_those_who_opened_daily_on_that_server_under_their_labels(club):
    elsewhere = club.env.create_guild("elsewhere")
    channel = elsewhere.create_text_channel("cards")
    ann, namesake = club.person("ann", nick="Robin"), club.person("bob", nick="Robin")
    abroad = elsewhere.add_member(ann.user, nick="Annie")
    await finish(club, club.person("cy", guild=elsewhere), LOSING, channel)
    await finish(club, ann)
    assert [row[1] for row in board_of(await finish(club, namesake))] == ["Robin", "Robin (2)"]
    assert [row[1] for row in board_of(await club.say(abroad, "daily", channel))] == ["Annie", "cy"]

    in_dm = club._answer(await ann.user.slash("daily"))
    assert "You won" in in_dm.text and "Boards are for servers" in in_dm.text

    # Whoever stays away from a server is not shown there for ever.
    await club.restart(down_for=31 * DAY)
    await finish(club, abroad, channel=channel)
    assert [row[1] for row in board_of(await finish(club, namesake))] == ["Robin (2)"]


async def test_a_streak_outlives_its_games_and_ends_with_a_missed_day(club):
    ann = club.person("ann")
    with club.database() as db:
        for ago in (*range(1, 100), 101):
            row = [ann.id, str(today(club) - timedelta(ago))]
            db.execute("INSERT INTO daily_results VALUES (?, ?, 'lost', 1, 1, 0)", row)
    assert "100 days in a row" in (await finish(club, ann, LOSING)).text
    await club.restart(down_for=91 * DAY)
    assert club.finished() == [] and count(club, "daily_results") == 101
    assert "Day 1 of your streak" in (await finish(club, ann)).text


async def test_the_score_is_saved_with_the_result_or_neither_is(club):
    ann, club.expected_errors = club.person("ann"), True
    screen = await rigged(club, ann, WINNING, "daily")
    with club.database() as db:
        db.execute(
            "CREATE TRIGGER cut BEFORE INSERT ON daily_results BEGIN SELECT RAISE(ABORT, ''); END"
        )
        assert "nothing changed" in (await make_move(club, ann, screen, "9")).text
        db.execute("DROP TRIGGER cut")
    assert club.finished() == []
    await club.restart()
    assert "You won" in (await make_move(club, ann, screen, "9")).text


async def test_share_has_no_spoiler_and_no_route_opens_anothers_game(club):
    ann, bob = club.person("ann"), club.person("bob", administrator=True)
    result = await finish(club, ann, TWO_MOVES)
    line = await club.tap(ann, result, "Share")
    assert not line.private and line.ids == ["daily"]
    assert line.text == f"📅 Daily deal {today(club)}: **ann** won by 3 cards in 2 moves."
    assert "already" in (await club.tap(ann, result, "Share")).text
    (game,) = club.finished()
    assert listed(await club.say(ann, "history")) == [game.id]
    assert "AH" in cards_in(await club.tap(ann, result, "Log"))

    controls = ["replay:{}", "replay_at:{}:0:0:last:2", "log:{}"]
    controls += ["history_open:0:0:{}", "replay_record:{}", "log_page:{}:first", "review:{}"]
    controls += [
        "review_page:{}:0",
        "review_retry:{}:0",
        "ask_void:{}:0:0",
        "rematch:{}",
        "solo_again:{}",
    ]
    for begun in (False, True):
        if begun:
            assert "Ready" in (await club.tap(bob, line, "daily")).labels
        for command in ("replay", "review"):
            assert "no finished game" in (await club.say(bob, command, game=str(game.id))).text
            assert not (await club.say(bob, command)).pictures
            assert await bob.autocomplete(club.channel, command, "game", "") == []
        assert listed(await club.say(bob, "history", player=ann)) == []
        for control in controls:
            answer = await club.tap_stale(bob, line, control.format(game.id))
            assert "no finished game" in answer.text, control
    own = saved(club.config.database, bob, "daily").table.id
    assert "no finished game" in (await club.say(bob, "replay", game=str(own))).text


async def test_privacy_exports_and_erases_results_and_boards(club):
    ann, zed = club.person("ann"), club.person("zebedee")
    await finish(club, ann)
    result = await finish(club, zed, LOSING)
    privacy = await club.say(zed, "privacy")
    data = json.loads(attached(club, await club.tap(zed, privacy, "Send my data")))
    day, game_id = str(today(club)), club.finished()[1].id
    assert data["daily_deals"] == {
        "results": [{"day": day, "outcome": "lost", "margin": 2, "moves": 1, "game_id": game_id}],
        "boards": [{"guild_id": str(club.guild.id), "last_opened": day}],
        "tried_on": [day],
    }
    await club.tap(zed, await club.tap(zed, privacy, "Erase me"), "Yes, erase me")
    assert "has ended" in (await club.tap(zed, result, "Share")).text
    kept = everything_in(club.config.database)
    assert b"zebedee" not in kept and b"%d" % zed.id not in kept
    assert count(club, "daily_results") == count(club, "daily_players") == 1
    assert [row[1] for row in board_of(await club.say(ann, "daily"))] == ["ann"]


async def test_a_departed_servers_board_goes_and_its_players_keep_their_streaks(club):
    ann, day = club.person("ann"), today(club)
    await finish(club, ann)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(down_for=31 * DAY)
    assert count(club, "daily_players") == 0
    assert await club.services.store.read(daily.streak, ann.id, day) == 1


async def test_it_reads_in_italian(club):
    with club.speaking("it"):
        result = await finish(club, club.person("ada"))
    assert "Hai vinto" in result.text and "aveva ancora 3 carte. Hai fatto 1 mossa" in result.text
