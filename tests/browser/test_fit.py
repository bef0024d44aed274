"""The table and the hand fit a phone's screen together."""

from danish.engine import PRESETS
from danish.i18n import LANGUAGES
from tests.club import locale_of

from .staged import stage

SCREEN = 680
OTHERS = ["5D 5H 6S", "6C 6D KS", "4D 7S JD", "7C 7H JS"]


async def test_the_table_and_the_hand_fit_one_screen(tmp_path):
    """Measured from the top of the table's message to the bottom of the hand's, headers and all."""
    heights = {}
    async with stage(tmp_path / "d.db") as shown:
        club = shown.club

        async def measure(name, person):
            table = club.table()
            assert bool(table.pictures) == (club.live().phase == "play")
            heights[name] = await shown.look(person, table, club.hand(person))

        await club.lobby(shown.people)
        await club.say(shown.people[0], "start")
        await measure("the swap", shown.people[0])

        # Marco picks up a pair, and then has five cards to choose from and a reason to read.
        for players in range(2, 6):
            hands = ["9H 9S 4C 7D QH", "7H JS AC", *OTHERS[: players - 2]]
            anna, marco, *_ = await shown.seat(hands)
            for move in ("9 9", "4"):
                await club.say(anna, "play", move=move)
            assert "the pile asked for 2" in club.hand(marco).text
            assert len(club.hand(marco).starting("move")) == 5
            await measure(f"{players}, on turn", marco)
            await measure(f"{players}, off turn", anna)

        anna, marco, *_ = await shown.seat(["9H 9S 4C", "JS JH 2C", *OTHERS[:3]])
        await club.say(anna, "play", move="9 9")
        await measure("a pair to beat", marco)

        for language in LANGUAGES:
            await club.env.advance_time(60)  # or Anna would be opening tables too fast
            with club.speaking(locale_of(language)):
                anna, marco, *_ = await shown.seat(
                    ["7H 9S 4C", "6S 3H 2C", *OTHERS[:3]], rules=PRESETS["ace_nine"]
                )
                await club.say(anna, "play", move="7")
            await measure(f"in {language}, with house rules", marco)

        await club.tap(anna, await club.say(anna, "solo", opponents=4), "ready")
        for _ in range(4):
            await club.tap(anna, club.private(anna), "move")
        assert club.private(anna).pictures and club.private(anna).starting("move")
        heights["solo"] = await shown.look(anna, club.private(anna))

    assert all(400 < height <= SCREEN for height in heights.values()), heights
