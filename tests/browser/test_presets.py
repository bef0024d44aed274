"""The presets of record format 2 in the demo, from the Rules menu to the result."""

import pytest

from danish.engine import PRESETS
from danish.storage import every_game

from .driver import demo, phone
from .test_demo import OVERFLOWING, quiet


@pytest.mark.parametrize(("name", "preset"), [("Palace", "palace"), ("Vändtia", "vandtia")])
def test_a_whole_game_by_buttons_alone(tmp_path, name, preset):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        screen.tap(screen.table.locator("button", has_text="Rules"))
        screen.choose(name)
        screen.tap("Start")
        screen.tap("Ready")
        for _ in screen.turns("Anna"):
            assert not screen.messages.locator("button, img").evaluate_all(OVERFLOWING)
        assert running.interrupt() == 0 and quiet(running.log), running.log

    (saved,) = every_game(tmp_path / "data" / "demo.db")
    end = saved.record.end().public
    assert (end.rules, end.turn) == (PRESETS[preset], None)
