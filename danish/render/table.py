"""The table as a picture, drawn from the public view alone."""

from collections.abc import Sequence
from functools import cache
from math import cos, sin

from PIL import Image

from danish.engine import PublicView
from danish.i18n import Catalog

from .canvas import Canvas, Point
from .layout import WIDTH, Layout, layout
from .names import Label
from .palette import (
    CHALK,
    FELT,
    NIGHT,
    PLATE,
    RAIL,
    RAIL_LIGHT,
    SHADE,
    STEPS,
    coloured,
    indexed,
    mix,
    png,
)
from .piles import draw_piles
from .seats import PLATE_RADIUS, draw_seats


def draw_table(view: PublicView, labels: Sequence[Label], words: Catalog) -> bytes:
    """A PNG of the table, with a label for each seat.

    A view with no mover and no moves is drawn as the swap.
    """
    plan = layout(len(view.seats))
    picture = _background(plan, view.direction).copy()
    draw_piles(picture, plan, view, words)
    draw_seats(picture, plan, view, labels, words)
    return png(coloured(picture))


@cache
def _background(plan: Layout, direction: int) -> Image.Image:
    canvas, plate = Canvas(WIDTH, plan.height, zoom=3), plan.plate
    canvas.box((0, 0, WIDTH, plan.height), 0, NIGHT)
    table = (10, 30, WIDTH - 10, plan.height - 30)
    for inset, colour in ((0, RAIL), (3, RAIL_LIGHT), (6, RAIL)):
        canvas.box(table, 170, colour, inset)
    for step in range(STEPS + 1):
        canvas.box(table, 170, mix(SHADE, FELT, step / STEPS), inset=16 + 2 * step)
    for side in (-1, 1):
        _arrow(canvas, plan, side, direction)
    for x, y in plan.corners:
        box = (x, y, x + plate.width, y + plate.height)
        canvas.box(box, PLATE_RADIUS, NIGHT, inset=-2.5)
        canvas.box(box, PLATE_RADIUS, PLATE)
    return indexed(canvas.image())


def _arrow(canvas: Canvas, plan: Layout, side: int, direction: int) -> None:
    """An arc at one end of the table. Anticlockwise is up on the right and down on the left."""
    radius, colour = 140, mix(FELT, CHALK, 4 / STEPS)
    # In a crowd it is shorter and higher, to keep clear of the captions.
    far, rise, sweep = (200, 40, 0.36) if plan.crowded else (296, 0, 0.52)

    def at(along: float, outwards: float) -> Point:
        """A point beside the arc, which runs from -1 at the tail to 1 at the tip."""
        across = far - radius + (radius + outwards) * cos(along * sweep)
        up = (radius + outwards) * sin(along * sweep) * side * direction
        return WIDTH / 2 + side * across, plan.height / 2 - rise - up

    neck = 1 - 0.2 / sweep
    shaft = [(-1 + (neck + 1) * step / 30, 1 + step / 7.5) for step in range(31)]
    edge = [*shaft, (neck, 14)]
    outline = [*edge, (1, 0), *((along, -width) for along, width in reversed(edge))]
    canvas.polygon((at(*point) for point in outline), colour)
