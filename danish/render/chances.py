"""A player's chance of not losing through one game, with their mistakes set apart from luck."""

from collections.abc import Sequence

from danish.i18n import Catalog

from .canvas import Canvas, Point
from .palette import BLACK, CHALK, FIRE, GREY, WHITE, mix
from .png import png

_WIDTH, _HEIGHT = 720, 400
_LEFT, _TOP, _RIGHT, _BOTTOM = 84, 92, 688, 312
_BADGE = 19


def draw_chances(
    points: Sequence[tuple[int, float, float]], named: Sequence[int], words: Catalog
) -> bytes:
    """A PNG of two or more (move, chance after it, chance that it threw away), in order.

    The moves in `named` are numbered from 1.
    """
    first, last = points[0][0], points[-1][0]

    def at(move: int, chance: float) -> Point:
        across = (move - first) / (last - first)
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - chance * (_BOTTOM - _TOP)

    drops = {move: (at(move, chance + lost), at(move, chance)) for move, chance, lost in points}
    line = [point for drop in drops.values() for point in dict.fromkeys(drop)]

    canvas = Canvas(_WIDTH, _HEIGHT, zoom=2)
    canvas.box((0, 0, _WIDTH, _HEIGHT), 0, BLACK)
    canvas.text(18, 30, words("review.chart.title"), 32, WHITE, "l")
    canvas.polygon([(_LEFT, _BOTTOM), *line, (_RIGHT, _BOTTOM)], mix(BLACK, CHALK, 0.12))
    for level in (0, 0.5, 1):
        _, y = at(first, level)
        canvas.line([(_LEFT, y), (_RIGHT, y)], 1.5, mix(BLACK, GREY, 0.3))
        canvas.text(_LEFT - 14, y, words.percent(level), 24, GREY, "r")
    canvas.text(_LEFT, _BOTTOM + 24, words("review.chart.start"), 24, GREY, "l")
    canvas.text(_RIGHT, _BOTTOM + 24, words("review.chart.end"), 24, GREY, "r")
    canvas.line(line, 4, CHALK)
    canvas.circle(*line[-1], 8, CHALK)
    mistakes = [move for move, _, lost in points if lost]
    for move in mistakes:
        canvas.line(drops[move], 10, FIRE)
    _badges(canvas, {number: drops[move][0] for number, move in enumerate(named, 1)})
    _legend(canvas, bool(mistakes or named), words)
    return png(canvas.image().convert("RGB"))


def _badges(canvas: Canvas, tops: dict[int, Point]) -> None:
    """Each number sits above its drop, and moves left if the next one is in the way."""
    room = _WIDTH - _BADGE - 2.0
    for number, (x, y) in sorted(tops.items(), key=lambda item: -item[1][0]):
        centre = min(x, room), y - _BADGE - 4
        room = centre[0] - 2 * _BADGE - 2
        canvas.line([centre, (x, y)], 3, FIRE)
        canvas.circle(*centre, _BADGE, FIRE)
        canvas.text(*centre, str(number), 28, BLACK)


def _legend(canvas: Canvas, mistakes: bool, words: Catalog) -> None:
    y = _HEIGHT - 26
    canvas.line([(18, y), (48, y)], 4, CHALK)
    canvas.text(58, y, words("review.chart.luck"), 26, CHALK, "l")
    if mistakes:
        canvas.line([(500, y - 13), (500, y + 13)], 10, FIRE)
        canvas.text(516, y, words("review.chart.mistakes"), 26, FIRE, "l")
