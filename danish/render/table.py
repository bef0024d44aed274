"""The table as a picture, drawn from the public view alone."""

from collections.abc import Sequence
from functools import cache
from math import cos, sin

from PIL import Image

from danish.engine import PublicView
from danish.i18n import Words

from .layout import WIDTH, Layout, layout
from .middle import draw_middle
from .names import Label
from .palette import CHALK, FELT, PLATE, RAIL, RAIL_LIGHT, ROOM, SHADE, coloured, indexed, mix, png
from .seats import PLATE_RADIUS, draw_seats
from .sketch import Sketch


def draw_table(view: PublicView, labels: Sequence[Label], words: Words) -> bytes:
    """A PNG of the table, with a label for each seat.

    A view with no mover and no places is drawn as the swap.
    """
    plan = layout(len(view.seats))
    picture = _bare_table(plan, view.direction).copy()
    draw_middle(picture, view, words)
    draw_seats(picture, plan, view, labels, words)
    return png(coloured(picture))


@cache
def _bare_table(plan: Layout, direction: int) -> Image.Image:
    sketch, plate = Sketch(WIDTH, plan.height, zoom=3), plan.plate
    sketch.box((0, 0, WIDTH, plan.height), 0, ROOM)
    table = (10, 30, WIDTH - 10, plan.height - 30)
    for inset, colour in ((0, RAIL), (3, RAIL_LIGHT), (6, RAIL), (16, SHADE), (22, FELT)):
        sketch.box(table, 170, colour, inset)
    for side in (-1, 1):
        _arrow(sketch, plan, side, direction)
    for x, y in plan.corners:
        box = (x, y, x + plate.width, y + plate.height)
        sketch.box(box, PLATE_RADIUS, ROOM, inset=-2)
        sketch.box(box, PLATE_RADIUS, PLATE)
    return indexed(sketch.image())


def _arrow(sketch: Sketch, plan: Layout, side: int, direction: int) -> None:
    """An arc at one end of the table. Anticlockwise is up on the right and down on the left."""
    radius, colour = 140, mix(FELT, CHALK, 5 / 9)
    centre = WIDTH / 2 + side * (plan.clearing / 2 - 14 - radius)

    def at(angle: float, outwards: float = 0) -> tuple[float, float]:
        reach = side * (radius + outwards)
        return centre + reach * cos(angle), plan.height / 2 - reach * sin(angle) * direction

    angles = [step / 50 for step in range(-24, 17)]
    outer = [at(angle, 1 + (angle + 0.48) * 5) for angle in angles]
    inner = [at(angle, -1 - (angle + 0.48) * 5) for angle in reversed(angles)]
    sketch.polygon([*outer, at(0.31, 15), at(0.52), at(0.31, -15), *inner], colour)
