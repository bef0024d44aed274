"""The podium of a tournament."""

from collections.abc import Sequence

from .canvas import Canvas
from .names import Label, short_names
from .palette import BLACK, DIM, FELT, FIRE, GOLD, WHITE, indexed
from .png import indexed_png
from .text import write

_WIDTH, _HEIGHT = 720, 380
_STEP_WIDTH, _FLOOR = 224, 364
_NAME_SIZE = 44
# By place: the middle of the step, its height and its colour.
_STEPS = ((360, 185, GOLD), (128, 120, DIM), (592, 88, FIRE))


def draw_podium(names: Sequence[str]) -> bytes:
    """A PNG of up to three names, the champion's first."""
    steps = _STEPS[: len(names)]
    canvas = Canvas(_WIDTH, _HEIGHT, zoom=2)
    canvas.box((0, 0, _WIDTH, _HEIGHT), 0, FELT)
    for place, (x, height, colour) in enumerate(steps, 1):
        canvas.box((x - _STEP_WIDTH / 2, _FLOOR - height, x + _STEP_WIDTH / 2, _FLOOR), 14, colour)
        canvas.text(x, _FLOOR - height / 2, str(place), 72, BLACK)
    canvas.emoji(_WIDTH / 2, 62, "🏆", 92)
    picture = indexed(canvas.image())
    # Nothing stands beside the champion's name, so it may be wider than its step.
    rooms = (_WIDTH - 80, _STEP_WIDTH, _STEP_WIDTH)[: len(names)]
    shown = short_names([Label(name) for name in names], _NAME_SIZE, rooms)
    for name, (x, height, colour) in zip(shown, steps, strict=True):
        ink = GOLD if colour == GOLD else WHITE
        write(picture, x, _FLOOR - height - 32, name, _NAME_SIZE, ink, FELT)
    return indexed_png(picture)
