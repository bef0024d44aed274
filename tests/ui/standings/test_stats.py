from dataclasses import replace

from danish.engine.record import Record
from danish.storage import boards, servers
from tests.storage.results import result, save_result


async def test_a_record_with_streaks_rivals_and_a_chart(club, record):
    ann, bob, cy, di = club.people(4)
    for order in [(ann, bob)] * 3 + [(cy, "hard", ann)] * 2 + [(ann, "easy"), (ann, di, "hard")]:
        await record(*order)
    await record(bob, ann, voided=True)
    stats = await club.say(di, "stats", player=ann)
    for fact in (
        "**7** games",
        "**5** wins (71%)\n-# Longest streak: 3 · now 2 in a row",
        "**2** times the Shithead (29%)\n-# Longest streak: 2\n",
        "Nemesis: **cy** 0–2",
        "Favourite victim: **bob** 3–0",
        "Against **di**: 1–0",
        "Easy bot: 1–0",
        "Hard bot: 1–2",
        "Biggest pick-up: **",
        "burned",
        "Lucky flips: **",
    ):
        assert fact in stats.text
    row = (await club.services.store.browse(boards.board, club.guild.id, ann.id)).own
    assert f"Rating **{row.score}?** · ranked no. {row.rank}" in stats.text
    assert f"from 1500 to {row.score}" in stats.pictures[0]["description"]
    assert "Against" not in (await club.say(ann, "stats")).text
    assert "Games of **ann**" in (await club.tap(di, stats, "Past games")).text


async def test_a_tie_is_no_win_and_makes_no_nemesis(club, record):
    ann, bob = club.people(2)
    await record(ann, bob, places=[1, 1], ending="stalemate")
    text = (await club.say(bob, "stats", player=ann)).text
    assert all(fact in text for fact in ("No wins yet", "Never the Shithead", "0–0 (1 tie)"))
    assert "Nemesis" not in text


async def test_games_against_computers_give_stats_but_no_rating(club, record):
    ann, bob = club.people(2)
    await record(ann, "normal")
    stats = await club.say(ann, "stats")
    assert "No rating yet" in stats.text and "Normal bot: 1–0" in stats.text
    assert not stats.pictures
    nobody = await club.say(ann, "stats", player=bob)
    assert nobody.private and "No game counts towards the stats of **bob**" in nobody.text


async def test_a_game_against_two_computers_of_a_level_is_one_game(club, record):
    ann = club.person("ann")
    await record(ann, "normal", "normal")
    assert "Normal bot: 1–0" in (await club.say(ann, "stats")).text
    await record("normal", ann, "normal")
    assert "Normal bot: 1–1" in (await club.say(ann, "stats")).text


async def test_games_that_do_not_count_are_not_denied(club, record):
    ann, bob = club.people(2)
    await record(ann, bob, voided=True)
    assert "Not counted: 1 game that was voided" in (await club.say(ann, "stats")).text
    await record(ann, bob, counts=False)
    await record(ann, bob)
    await club.services.store.write(servers.new_season, club.guild.id, 1)
    text = (await club.say(ann, "stats")).text
    assert "**1** game" in text and "Not counted: 2 games" in text
    assert "No rating yet this season" in text


async def test_a_given_pile_is_its_receivers_pickup(club):
    ann, bob = club.people(2)
    seats = [
        {"name": "ann", "hand": ["4C", "4D", "4H", "JC", "KC"]},
        {"name": "bob", "hand": ["5C", "5D", "5H", "6C"]},
    ]
    moves = ["play 4C 4D 4H", "play 5C 5D 5H", "play JC"]
    record = Record.from_json(
        {"format": 2, "rules": {"powers": {"J": "give"}}, "seats": seats, "moves": moves}
    )
    game = replace(result(1, [ann.id, bob.id], club.guild.id, ending="lapsed"), record=record)
    await save_result(club.services.store, game, "{}")
    assert "Biggest pick-up: **6** cards" in (await club.say(bob, "stats")).text
    assert "Has never picked up\n🔥 No piles burned" in (await club.say(ann, "stats")).text
    assert "bob takes 6 cards" in str((await club.say(ann, "replay")).controls)
