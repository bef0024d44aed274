"""A result lists everyone once, and keeps ratings a tap away until they have settled."""

import re

from danish import ratings

from .test_series import play


async def test_six_people_are_one_list_with_their_running_score(club):
    people = club.people(6)
    await play(club, *people)
    await play(club, *people)
    text = club.table().text.replace("\N{NO-BREAK SPACE}", " ")
    assert "🥇 **ann** · 🏆 2\n🥈 **bob**\n" in text and "💩 **guest6** · 💩 2\n" in text
    assert text.count("**cy**") == 1 and len(text.splitlines()) <= 11


async def test_a_rating_joins_the_result_once_it_has_settled(club, monkeypatch):
    monkeypatch.setattr(ratings, "SETTLED_AFTER", 2)
    ann, bob, cy = club.people(3)
    await play(club, ann, bob)
    await play(club, ann, cy)
    result = club.table()
    assert re.findall(r"\*\*(\w+)\*\*.* · \d{4}", result.text) == ["ann"]
    await club.restart()
    shown = await club.tap(bob, result, "Ratings")
    assert shown.private and re.search(r"ann\*\* · \d+ \(\+\d+\)\n.*cy\*\* · \d+\? \(−", shown.text)
    await play(club, ann, cy)
    assert "Ratings" not in club.table().labels


async def test_ratings_leave_out_someone_erased_and_a_voided_game_has_none(club):
    ann, _, cy = people = club.people(3)
    await play(club, *people)
    await club.as_bot(club.games.erase(cy.id))
    shown = await club.tap(ann, club.table(), "Ratings")
    assert re.findall(r"\*\*(.+?)\*\*", shown.text) == ["ann", "bob"]
    (game,) = club.finished()
    await club.as_bot(club.services.standings.set_voided(club.guild.id, game.id, True))
    assert "no longer counts" in (await club.tap(ann, club.table(), "Ratings")).text
