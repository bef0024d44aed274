"""Suits and symbols. Each is centred on a point and about `size` across."""

from .canvas import Canvas, Point
from .palette import FIRE, GOLD, PURPLE, WHITE, Colour


def _curve(*points: Point) -> list[Point]:
    """Follow a chain of cubic Bézier curves: a start, then two handles and an end for each."""
    path = []
    for start in range(0, len(points) - 1, 3):
        a, b, c, d = (complex(*point) for point in points[start : start + 4])
        for step in range(13):
            t, u = step / 12, 1 - step / 12
            spot = u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d
            path.append((spot.real, spot.imag))
    return path


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


# Outlines, in a square from -50 to 50.
# fmt: off
_STEM = _mirrored(_curve((3, 5), (4, 30), (9, 42), (21, 50)))
_SUITS = {
    "H": [_mirrored(_curve(
        (0, -25), (8, -56), (50, -52), (50, -17), (50, 8), (18, 24), (0, 49)))],
    "D": [_mirrored(_curve(
        (0, -52), (12, -33), (26, -16), (43, 0), (26, 16), (12, 33), (0, 52)))],
    "S": [_STEM, _mirrored(_curve(
        (0, -52), (16, -28), (47, -15), (47, 10), (47, 37), (10, 41), (0, 14)))],
    "C": [_STEM, _mirrored(_curve(
        (0, -51), (22, -51), (31, -27), (14, -11), (32, -21), (50, -8), (50, 10),
        (50, 37), (12, 43), (0, 13)))],
}
_FLAME = _curve(
    (0, 50), (-26, 50), (-40, 33), (-40, 14), (-40, 0), (-33, -10), (-26, -19),
    (-25, -11), (-22, -6), (-17, -4), (-19, -24), (-10, -41), (7, -52),
    (4, -32), (17, -26), (21, -11), (26, -14), (28, -19), (29, -24),
    (36, -13), (40, 0), (40, 14), (40, 33), (26, 50), (0, 50))
_CAP = [
    _mirrored(_curve(
        (0, 0), (0, -10), (12, -28), (28, -28), (40, -28), (46, -16), (45, -2),
        (38, -14), (25, -10), (24, 14))),
    _curve(
        (-16, 4), (-22, -30), (-2, -58), (22, -47), (6, -42), (10, -22), (16, 4)),
]
_SMILE = _curve((-13, 29), (-8, 36), (8, 36), (13, 29), (10, 46), (-10, 46), (-13, 29))
_STAR = _mirrored(_curve((0, -50), (4, -18), (12, -6), (38, 0), (12, 6), (4, 18), (0, 50)))
# fmt: on


def _fill(
    canvas: Canvas, outline: list[Point], x: float, y: float, size: float, colour: Colour
) -> None:
    canvas.polygon(((x + a * size / 100, y + b * size / 100) for a, b in outline), colour)


def suit(canvas: Canvas, letter: str, x: float, y: float, size: float, colour: Colour) -> None:
    for outline in _SUITS[letter]:
        _fill(canvas, outline, x, y, size, colour)


def flame(canvas: Canvas, x: float, y: float, size: float) -> None:
    _fill(canvas, _FLAME, x, y, size, FIRE)
    _fill(canvas, _FLAME, x, y + size * 0.18, size * 0.6, GOLD)
    _fill(canvas, _FLAME, x, y + size * 0.33, size * 0.28, WHITE)


def jester(canvas: Canvas, x: float, y: float, size: float) -> None:
    unit = size / 100
    canvas.circle(x, y + 24 * unit, 27 * unit, PURPLE)
    canvas.circle(x, y + 24 * unit, 23 * unit, GOLD)
    for outline in (*_CAP, _SMILE):
        _fill(canvas, outline, x, y, size, PURPLE)
    for across, down, radius in ((-44, 2, 8), (24, -46, 8), (44, 2, 8), (-9, 22, 4), (9, 22, 4)):
        canvas.circle(x + across * unit, y + down * unit, radius * unit, PURPLE)


def star(canvas: Canvas, x: float, y: float, size: float, colour: Colour) -> None:
    _fill(canvas, _STAR, x, y, size, colour)
