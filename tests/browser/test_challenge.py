"""A challenge in the demo, from both sides."""

from .driver import demo, phone
from .test_demo import OVERFLOWING, quiet


def test_a_challenge_from_both_sides(tmp_path):
    with demo(tmp_path, "--challenge", pace=0) as running, phone(running.url) as screen:

        def look(name):
            assert not screen.messages.locator("button, img").evaluate_all(OVERFLOWING)
            screen.page.screenshot(path=tmp_path / f"{name}.png")

        screen.become("Marco")
        screen.tap("Accept")
        screen.messages.get_by_text("This is your own challenge").wait_for()
        look("challenger")
        screen.become("Anna")
        look("opponent")
        screen.tap("Accept")
        screen.table.wait_for()
        for name in ("Anna", "Marco"):
            screen.become(name)
            screen.tap("My hand")
            look(f"swap-{name}")
            screen.tap("Ready")
        screen.table.filter(has_text=" to play").wait_for()
        screen.become("Anna" if "Anna to play" in screen.table.inner_text() else "Marco")
        screen.tap("My hand")
        look("turn")
        assert screen.moves().count()
        assert running.interrupt() == 0 and quiet(running.log), running.log
