"""From /join to /leaderboard through the real bot. tests/games plays each variant to its end."""

from math import inf

import pytest

from danish.engine import Power, preset_name
from danish.games import Setup
from danish.text.choices import spell
from tests.club import few_pictures


def check_the_result(club, seats):
    (game,) = club.finished()
    end = game.record.end().public
    assert end.turn is None
    assert len(game.seats) == seats
    assert game.seats[end.places[0]].place == 1
    assert "wins!" in club.table().text
    assert club.live() is None
    return game


#: Seats, and the moves after which a game that would take many hundreds is cut short.
each_size = pytest.mark.parametrize(("seats", "moves"), [(2, inf), (5, inf), (16, 40)])


async def play_on(club, people, moves):
    """Give the table before each move. After so many, everyone is left with one last card."""
    with few_pictures():
        while table := club.live():
            if table.move_count >= moves:
                await club.rig(people, ["4C"] * len(table.players), rules=table.setup.rules)
                table, moves = club.live(), inf
            yield table


@each_size
async def test_by_play_alone(club, seats, moves):
    people = club.people(seats)
    await club.lobby(people)
    await club.say(people[0], "start")
    for person in people:
        assert await club.suggested(person) == ["ready"]
        await club.say(person, "play", move="ready")
    waiting = next(person for person in people if person is not club.mover(people))
    assert await club.suggested(waiting) == []

    async for table in play_on(club, people, moves):
        mover = club.mover(people)
        values = await club.suggested(mover)
        # Mostly a move that ends the game soon, but any listed value must be accepted.
        sensible = spell(club.sensible_move(mover))
        listed = sensible in values and club.rng.random() > 0.1
        value = sensible if listed else club.rng.choice(values)
        answer = await club.say(mover, "play", move=value)
        assert answer.private
        assert club.live() is None or club.live().move_count > table.move_count, answer.text
    check_the_result(club, seats)
    assert "ann" in (await club.say(people[0], "leaderboard")).text


@each_size
async def test_by_buttons_alone(club, seats, moves):
    people = club.people(seats)
    await club.say(people[0], "join")
    for person in people[1:]:
        await club.tap(person, club.table(), "Join")
    await club.tap(people[0], club.table(), "Start")
    for person in people:
        await club.tap(person, club.hand(person), "Ready")
    async for _ in play_on(club, people, moves):
        await club.move_sensibly(people)
    check_the_result(club, seats)
    assert len(club.messages()) == 1
    assert all("Rematch" in club.hand(person).labels for person in people)


@pytest.mark.parametrize(
    ("steps", "shown", "holds"),
    [
        (["Ace picks next"], "A: picks", lambda setup: setup.rules.power["A"] is Power.TARGET),
        (["9 reverses"], "9: reverses", lambda setup: setup.rules.power["9"] is Power.REVERSE),
        (["No jokers"], "no jokers", lambda setup: "JK" not in setup.rules.deck(3)),
        (["Deal", "Winner shuffles"], "the winner shuffles", lambda setup: setup.winner_shuffles),
    ],
)
async def test_each_variant(club, steps, shown, holds):
    people = club.people(3)
    await club.lobby(people)
    await club.customise(people[0], *steps)
    assert shown in club.table().text
    await club.begin(people)
    assert shown in club.table().text
    async for _ in play_on(club, people, moves=6):
        await club.move_sensibly(people)
    assert holds(Setup.from_json(check_the_result(club, 3).setup))


async def test_across_restarts_with_the_old_buttons(club):
    people = club.people(2)
    await club.lobby(people[:1], computers=1)
    await club.restart()
    await club.tap(people[1], club.table(), "Join")
    await club.tap(people[0], club.table(), "Start")
    await club.tap(people[0], club.hand(people[0]), "Ready")
    await club.restart()
    await club.tap(people[1], club.hand(people[1]), "Ready")
    for _ in range(3):
        for _ in range(4):
            await club.tap(club.mover(people), club.table(), "My hand")
            await club.move(people)
        await club.tap(club.mover(people), club.table(), "My hand")
        before, position = club.live(), club.position()
        await club.restart()
        assert club.position() == position
        await club.move(people)
        assert club.live().move_count > before.move_count
    for person in people:
        await club.say(person, "hand")
    await club.finish(people, sensibly=True)
    await club.restart()
    check_the_result(club, 3)


@pytest.mark.parametrize("level", [None, "easy", "hard"])
async def test_start_alone_seats_a_computer(club, level):
    (ann,) = club.people(1)
    await club.say(ann, "start", **({"level": level} if level else {}))
    assert [message.private for message in club.messages(ann)] == [False, True]
    assert {player.level for player in club.live().players} == {None, level or "normal"}
    await club.tap(ann, club.hand(ann), "Ready")
    for _ in range(3):
        await club.move([ann])
    assert {event.seat for event in club.live().public.history} == {0, 1}


@pytest.mark.parametrize("preset", ["ace_nine", "classic", "pub"])
async def test_each_preset_against_a_computer(club, preset):
    (ann,) = club.people(1)
    await club.say(ann, "start", rules=preset, level="easy")
    await club.tap(ann, club.hand(ann), "Ready")
    async for _ in play_on(club, [ann], moves=6):
        await club.move_sensibly([ann])
    assert preset_name(club.finished()[0].record.start.public.rules) == preset
