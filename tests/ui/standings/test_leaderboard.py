from danish.storage import servers, tables
from tests.storage.results import DAY, query, result, save_result


def rows(board):
    return [line for line in board.text.splitlines() if " · **" in line]


def order(board):
    return [row.split("**")[1] for row in rows(board)]


async def test_an_empty_board_says_how_to_get_on_it(club, record):
    (ann,) = club.people(1)
    await record(ann, "hard")
    for by in ("rating", "wins", "shame"):
        board = await club.say(ann, "leaderboard", by=by)
        assert not rows(board)
        assert "/join a game with at least one other person" in board.text


async def test_a_game_played_at_the_table_reaches_the_board(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["9H", "4C 5C"])
    await club.finish(people)
    ratings = await club.tap(ann, club.table(), "Ratings")
    board = await club.say(bob, "leaderboard")
    assert not board.private
    assert order(board) == ["ann", "bob"]
    for name, row in zip(order(board), rows(board), strict=True):
        assert f"**{name}** · {row.split('**')[3]} (" in ratings.text
    assert rows(await club.say(ann, "leaderboard", by="shame"))[0].startswith("💩 **bob**")


async def test_a_leaver_takes_the_loss(club):
    ann, bob, _ = people = club.people(3)
    await club.rig(people, ["9H", "KC 5C", "4C 4D 6H"])
    await club.say(bob, "leave")
    await club.finish(people)
    assert order(await club.say(ann, "leaderboard")) == ["ann", "cy", "bob"]
    assert order(await club.say(bob, "leaderboard", by="shame")) == ["bob"]
    replay = (await club.say(ann, "replay")).text
    assert "💩 **bob**" in replay and "**bob** *(left)*" in replay


async def test_a_stalemate_is_a_shared_rank_and_nobodys_win_or_shame(club, record):
    ann, bob, cy, di = club.people(4)
    await record(ann, bob, places=[1, 1], ending="stalemate")
    await record(cy, di)
    board = await club.say(ann, "leaderboard")
    assert [row.split()[0] for row in rows(board)] == ["🥇", "🥈", "🥈", "`4.`"]
    assert rows(await club.tap(ann, board, "Wins")) == [
        "🥇 **cy** · **1** in 1 game",
        "`–` **ann** · **0** in 1 game 👈",
    ]
    assert order(await club.tap(di, board, "Shame")) == ["di"]


async def test_periods_rank_by_rating_gained(club, record):
    ann, bob, cy = club.people(3)
    for _ in range(6):
        await record(ann, bob, days_ago=40)
    await record(cy, bob, days_ago=20)
    await record(bob, ann, days_ago=6.9)
    board = await club.say(ann, "leaderboard")
    assert order(board) == ["ann", "cy", "bob"]
    assert order(await club.choose(ann, board, "Last 30 days")) == ["cy", "bob", "ann"]
    up, down = rows(await club.say(ann, "leaderboard", period=7))
    assert up.startswith("🥇 **bob** · **+") and down.startswith("🥈 **ann** · **−")
    await club.env.advance_time(DAY)
    assert not rows(await club.say(ann, "leaderboard", period=7))


async def test_pages_keep_your_row_and_leave_the_channels_copy_alone(club, record):
    people = club.people(16)
    await record(*people)
    first, last = people[0], people[-1]
    board = await club.say(last, "leaderboard")
    assert order(board) == [person.name for person in (*people[:10], last)]
    assert rows(board)[-1].startswith("`16.`") and rows(board)[-1].endswith("👈")

    copy = await club.tap(first, board, "Next")
    assert copy.private
    assert order(copy) == [person.name for person in (first, *people[10:])]
    assert club.table().text == board.text
    await club.restart()
    back = await club.tap(first, copy, "Previous")
    assert (back.id, len(rows(back))) == (copy.id, 10)


async def test_old_seasons_stay_on_view(club, record):
    ann, bob = club.people(2)
    await record(ann, bob)
    for season in range(1, 30):
        await club.services.store.write(servers.new_season, club.guild.id, season)
    await record(bob, ann)
    board = await club.say(ann, "leaderboard")
    assert "Season 30" in board.text
    assert order(board) == ["bob", "ann"]
    board = await club.choose(ann, board, "Season 8")
    assert "that season" in board.text
    assert order(await club.choose(ann, board, "Season 1")) == ["ann", "bob"]


async def test_the_channel_gets_the_servers_language_and_a_click_the_players(club, record):
    ann, bob = club.people(2)
    await record(ann, bob)
    await club.services.settings.change(club.guild.id, language="it", loser="il *Pollo")
    board = await club.say(ann, "leaderboard", by="shame")
    assert r"più spesso il \*Pollo" in board.text
    assert "Most wins" in (await club.tap(ann, board, "Vittorie")).text


async def test_an_empty_board_does_not_deny_games(club, record):
    ann, bob = club.people(2)
    await record(ann, bob, places=[1, 1], ending="stalemate")
    for by in ("wins", "shame"):
        assert "Rated games were played" in (await club.say(ann, "leaderboard", by=by)).text
    await club.services.store.write(servers.new_season, club.guild.id, 1)
    for period in (0, 7):
        assert "this season" in (await club.say(ann, "leaderboard", period=period)).text


async def test_a_result_is_counted_unasked_even_across_a_crash(club):
    ann, bob = club.people(2)

    def games_counted():
        return query(club.config.database, "SELECT games FROM careers")

    await club.rig([ann], ["9H", "4C 5C"])
    await club.finish([ann])
    assert games_counted() == [(1,)]
    await save_result(club.services.store, result(99, [ann.id, bob.id], club.guild.id), "{}")
    await club.services.store.write(tables.drop, 99)
    for _ in range(2):
        await club.restart()
        assert games_counted() == [(2,), (1,)]


async def test_an_old_list_of_commands_and_old_buttons_still_reach_the_wall_of_shame(club, record):
    ann, bob = club.people(2)
    await record(ann, bob)
    board = await club.say(ann, "leaderboard", by="shame")
    option = {"name": "by", "type": 3, "value": "shitheads"}
    with club.rewriting(data={"id": "1", "name": "leaderboard", "type": 1, "options": [option]}):
        assert (await club.say(ann, "leaderboard")).text == board.text
    assert "Wall of shame" in (await club.tap_stale(ann, board, "board:shitheads:0:0")).text
