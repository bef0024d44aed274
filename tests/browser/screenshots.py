"""Redraw docs/images from a game in the demo: `make screenshots`."""

import tempfile
from pathlib import Path

from tests.cli.processes import CHECKOUT

from .driver import demo, phone

IMAGES = CHECKOUT / "docs" / "images"
PEOPLE = ("Anna", "Marco")


def interest_of(screen):
    """A turn is worth showing with a full table, a pile to beat, and a few moves that differ."""
    labels, hand = screen.moves().all_inner_texts(), screen.turn.inner_text()
    if not (2 <= len(labels) <= 4 and "or higher" in hand and "Stock:" in hand):
        return 0
    return len(labels) + len({label.partition("·")[2] for label in labels}) + ("of a kind," in hand)


def screenshot_a_game(screen):
    """False if the deal gave no turn worth showing."""
    screen.command("join")
    screen.tap("Add computer")
    screen.tap("Add computer")
    screen.become("Marco")
    screen.tap("Join")
    screen.screenshot(IMAGES / "lobby.png", screen.table)

    screen.become("Anna")
    screen.tap("Start")
    screen.screenshot(IMAGES / "swap.png", screen.messages.filter(has=screen.buttons("Ready")))
    for person in PEOPLE:
        screen.become(person)
        screen.tap("Ready")

    best = 0
    for _ in screen.turns(*PEOPLE):
        if (interest := interest_of(screen)) > best:
            best = interest
            screen.screenshot(IMAGES / "turn.png", screen.table, screen.turn)
    screen.screenshot(IMAGES / "result.png", screen.table)
    return bool(best)


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        demo(Path(folder), pace=0) as running,
        phone(running.url, height=1600) as screen,
    ):
        shown = screenshot_a_game(screen)
        running.interrupt()
    if not shown:
        raise SystemExit("This deal gave no turn worth showing, so turn.png is old. Try again.")
    print(f"Redrew {IMAGES}")


if __name__ == "__main__":
    main()
