"""From /join to /leaderboard through the real bot."""

import pytest

from danish.engine import Aim, Power, preset_name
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


@pytest.mark.parametrize("seats", [2, 5, 8, 16])
async def test_by_play_alone(club, seats):
    people = club.people(seats)
    await club.lobby(people)
    await club.say(people[0], "start")
    for person in people:
        assert await club.suggested(person) == ["ready"]
        await club.say(person, "play", move="ready")
    waiting = next(person for person in people if person is not club.mover(people))
    assert await club.suggested(waiting) == []

    with few_pictures():
        while table := club.live():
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


@pytest.mark.parametrize("seats", [2, 5, 8, 16])
async def test_by_buttons_alone(club, seats):
    people = club.people(seats)
    await club.say(people[0], "join")
    for person in people[1:]:
        await club.tap(person, club.table(), "Join")
    await club.tap(people[0], club.table(), "Start")
    for person in people:
        await club.tap(person, club.hand(person), "Ready")
    await club.finish(people, sensibly=True)
    check_the_result(club, seats)
    assert len(club.messages()) == 1
    assert all("Rematch" in club.hand(person).labels for person in people)


@pytest.mark.parametrize(
    ("steps", "shown", "holds"),
    [
        (["Ace picks next"], "A: picks", lambda g: any(isinstance(m, Aim) for m in g.record.moves)),
        (
            ["9 reverses"],
            "9: reverses",
            lambda g: g.record.start.public.rules.power["9"] is Power.REVERSE,
        ),
        (["No jokers"], "no jokers", lambda g: "JK" not in str(g.record.to_json())),
        (["Deal", "Winner shuffles"], "the winner shuffles", lambda g: g.setup["winner_shuffles"]),
    ],
)
async def test_each_variant(club, steps, shown, holds):
    people = club.people(3)
    await club.lobby(people)
    panel = await club.tap(people[0], club.table(), "Rules")
    for step in ("Customise", *steps):
        panel = await (club.tap if step in panel.labels else club.choose)(people[0], panel, step)
    assert shown in club.table().text
    await club.begin(people)
    assert shown in club.table().text
    await club.finish(people, sensibly=True)
    assert holds(check_the_result(club, 3))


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
    await club.finish([ann], sensibly=True)
    assert preset_name(club.finished()[0].record.start.public.rules) == preset
