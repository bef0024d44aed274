"""A daily deal that once would have ended in a stalemate."""

from dataclasses import replace
from datetime import date

from danish.daily import RULES
from danish.engine.record import Record
from danish.origin import Daily
from danish.storage import Store, daily
from tests.positions import positions
from tests.storage.results import result, save_result

DAY = date(2027, 1, 1)


async def test_a_game_that_reaches_overtime_is_won_or_lost_by_a_margin(tmp_path):
    start, *_, end = positions(0, RULES, 2, whim=0)
    assert end.public.overtime
    winner, loser = end.public.places
    places = [1 + (seat == loser) for seat in range(2)]
    store = await Store.open(tmp_path / "d.db")
    for user_id, seat, outcome in ((7, winner, "won"), (8, loser, "lost")):
        order = [user_id if each == seat else "normal" for each in range(2)]
        game = result(user_id, order, places=places, private=True, tags=Daily(DAY).tags)
        await save_result(store, replace(game, record=Record.of(["a", "b"], start, end)))
        score = await store.read(daily.result, user_id, DAY)
        assert (score.outcome, score.margin) == (outcome, end.public.seats[loser].cards)
    await store.close()
