import gc

from tests.ui.delivery.scene import begin

#: What a busy bot makes hundreds of in a second, or holds much through.
HEAVY = {"Interaction", "GameMessages", "_File", "BytesIO"}


async def test_a_game_leaves_nothing_heavy_for_the_garbage_collector(club):
    """A full collection stops every game, so the bot makes only one an hour."""
    people = await begin(club, pictures=True)
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for _ in range(3):
            await club.move(people)
        for person in people:
            await club.say(person, "stop")
        assert club.live() is None
        gc.collect()
        assert not HEAVY & {type(each).__name__ for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
