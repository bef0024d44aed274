"""Whatever goes wrong in a game, every screen and file tells the same story: the true one.

The test's id is the seed. To try more: STORY_SEEDS=200 pytest tests/ui/test_story.py
"""

import json
import os
import re
from collections import Counter
from random import Random

import pytest

from danish.cli import main
from danish.engine import Flip

from .standings.helpers import attached
from .story import Evening

SEEDS = range(int(os.environ.get("STORY_SEEDS", "4")))
GAMES = 3
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
ENDINGS = ("forfeit", "lapsed", "stalemate")


def plain(message):
    """The text without its markdown, and with each bold name between ‹ and ›."""
    text = re.sub(r"\*\*((?:\\.|[^*\\])+)\*\*", r"‹\1›", message.text)
    return re.sub(r"\\(.)|\*", lambda found: found[1] or "", text)


def says_how_it_ended(text, story):
    assert [word for word in ENDINGS if word in text.lower()] == [
        word for word in ENDINGS if word == story.ending
    ], text


def says_who_won_and_lost(line, evening, story):
    """In the form that /history and /replay share."""
    top, _, bottom = line.partition("💩")
    assert ("🏆" in top) == bool(story.winner), line
    if len(story.order[0]) <= 3:
        assert re.findall("‹(.+?)›", top) == list(map(evening.label, story.order[0])), line
    assert bottom.strip() == (f"‹{evening.label(story.loser)}›" if story.loser else ""), line


def check_result(evening, story):
    text = plain(evening.club.table())
    rows = re.findall(r"(?m)^(🥇|🥈|🥉|💩|`\d+\.`) ‹(.+?)›(?: \((away|left|never moved)\))?", text)
    assert rows == [
        (
            "💩" if seat is story.loser else medal or f"`{place}.`",
            evening.label(seat),
            "never moved"
            if no_show and seat.status != "left"
            else seat.status.replace("played", ""),
        )
        for group in story.order
        for seat in group
        for place, no_show in [(story.place(seat), story.no_show(seat))]
        for medal in [None if no_show else MEDALS.get(place)]
    ], text
    assert (f"‹{evening.label(story.winner)}› wins" if story.winner else "A draw") in text
    assert f"{f'‹{evening.label(story.loser)}›' if story.loser else 'Nobody'} is the Shit" in text
    says_how_it_ended(text, story)


def check_series(evening):
    text, games = plain(evening.club.table()), evening.stories
    wins = Counter(evening.label(game.winner) for game in games if game.winner)
    losses = Counter(evening.label(game.loser) for game in games if game.loser)
    players = {evening.label(seat) for seat in games[-1].seats if len(games) > 1}
    tally = re.findall(r"‹(.+?)›.* · (?=[🏆💩])(?:🏆\s(\d+))? ?(?:💩\s(\d+))?", text)
    assert re.findall(r"Game \S+", text) == [f"Game #{games[-1].id}"]
    assert (f"After {len(games)} games" in text) == (len(games) > 1)
    scores = [(p, str(wins[p] or ""), str(losses[p] or "")) for p in players if wins[p] + losses[p]]
    assert sorted(tally) == sorted(scores), text


def check_move(line, number, evening, story):
    assert re.search("‹(.+?)›", line)[1] == evening.label(story.seats[story.moves[number].seat])
    assert ("(stand-in)" in line) == (number in story.stand_in), (number, line)


async def check_log(evening, story, reader):
    club, rows = evening.club, {}
    page = await club.tap(reader, club.table(), "log")
    says_how_it_ended(page.text, story)
    while True:
        rows |= {int(n) - 1: line for n, line in re.findall(r"(?m)^`(\d+)` (.*)", plain(page))}
        if not rows or 0 in rows:
            break
        page = await club.tap(reader, page, next(each for each in page.ids if ":older:" in each))
    assert sorted(rows) == list(range(len(story.moves)))
    for number, line in rows.items():
        check_move(line, number, evening, story)


async def check_replay(evening, story, reader):
    club, last = evening.club, len(story.moves)
    page = await club.say(reader, "replay", game=str(story.id))
    says_who_won_and_lost(plain(page).splitlines()[1], evening, story)
    if last:
        for number in (*story.stand_in[:1], evening.rng.randrange(last), last - 1):
            page = await club.tap_stale(reader, page, f"replay_at:{story.id}:0:0:to:{number + 1}")
            line = plain(page).partition(f"‹Move {number + 1}› of {last}\n")[2].splitlines()[0]
            check_move(line, number, evening, story)
    else:
        assert "No move was made" in page.text
    says_how_it_ended(page.text, story)


async def check_history(evening, reader):
    text = plain(await evening.club.say(reader, "history"))
    entries = re.findall(r"`#(\d+)` (.*)\n(.*)", text)
    for (game_id, outcome, facts), story in zip(entries, evening.stories[::-1], strict=True):
        assert int(game_id) == story.id and f"{len(story.seats)} players" in facts
        says_who_won_and_lost(outcome, evening, story)
        says_how_it_ended(facts, story)


def number_after(sign, text):
    """The first figure on the line of /stats that begins with this sign, or else 0."""
    line = re.search(f"(?m)^{sign} .*", text)[0].replace("Once", "1")
    return int(found[1]) if (found := re.search(r"‹(\d+)›", line)) else 0


