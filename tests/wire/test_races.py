"""Many clicks at once on one table, and a click against the clock."""

import asyncio

import pytest

from danish.engine import Take

from . import Party
from .audit import saved, saved_tables, was_accepted
from .steps import begun, later, settled, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def answers(clicks):
    found = await asyncio.gather(*(click.answer() for click in clicks))
    assert all(found), "every click is answered"
    return found


def chosen_moves(table):
    return [event for event in table.public.history if event.move != Take()]


async def test_of_many_presses_on_a_turns_buttons_one_is_played(live):
    party = await begun(live, 3)
    for made in range(1, 7):
        tap = await party.turn()
        buttons = tap.message.buttons("move") * 4
        clicks = [party.press(tap._replace(id=button)) for button in buttons]
        for answer in await answers(clicks):
            assert answer.owner is tap.person
        assert sum(map(was_accepted, clicks)) == 1
        assert len(chosen_moves(saved(party))) == made
    await shown(party)


async def test_a_double_press_is_told_that_the_game_has_moved_on(live):
    party = await begun(live)
    tap = await party.turn()
    clicks = [party.press(tap), party.press(tap)]
    texts = [answer.text for answer in await answers(clicks)]
    assert sum("nothing was played" in text for text in texts) == 1


async def test_everyone_joining_twice_at_once_opens_one_lobby_with_one_seat_each(live):
    party = Party(live, 6)
    early, late = party.people[:3], party.people[3:]
    await answers([live.command(person, party.channel, "join") for person in early * 2])
    table = await live.until(lambda: party.table)
    await answers([live.click(person, table, *table.buttons("join")) for person in late * 2])
    assert sorted(p.user_id for p in saved(party).players) == [p.id for p in party.people]
    await live.until(lambda: all(person.name in table.text for person in party.people))
    assert party.channel.tables == [table]

    def hands():
        return [m.owner.id for m in party.channel.messages.values() if m.buttons("refresh")]

    await live.until(lambda: sorted(hands()) == [person.id for person in party.people])


async def test_start_pressed_and_typed_at_once_deals_once(live):
    party = Party(live, 2)
    await party.join()
    opener, table = party.people[0], await live.until(lambda: party.table)
    clicks = [live.click(opener, table, *table.buttons("start")) for _ in range(3)]
    hands = await answers([*clicks, live.command(opener, party.channel, "start")])
    assert sum("already dealt" in hand.text for hand in hands) == 3
    assert len({hand.text.partition("dealt.\n")[2] or hand.text for hand in hands}) == 1
    assert saved(party).phase == "swap"


async def test_rematch_pressed_twice_by_everyone_opens_one_lobby(live):
    party = Party(live, 2)
    await party.begin(level="easy")
    await party.move()
    result = party.table
    for person in party.people:
        await party.say(person, "leave")
    (rematch,) = await live.until(lambda: result.buttons("rematch"))
    await answers([live.click(person, result, rematch) for person in party.people * 2])
    assert {(p.user_id, p.level) for p in saved(party).players} == {
        (None, "easy"),
        *((person.id, None) for person in party.people),
    }
    assert len(saved(party).players) == 3
    await live.until(
        lambda: all(name in party.table.text for name in ("ann", "bob")) and not party.over
    )
    assert len(party.channel.tables) == 2
    await live.until(lambda: len(saved_tables(live.database, party.channel.id)) == 1)


async def test_a_click_and_the_timeout_together_make_one_move(live):
    parties = await asyncio.gather(*(begun(live) for _ in range(6)))
    taps = [await party.turn() for party in parties]
    await later(parties[0], 40)
    # Each table's click comes a little later, on one side of the timeout or the other.
    clicks = []
    for number, (party, tap) in enumerate(zip(parties, taps, strict=True)):
        clicks.append(party.press(tap))
        await asyncio.sleep(0.001)
        if number == 2:
            live.skip(21)
    await answers(clicks)
    for party, click in zip(parties, clicks, strict=True):
        await live.until(lambda party=party: saved(party).move_count)
        await settled(party)
        table = saved(party)
        assert len(chosen_moves(table)) == 1
        assert table.stand_in == (() if was_accepted(click) else (0,))
        await party.move()
