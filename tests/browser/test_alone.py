"""/solo, /daily and /help each fit a phone's screen."""

from tests.ui.solo.conftest import unscreened  # noqa: F401
from tests.ui.solo.helpers import LOSING, WINNING, play_out, rigged, step

from .staged import stage
from .test_demo import OVERFLOWING
from .test_fit import SCREEN


async def test_each_screen_of_playing_alone_fits(tmp_path):
    """In Italian, which is the longer, and with a full board."""
    heights = {}
    async with stage(tmp_path / "d.db") as shown:
        club, (anna, *others) = shown.club, shown.people

        async def measure(name):
            heights[name] = await shown.look(anna, club.private(anna))
            assert not await shown._messages.locator("button, img").evaluate_all(OVERFLOWING), name

        for number, person in enumerate([*others, *club.people(1)]):
            await rigged(club, person, (WINNING, LOSING)[number % 2], "daily")
            await play_out(club, person)
        with club.speaking("it"):
            await club.say(anna, "help")
            await measure("help")
            for kind, options in (("solo", {"opponents": 3}), ("daily", {})):
                await club.say(anna, kind, **options)
                await measure(f"{kind}: the swap")
                await step(club, anna)
                await club.say(anna, kind)
                await measure(f"{kind}: a turn")
                hands = ["4H 5H 6H 6S", "KC", *["AC", "AD"] * (kind == "solo")]
                await rigged(club, anna, hands, kind)
                await play_out(club, anna)
                await measure(f"{kind}: the result")
    assert all(200 < height <= SCREEN for height in heights.values()), heights