async def check_stats(evening, person):
    text = plain(await evening.club.say(person, "stats"))
    games = [(game, seat) for game in evening.stories if (seat := game.seat_of(person))]
    if not games:
        assert "No game counts" in text
        return
    own = [event for game, seat in games for event in game.own_moves(seat)]
    assert f"📊 ‹{evening.labels[person]}›" in text
    assert {sign: number_after(sign, text) for sign in "🃏🏆💩📥🔥🎲"} == {
        "🃏": len(games),
        "🏆": sum(game.winner is seat for game, seat in games),
        "💩": sum(game.loser is seat for game, seat in games),
        "📥": max((len(event.taken) for event in own), default=0),
        "🔥": sum(bool(event.burned) for event in own),
        "🎲": sum(isinstance(event.move, Flip) and not event.taken for event in own),
    }, text


async def check_leaderboard(evening, reader):
    club = evening.club
    rated = [game for game in evening.stories if sum(bool(s.person) for s in game.seats) > 1]

    def counts(seats):
        return Counter(evening.label(seat) for seat in seats if seat and seat.person)

    def rows(pattern, board):
        return Counter({name: int(n) for name, n in re.findall(pattern, plain(board))})

    board = await club.say(reader, "leaderboard")
    played = counts(seat for game in rated for seat in game.seats)
    assert rows(r"‹(.+?)› · ‹\d+\??› · (\d+) game", board) == played, board.text
    for tab, seats in (("Wins", (g.winner for g in rated)), ("Shame", (g.loser for g in rated))):
        page = await club.tap(reader, board, tab)
        assert rows(r"‹(.+?)› · ‹(\d+)› in", page) == counts(seats), page.text


async def check_personal_data(evening, person):
    club = evening.club
    answer = await club.tap(person, await club.say(person, "privacy"), "my_data")
    if person not in evening.labels:
        assert "I keep nothing" in answer.text
        return
    (server,) = json.loads(attached(club, answer))["servers"]
    assert server["name"] == evening.labels[person]
    keys = ("id", "ending", "seat", "place", "status", "shithead", "burns")
    assert [tuple(map(game.get, keys)) for game in server["games"]] == [
        (
            *(game.id, game.ending, game.seats.index(seat), game.place(seat), game.status(seat)),
            seat is game.loser,
            sum(bool(event.burned) for event in game.own_moves(seat)),
        )
        for game in evening.stories
        if (seat := game.seat_of(person))
    ]


def check_export(evening, story, danish, line):
    data, names = json.loads(line), [s.name or evening.label(s) for s in story.seats]
    assert (data["id"], data["ending"]) == (story.id, story.ending)
    assert (len(data["moves"]), data["stand_in"]) == (len(story.moves), story.stand_in)
    assert [(s["name"], s["place"], s["status"], s["shithead"]) for s in data["seats"]] == [
        (name, story.place(seat), story.status(seat), seat is story.loser)
        for name, seat in zip(names, story.seats, strict=True)
    ]

    file = evening.club.config.database.with_name("game.json")
    file.write_text(line)
    told = danish("replay", str(file))
    moves = re.findall(r"(?m)^ *\d+\. (.*)", told)
    for number, (move, event) in enumerate(zip(moves, story.moves, strict=True)):
        assert names[event.seat] in move and ("(stand-in)" in move) == (number in story.stand_in)
    says_how_it_ended(told, story)
    for name, seat in zip(names, story.seats, strict=True):
        absence = f" ({story.status(seat)})" * (story.status(seat) != "played")
        title = {story.winner: " wins", story.loser: " is the Shithead"}.get(seat, "( ties)?")
        assert re.search(
            f"(?m)^Place {story.place(seat)}: {re.escape(name + absence)}{title}$", told
        )


@pytest.fixture
def danish(club, monkeypatch, capsys):
    """Runs a command on the bot's database, and gives what it printed."""
    monkeypatch.setenv("DANISH_DB", str(club.config.database))
    monkeypatch.chdir(club.config.database.parent)
    club.config.database.with_name(".env").touch()  # so that nobody's real one is read

    def danish(*arguments):
        assert main(list(arguments)) == 0
        return capsys.readouterr().out

    return danish


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_screen_tells_what_happened(club, danish, caplog, seed):
    club.expected_errors = True
    evening = Evening(club, Random(seed))
    reader = next(iter(evening.names))
    for _ in range(GAMES):
        story = await evening.play_a_game()
        if story.ending:
            check_result(evening, story)
            check_series(evening)
            await check_log(evening, story, reader)
        else:
            text, moved = club.table().text, any(seat.moved for seat in story.seats)
            why = "made a move has left" if moved else "No person made a move"
            assert (why if story.went_out or story.decided else "lapsed") in text
            assert "wins" not in text

    await check_history(evening, reader)
    await check_leaderboard(evening, reader)
    for person in evening.names:
        await check_stats(evening, person)
        await check_personal_data(evening, person)
    for story, line in zip(evening.stories, danish("export").splitlines(), strict=True):
        await check_replay(evening, story, reader)
        check_export(evening, story, danish, line)
    errors = [record.message for record in caplog.records if record.levelname == "ERROR"]
    assert all("could not be saved" in error for error in errors), errors
