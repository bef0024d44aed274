"""Which game a command means, and what is asked before one is thrown away."""

import pytest

from .helpers import DAY, LONGER, WINNING, cards_in, make_move, play_out, rigged, saved

DAILY = ("4D QD KD AD", LONGER[1])


def daily_of(club, person):
    return saved(club.config.database, person, "daily")


@pytest.mark.parametrize("opened", ["before sitting", "while seated"])
@pytest.mark.parametrize("how", ["left the lobby", "left the game", "game ended"])
async def test_after_sitting_at_a_table_no_command_reaches_the_daily(club, opened, how):
    ann, bob = pair = club.people(2)
    if opened == "before sitting":
        await rigged(club, ann, DAILY, "daily")
    await (club.lobby(pair) if how == "left the lobby" else club.rig(pair, ["4S", "5S 6S"]))
    if opened == "while seated":
        await rigged(club, ann, DAILY, "daily")
    before = daily_of(club, ann)
    await (club.say(ann, "play", move="4") if how == "game ended" else club.say(ann, "leave"))
    if how == "left the lobby":
        await club.say(bob, "leave")
    await club.restart()

    assert "no game in this channel" in (await club.say(ann, "leave")).text
    assert await club.suggested(ann) == []
    answer = await club.say(ann, "play", move="A")
    assert not cards_in(answer) and daily_of(club, ann) == before
    assert "AD" in cards_in(await club.tap(ann, answer, "hand"))
    await club.say(ann, "play", move="4")
    assert daily_of(club, ann).table.move_count == 2


async def test_commands_follow_a_game_to_where_it_was_last_opened(club):
    ann, other = club.person("ann"), club.guild.create_text_channel("more")
    await rigged(club, ann, LONGER)
    assert not cards_in(await club.say(ann, "hand", other))
    await club.say(ann, "solo", other)
    assert "QH" in cards_in(await club.say(ann, "hand", other))
    assert not cards_in(await club.say(ann, "hand"))


async def test_when_one_private_game_ends_commands_do_not_fall_through_to_another(club):
    ann = club.person("ann")
    await rigged(club, ann, DAILY, "daily")
    await rigged(club, ann, WINNING)
    await play_out(club, ann)
    await club.say(ann, "play", move="A")
    assert daily_of(club, ann).table.move_count == 0


async def test_a_lobby_that_opened_since_comes_before_an_old_solo_game(club):
    ann, bob = club.people(2)
    await club.say(ann, "solo", rules="classic")
    await club.restart(down_for=3 * DAY)
    await club.say(bob, "join")
    assert "Classic" not in (await club.say(ann, "rules")).text
    await club.say(ann, "solo")
    assert "Classic" in (await club.say(ann, "rules")).text


@pytest.mark.parametrize("way", ["command", "button"])
@pytest.mark.parametrize(("kind", "name"), [("daily", "Daily deal 2"), ("solo", "Solo against a")])
async def test_giving_up_asks_and_names_the_game(club, way, kind, name):
    ann = club.person("ann")
    screen = await rigged(club, ann, LONGER, kind)
    question = await (
        club.say(ann, "leave") if way == "command" else club.tap(ann, screen, "Give up")
    )
    assert name in question.text and ("no second try" in question.text) == (kind == "daily")
    assert "QH" in cards_in(await club.tap(ann, question, "Carry on")) and not club.finished()
    result = await club.tap(ann, await club.say(ann, "leave"), "Give up")
    assert "You gave up" in result.text and len(club.finished()) == 1


@pytest.mark.parametrize("where", [b'"hand"', b"ann"], ids=["in a key", "in a name"])
async def test_one_bad_byte_in_a_private_game_locks_nobody_out(club, where):
    ann, club.expected_errors = club.person("ann"), True
    await rigged(club, ann, LONGER)
    with club.database() as db:
        (text,) = db.execute("SELECT CAST(document AS BLOB) FROM tables").fetchone()
        damaged = text.replace(where, where[:2] + b"\xff" + where[3:], 1)
        db.execute("UPDATE tables SET document = CAST(? AS TEXT)", [damaged])
    assert "The last one with cards loses" in (await club.say(ann, "rules")).text
    assert "Ready" in (await club.say(ann, "daily")).labels
    screen = await club.say(ann, "solo")
    if where == b"ann":
        await make_move(club, ann, screen, "4")
        assert saved(club.config.database, ann).table.move_count == 2
    else:
        assert "Ready" in screen.labels


async def test_second_of_four_is_shared_as_that(club):
    ann = club.person("ann")
    await rigged(club, ann, ("4H 2H", "5C", "6C 9D KC", "6H JS KS"), opponents=3)
    result = await play_out(club, ann)
    (game,) = club.finished()
    assert game.seats[0].place == 2
    assert "**ann** came 2nd of 4" in (await club.tap(ann, result, "Share")).text
