"""A player's rating over time."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count, groupby
from math import ceil, floor

from danish.i18n import Catalog

from .canvas import Canvas, Point
from .palette import BLACK, GOLD, GREY, WHITE, mix
from .png import png

_WIDTH, _HEIGHT = 720, 340
_LEFT, _TOP, _RIGHT, _BOTTOM = 78, 70, 690, 288
_MOST_DOTS = 30  # Up to this many games, each gets a dot.


def draw_rating_chart(ratings: Sequence[tuple[float, float]], words: Catalog) -> bytes:
    """A PNG of one or more (Unix time, rating) pairs, oldest first.

    Games are spaced evenly, because on a time axis an evening's games would overlap.
    """
    values = [rating for _, rating in ratings]
    levels = _levels(min(values), max(values))

    def height(rating: float) -> float:
        return _BOTTOM - (rating - levels[0]) / (levels[-1] - levels[0]) * (_BOTTOM - _TOP)

    # A single game is a level line.
    heights = [height(rating) for rating in values] * (2 if len(values) == 1 else 1)
    step = (_RIGHT - _LEFT) / (len(heights) - 1)
    points = [(_LEFT + game * step, y) for game, y in enumerate(heights)]
    line = _thinned(points)

    canvas = Canvas(_WIDTH, _HEIGHT, zoom=2)
    canvas.box((0, 0, _WIDTH, _HEIGHT), 0, BLACK)
    canvas.polygon([(_LEFT, _BOTTOM), *line, (_RIGHT, _BOTTOM)], mix(BLACK, GOLD, 0.12))
    for level in levels:
        canvas.line([(_LEFT, height(level)), (_RIGHT, height(level))], 1.5, mix(BLACK, GREY, 0.3))
        canvas.text(_LEFT - 12, height(level), str(level), 24, GREY, "r")
    canvas.line(line, 4, GOLD)
    for point in points if 1 < len(values) <= _MOST_DOTS else ():
        canvas.circle(*point, 5.5, GOLD)
    canvas.circle(*points[-1], 10, GOLD)
    canvas.circle(*points[-1], 5, WHITE)

    now, best = round(values[-1]), round(max(values))
    canvas.text(18, 30, words("picture.chart.rating", rating=now), 32, WHITE, "l")
    canvas.text(_RIGHT, 32, words("picture.chart.best", rating=best), 24, GREY, "r")
    first, last = _day(ratings[0][0], words), _day(ratings[-1][0], words)
    if first != last:
        canvas.text(_LEFT, _BOTTOM + 28, first, 24, GREY, "l")
    canvas.text(_RIGHT, _BOTTOM + 28, last, 24, GREY, "r")
    return png(canvas.image().convert("RGB"))


def _levels(lowest: float, highest: float) -> range:
    """The grid lines: two to six round ratings that span this range."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if highest - lowest + 2 <= step * 4)
    return range(floor((lowest - 1) / step) * step, ceil((highest + 1) / step) * step + 1, step)


def _thinned(points: list[Point]) -> list[Point]:
    """Drop points of a dense line, keeping its ends and the extremes of every six pixels."""
    kept = {points[0], points[-1]}
    for _, group in groupby(points, key=lambda point: point[0] // 6):
        by_height = sorted(group, key=lambda point: point[1])
        kept |= {by_height[0], by_height[-1]}
    return sorted(kept)


def _day(time: float, words: Catalog) -> str:
    day = datetime.fromtimestamp(time, UTC)
    month = words("picture.chart.months").split()[day.month - 1]
    return words("picture.chart.day", day=day.day, month=month, year=day.year)
