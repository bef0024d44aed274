"""A quick game, and one in overtime, at a phone's width."""

from dataclasses import replace

from danish.engine import DANISH, OVERTIME
from danish.i18n import LANGUAGES
from danish.storage import every_game
from tests.club import locale_of

from .driver import demo, phone
from .staged import stage
from .test_demo import OVERFLOWING, quiet

LINE = 22  # One line of small print is no taller than this.


def test_a_quick_game_in_the_demo(tmp_path):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        screen.tap("Quick")
        screen.tap("Start")
        screen.tap("Ready")
        for _ in screen.turns("Anna"):
            assert "Quick · first out ends it" in screen.table.inner_text()
            assert not screen.messages.locator("button, img").evaluate_all(OVERFLOWING)
        screen.tap("Log")
        screen.page.get_by_text("The first one out ends the game.").wait_for()
        assert running.interrupt() == 0 and quiet(running.log), running.log

    (saved,) = every_game(tmp_path / "data" / "demo.db")
    start = saved.record.start.public
    assert (start.rules, start.stock) == (DANISH.with_quick(True), 6)


def test_the_demo_opens_in_overtime_and_tells_why_the_pile_shrank(tmp_path):
    with demo(tmp_path, "--overtime", pace=0) as running, phone(running.url) as screen:
        take = screen.buttons("Take").or_(screen.buttons("Pass"))
        for _ in screen.turns("Anna"):
            assert "Overtime: pick-ups discard the last play" in screen.table.inner_text()
            assert not screen.messages.locator("button, img").evaluate_all(OVERFLOWING)
            if take.count():
                screen.tap(take)
                break
        screen.tap("Log")
        screen.page.get_by_text("In overtime the last play leaves the game").first.wait_for()
        assert running.interrupt() == 0 and quiet(running.log), running.log


async def test_overtime_costs_a_turn_one_line_at_most(tmp_path):
    async with stage(tmp_path / "d.db") as shown:
        club, extra = shown.club, {}
        for language in LANGUAGES:
            await club.env.advance_time(60)  # or Anna would be opening tables too fast
            with club.speaking(locale_of(language)):
                anna, marco = await shown.seat(["4C 5C 6C 7C 8C", "4D 5D 6D JD KD"])
                for person, move in ((anna, "4"), (marco, "4"), (anna, "5")):
                    await club.say(person, "play", move=move)
                heights = []
                for change in ({}, {"idle": OVERTIME - 10}, {"overtime": True}):
                    await set_public(club, **change)
                    await club.say(marco, "hand")
                    assert ("⏳" in club.table().text) == bool(change)
                    heights.append(await shown.look(marco, club.table(), club.hand(marco)))
            extra[language] = max(heights) - heights[0]
    assert max(extra.values()) <= LINE, extra


async def set_public(club, **fields):
    """Skip the fifty moves that lead there."""
    table = club.live()

    def changed(game):
        public = game.state.public._replace(**fields)
        state = game.state._replace(public=public)
        return replace(game, state=state, table=replace(game.table, dealt=public))

    await club.as_bot(club.games._change(table.id, changed))
