"""The table as a picture, drawn from the public view alone."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from danish.engine import PublicView
from danish.i18n import Catalog

from .banner import banner_for, draw_banner
from .canvas import Canvas, Sprite
from .layout import CENTRE_HEIGHT, CENTRE_WIDTH, WIDTH, Layout, layout
from .names import Label
from .palette import CHALK, FELT, PLATE, RED, SHADE, STEPS, WHITE, indexed, mix
from .piles import draw_piles
from .png import indexed_png
from .seats import PLATE_RADIUS, draw_seats
from .text import size_to_fit

#: The table counts down this many moves before each.
_OVERTIME_COUNTDOWN, _STALEMATE_COUNTDOWN = 10, 20
_TRACK = mix(FELT, CHALK, 2 / STEPS)


class Notice(NamedTuple):
    kind: Literal["overtime", "overtime_in", "stalemate_in"]
    moves_left: int = 0


def notice(view: PublicView) -> Notice | None:
    """What the table must say of a game that makes no progress, in the picture and in text."""
    if view.turn is None:
        return None
    if view.overtime:
        return Notice("overtime")
    if (left := view.moves_to_overtime) and left <= _OVERTIME_COUNTDOWN:
        return Notice("overtime_in", left)
    if (left := view.moves_to_stalemate) and left <= _STALEMATE_COUNTDOWN:
        return Notice("stalemate_in", left)
    return None


def draw_table(view: PublicView, labels: Sequence[Label], words: Catalog) -> bytes:
    """A PNG of the table, with a label for each seat.

    The game is drawn as over when every label has a place, as after a forfeit.
    """
    if all(label.place for label in labels):
        view = view._replace(turn=None)
    plan = layout(len(view.seats))
    x, y = WIDTH // 2, plan.centre_y
    picture = _background(plan, view.direction).copy()
    draw_piles(picture, x, y - 45, view, words)
    draw_banner(banner_for(view, words)).paste_onto(picture, x, y + 80)
    if due := notice(view):
        warning = _warning(words(f"picture.{due.kind}", n=due.moves_left))
        warning.paste_onto(picture, x, y - CENTRE_HEIGHT / 2 + 10)
    draw_seats(picture, plan, view, labels, words)
    return indexed_png(picture)


@cache
def _background(plan: Layout, direction: int) -> Image.Image:
    """The felt, the empty plates, and a track through them whose arrows give the direction."""
    canvas, plate = Canvas(WIDTH, plan.height, zoom=3), plan.plate
    canvas.box((0, 0, WIDTH, plan.height), 0, SHADE)
    half = CENTRE_HEIGHT / 2 - 8
    top, bottom = plan.centre_y - half, plan.centre_y + half
    track = (plate.width * 0.36, top - 2, WIDTH - plate.width * 0.36, bottom + 2)
    canvas.box(track, half, _TRACK)
    canvas.box(track, half, FELT, inset=4)
    # Anticlockwise is leftwards along the top and rightwards along the bottom.
    for y, heading in ((top, -direction), (bottom, direction)):
        for x in (WIDTH / 2 - 76, WIDTH / 2, WIDTH / 2 + 76):
            outline = ((14, 0), (-12, -11), (-6, 0), (-12, 11))
            canvas.polygon(((x + along * heading, y + side) for along, side in outline), CHALK)
    for x, y in plan.corners:
        canvas.box((x, y, x + plate.width, y + plate.height), PLATE_RADIUS, PLATE)
    return indexed(canvas.image())


@lru_cache(maxsize=64)
def _warning(text: str) -> Sprite:
    width, height = CENTRE_WIDTH - 40, 30
    canvas = Canvas(width, height)
    canvas.box((0, 0, width, height), height / 2, RED)
    canvas.text(width / 2, height / 2, text, size_to_fit(text, 24, width - height), WHITE)
    return canvas.sprite(FELT)
