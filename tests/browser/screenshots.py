"""Redraw docs/images from a game in the demo: `make screenshots`."""

import tempfile
from pathlib import Path

from tests.cli.processes import CHECKOUT

from .driver import demo, phone

IMAGES = CHECKOUT / "docs" / "images"
PEOPLE = ("Anna", "Marco")


def photograph_a_game(screen):
    """False if the deal gave no turn worth showing."""
    screen.command("join")
    screen.tap("Add computer")
    screen.tap("Add computer")
    screen.become("Marco")
    screen.tap("Join")
    screen.photograph(IMAGES / "lobby.png", screen.table)

    screen.become("Anna")
    screen.tap("Start")
    screen.photograph(IMAGES / "swap.png", screen.messages.filter(has=screen.buttons("Ready")))
    for person in PEOPLE:
        screen.become(person)
        screen.tap("Ready")

    best = 0
    for _ in screen.turns(*PEOPLE):
        # A few different moves to choose from, and a pile to beat.
        labels = screen.moves().all_inner_texts()
        merit = len(labels) + sum("·" in label for label in labels)
        if 3 <= len(labels) <= 5 and merit > best and "or higher" in screen.turn.inner_text():
            best = merit
            screen.photograph(IMAGES / "turn.png", screen.table, screen.turn)
    screen.photograph(IMAGES / "result.png", screen.table)
    return bool(best)


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        demo(Path(folder), pace=0) as running,
        phone(running.url, height=1600) as screen,
    ):
        shown = photograph_a_game(screen)
        running.interrupt()
    if not shown:
        raise SystemExit("This deal gave no turn worth showing, so turn.png is old. Try again.")
    print(f"Redrew {IMAGES}")


if __name__ == "__main__":
    main()
