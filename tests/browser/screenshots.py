"""Redraw docs/images from set positions: `make screenshots`."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from tests.cli.processes import CHECKOUT

from .staged import stage

IMAGES = CHECKOUT / "docs" / "images"
_MARGIN = 24
BIG_HAND = "2C 2S 4D 4S 5C 5D 5H 6C 6D 7C 7S 9C 9D 10S JC QC QH KS AC"


def save(name, *shots):
    """Side by side, as a small PNG."""
    width, height = shots[0].width, max(shot.height for shot in shots) + 2 * _MARGIN
    picture = Image.new("RGB", (width * len(shots), height), shots[0].getpixel((4, 4)))
    for column, shot in enumerate(shots):
        picture.paste(shot, (column * width, _MARGIN))
    small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(IMAGES / f"{name}.png", optimize=True)


async def redraw(database):
    async with stage(database, scale=2) as shown:
        club, people = shown.club, shown.people[:4]
        anna, marco, giulia, tom = people

        async def shot(person, *messages):
            await shown.look(person, *messages)
            return await shown.screenshot()

        await club.lobby(people)
        save("lobby", await shot(anna, club.table()))
        await club.say(anna, "start")
        save("swap", await shot(anna, club.hand(anna)))
        for person in people:
            await club.tap(person, club.hand(person), "ready")
        await club.finish(people)
        for _ in range(2):
            for person in people:
                await club.tap(person, club.hand(person), "rematch")
            for person in people:
                await club.tap(person, club.hand(person), "ready")
            await club.finish(people)
        result = await shot(anna, club.table())
        for person in people[:3]:
            await club.tap(person, club.hand(person), "rematch")
        save("result", result, await shot(anna, club.table()))

        await shown.seat(["4C 6H JD", "5D 7S KS", "9H 9S 4D", "JS JH 10H 6S 7D"])
        for person, move in ((anna, "4"), (marco, "5"), (giulia, "9 9")):
            await club.tap(person, club.hand(person), move)
        await club.tap(anna, club.hand(anna), "react")
        save("turn", *[await shot(who, club.table(), club.hand(who)) for who in (tom, anna)])

        await shown.seat(["4C 6H JD", BIG_HAND, "9H 9S 4D", "JS JH 7D"], stock="")
        await club.tap(anna, club.hand(anna), "6")
        save("big-hand", await shot(marco, club.table(), club.hand(marco)))

        await club.tap(anna, await club.say(anna, "solo", opponents=2), "ready")
        for _ in range(3):
            await club.tap(anna, club.private(anna), "move")
        save("solo", await shot(anna, club.private(anna)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(redraw(Path(folder) / "danish.db"))
    print(f"Redrew {IMAGES}")
