"""Ratings and standings follow from the finished games, and from nothing else."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from danish.engine import Flip
from danish.ratings import SETTLED_AFTER, Skill, rate
from danish.storage import (
    Shards,
    Store,
    archive,
    boards,
    personal,
    profiles,
    servers,
    standings,
    tables,
    upkeep,
)
from danish.storage.retention import SERVER_RETENTION
from tests.storage import results
from tests.storage.results import save_result

from .results import (
    DAY,
    GUILD,
    NOW,
    everything_in,
    finish,
    query,
    result,
    saved_tables,
    standings_in,
    standings_of,
)

EVERY_SHARD = Shards.of(None, None)


def season_of_games(count, seed=0):
    """One a day up to now, with computers, erased people and ties."""
    rng = Random(seed)
    for number in range(1, count + 1):
        order = rng.sample([*range(1, 26), "easy", "hard", None], rng.choice([2, 2, 3, 5]))
        places = list(range(1, len(order) + 1))
        if rng.random() < 0.2:
            places[-1] = places[-2]
        yield result(number, order, places=places, ended_at=NOW - (count - number) * DAY)


async def fill(store, games):
    for game in games:
        await save_result(store, game, "{}")
    await standings_of(store).update(game.guild_id)


@pytest.fixture
def one_game_a_step(monkeypatch):
    monkeypatch.setattr(standings, "STEP", 0)
    monkeypatch.setattr("danish.storage.store._STEP_PAUSE", 0)


async def test_a_game_comes_back_whole_and_counts_once(store, path):
    game = result(7, [1, "hard", None, 2], stand_in=(3, 4), dealer=2, ending="lapsed")
    game = replace(game, record=replace(game.record, moves=game.record.moves[:30]))
    await save_result(store, game, "ended")
    await standings_of(store).update(GUILD)
    once = standings_in(path)
    await asyncio.gather(save_result(store, game, "ended"), save_result(store, game, "ended"))
    await standings_of(store).update(GUILD)
    assert standings_in(path) == once
    assert await store.read(archive.find, 7) == game
    assert await store.read(archive.find, 8) is None
    assert await saved_tables(store) == [(7, "ended")]


async def test_the_latest_game_is_the_channels_own(store):
    await finish(store, [1, 2], channel_id=1)
    wanted = await finish(store, [2, 1], channel_id=1)
    await finish(store, [1, 2], channel_id=2)
    assert await store.read(archive.latest, GUILD, 1) == wanted
    assert await store.read(archive.latest, GUILD, 3) is None


async def test_computers_are_neither_rated_nor_a_source_of_rating(store):
    alone = await finish(store, [1, "hard"])
    assert await standings_of(store).rating_changes(alone.id) == {}
    crowded = await finish(store, ["hard", 1, "easy", "easy", 2])
    plain = await finish(store, [3, 4])
    crowded, plain = (
        await standings_of(store).rating_changes(crowded.id),
        await standings_of(store).rating_changes(plain.id),
    )
    assert crowded == {1: plain[3], 2: plain[4]}
    assert plain[3].after > 1500 > plain[4].after


async def test_the_whole_order_counts_and_ties_move_alike(store):
    game = await finish(store, [1, 2, 3, 4, 5], places=[1, 2, 3, 4, 4])
    after = [
        change.after
        for _, change in sorted((await standings_of(store).rating_changes(game.id)).items())
    ]
    assert after[0] > after[1] > after[2] > after[3] == after[4]


def test_an_upset_moves_more_than_a_win_that_was_expected():
    strong, weak = Skill(1600, 40), Skill(1400, 40)
    expected, upset, draw = (rate([strong, weak], places) for places in ([1, 2], [2, 1], [1, 1]))
    assert 0 < expected[0].mu - strong.mu < upset[1].mu - weak.mu
    assert draw[0].mu < strong.mu
    assert draw[1].mu > weak.mu


async def test_a_rating_settles_and_a_new_season_starts_it_afresh(store):
    games = [await finish(store, [1, 2]) for _ in range(SETTLED_AFTER)]
    flags = [
        (await standings_of(store).rating_changes(game.id))[1].provisional for game in games[-2:]
    ]
    assert flags == [True, False]
    old = await store.browse(boards.board, GUILD, 1)
    await store.write(servers.new_season, GUILD, 1)
    game = await finish(store, [1, 2])
    assert await standings_of(store).rating_changes(game.id) == await standings_of(
        store
    ).rating_changes(games[0].id)
    assert (await store.browse(boards.board, GUILD, 1, season=1)).rows == old.rows
    assert (await store.browse(boards.board, GUILD, 1, "wins", since=NOW - DAY)).own.score == 1
    assert (await store.browse(profiles.profile, GUILD, 1, 1)).career.games == SETTLED_AFTER + 1


async def test_every_board_matches_a_count_by_hand(store):
    games = list(season_of_games(90))
    await fill(store, games)
    for days in (None, 30, 7):
        await check_boards(store, games, days)


async def check_boards(store, games, days):
    since = days and NOW - days * DAY
    totals = {}
    for game in games:
        if game.ended_at < (since or 0):
            continue
        for user, change in (await standings_of(store).rating_changes(game.id)).items():
            seat = next(seat for seat in game.seats if seat.user_id == user)
            mine = totals.setdefault(
                user, {"games": 0, "wins": 0, "shitheads": 0, "rating": 0 if days else 1500}
            )
            mine["games"] += 1
            mine["wins"] += [s for s in game.seats if s.place == 1] == [seat]
            mine["shitheads"] += seat.shithead
            mine["rating"] += change.after - change.before

    for measure in ("rating", "wins", "shitheads"):
        scores = {
            u: mine[measure] for u, mine in totals.items() if mine[measure] or measure == "rating"
        }
        expected = {
            (
                1 + sum(other > score for other in scores.values()),
                user,
                score,
                totals[user]["games"],
            )
            for user, score in scores.items()
        }
        pages = (await store.browse(boards.board, GUILD, 1, measure, since)).pages
        shown = [
            await store.browse(boards.board, GUILD, 1, measure, since, page=n) for n in range(pages)
        ]
        rows = [(r.rank, r.user_id, r.score, r.games) for board in shown for r in board.rows]
        assert len(rows) == len(expected) > 3
        assert set(rows) == expected
        assert [row[0] for row in rows] == sorted(row[0] for row in rows)
        assert await store.browse(boards.board, GUILD, 1, measure, since, page=99) == shown[-1]


async def test_a_clock_put_back_hides_no_game_from_a_period(store):
    await finish(store, [1, 2], ended_at=NOW)
    await finish(store, [1, 2], ended_at=NOW - 3600)
    assert (await store.browse(boards.board, GUILD, 1, "wins", NOW - DAY)).own.score == 2


async def test_move_stats_are_a_players_own_and_not_the_stand_ins(store):
    game = await finish(store, [1, 2])
    events = game.record.end().public.history
    for seat, user in enumerate([1, 2]):
        own = [event for event in events if event.seat == seat]
        flips = [event for event in own if isinstance(event.move, Flip)]
        career = (await store.browse(profiles.profile, GUILD, user, user)).career
        assert career.pickup == max(len(event.taken) for event in own) > 0
        assert career.burns == len([event for event in own if event.burned])
        assert career.flips == len(flips)
        assert career.good_flips == len([flip for flip in flips if not flip.taken])
    await finish(store, [3, 4], stand_in=tuple(range(len(events))))
    assert (await store.browse(profiles.profile, GUILD, 3, 3)).career[-4:] == (0, 0, 0, 0)


async def test_a_recount_repairs_the_standings_to_the_last_digit(store, path, one_game_a_step):
    games = list(season_of_games(60))
    await fill(store, games[:40])
    await store.write(servers.new_season, GUILD, 1)
    await fill(store, games[40:])
    right = standings_in(path)
    query(path, "UPDATE standings SET mu = 1, wins = 99")
    query(path, "DELETE FROM rivals")
    await upkeep.recount(store, GUILD)
    assert standings_in(path) == right
    assert query(path, "SELECT count(DISTINCT book) FROM results") == [(1,)]


async def test_voiding_during_play_equals_games_that_never_counted(
    store, path, tmp_path, one_game_a_step
):
    games = list(season_of_games(60))
    await fill(store, games[:40])
    assert await store.write(standings.set_voided, GUILD, 30, True)
    assert not await store.write(standings.set_voided, GUILD, 30, True)
    assert not await store.write(standings.set_voided, GUILD + 1, 31, True)
    recount = asyncio.create_task(upkeep.finish_recount(store, GUILD))
    await fill(store, games[40:45])
    assert not recount.done(), "games finish while it runs"
    await store.write(standings.set_voided, GUILD, 1, True)  # which the recount has already passed
    await fill(store, games[45:])
    await recount

    clean = await Store.open(tmp_path / "clean.db")
    await fill(clean, (replace(game, voided=game.id in (1, 30)) for game in games))
    await clean.close()
    assert standings_in(path) == standings_in(tmp_path / "clean.db")


async def test_results_saved_before_a_crash_are_counted_once(
    store, path, tmp_path, one_game_a_step
):
    games = list(season_of_games(12))
    for game in games:
        await save_result(store, game, "{}")
    assert not standings_in(path)["careers"]
    await store.write(standings.count_some, GUILD)  # one game in, the bot dies
    await store.close()

    stores = [await Store.open(each) for each in (path, path, tmp_path / "clean.db")]
    await asyncio.gather(*(standings_of(each).catch_up(EVERY_SHARD) for each in stores[:2]))
    await fill(stores[2], games)
    for each in stores:
        await each.close()
    assert standings_in(path) == standings_in(tmp_path / "clean.db")
    assert len(standings_in(path)["careers"]) > 12


async def test_a_recount_cut_short_is_finished_after_a_restart(store, path):
    game = await finish(store, [1, 2])
    await store.write(standings.set_voided, GUILD, game.id, True)
    await store.close()
    store = await Store.open(path)
    await standings_of(store).catch_up(EVERY_SHARD)
    assert not (await store.browse(boards.board, GUILD, 1)).rows
    await store.close()


async def test_erasing_leaves_no_trace_and_others_whole(store, path):
    user = 812_345_678_901_234_567
    await fill(store, season_of_games(20))
    for number, guild_id in enumerate([GUILD, GUILD, GUILD + 1], 21):
        game = result(number, [user, 1, 2], guild_id, names=["Zebedee", "name-1", "name-2"])
        await save_result(store, game, f"{user} Zebedee {'.' * 9000}")
        await store.write(tables.drop, number)
        await standings_of(store).update(guild_id)
    await store.save_table(99, GUILD, f"broken {user} Zebedee")
    await store.write(tables.set_aside, 99, "unreadable")
    traces = (b"Zebedee", b"%d" % user, user.to_bytes(8, "big"))
    assert all(trace in everything_in(path) for trace in traces)
    before = standings_in(path)

    await results.erase(store, user)
    assert not any(trace in everything_in(path) for trace in traces)
    assert not any((await store.browse(personal.export, user)).values())
    assert (await store.read(archive.find, 21)).record.names == ("", "name-1", "name-2")
    assert [
        (row.rank, row.name) for row in (await store.browse(boards.board, GUILD + 1, 1)).rows
    ] == [
        (1, "name-1"),
        (2, "name-2"),
    ]
    await upkeep.recount(store, GUILD)
    assert standings_in(path) == before


async def test_only_a_process_that_serves_a_server_may_delete_it(store, path):
    mine, theirs = 2 << 22, 3 << 22
    for guild_id in (mine, theirs):
        await fill(
            store, (replace(g, id=g.id + guild_id, guild_id=guild_id) for g in season_of_games(30))
        )
    await store.save_table(1, 4 << 22, "a lobby, on a server with nothing else")
    await store.write(servers.mark_left, theirs, NOW)
    kept = await store.browse(boards.board, theirs, 1)

    for now in (NOW, NOW + SERVER_RETENTION - 1):
        await upkeep.purge_expired(store, set(), Shards.of([0], 2), now)
    assert (await store.browse(boards.board, mine, 1)).rows
    await upkeep.purge_expired(store, set(), Shards.of([0], 2), NOW + SERVER_RETENTION)
    assert query(
        path, "SELECT DISTINCT guild_id FROM servers UNION SELECT guild_id FROM tables"
    ) == [(theirs,)]
    assert await store.browse(boards.board, theirs, 1) == kept

    await upkeep.purge_expired(store, set(), Shards.of([1], 2), NOW + SERVER_RETENTION)
    names = [name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    left = {name for name in names if query(path, f"SELECT 1 FROM {name}")}
    assert left == {"counter", "daily_secret", "sqlite_sequence"}


async def test_your_own_data_adds_up_to_your_career(store):
    for order in ([1, 2, 3], [2, 3, 4, 1], [2, 1]):
        last = await finish(store, order)
    (server,) = (await store.browse(personal.export, 1))["servers"]
    games, career = server["games"], (await store.browse(profiles.profile, GUILD, 1, 1)).career
    column = {key: [game[key] for game in games] for key in games[0]}
    assert (column["seat"], column["place"]) == ([0, 3, 1], [1, 4, 2])
    assert column["shithead"] == [False, True, True]
    assert column["rating_before"] == [1500, *column["rating_after"][:2]]
    summed = [sum(column[key]) for key in ("burns", "flips", "good_flips")]
    told = [max(column["biggest_pickup"]), *summed]
    assert told == [career.pickup, career.burns, career.flips, career.good_flips]
    assert len(set(told)) == 4  # or two columns could trade places unnoticed
    assert games[2]["id"] == last.id
    assert (games[2]["season"], games[2]["status"]) == (1, "played")
    assert games[2]["ended_at"] == "2027-01-15T08:00:00+00:00"
    assert games[2]["voided"] is False
