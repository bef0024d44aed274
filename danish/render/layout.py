"""Where everything goes, for each number of seats. A phone shows it at just under half size."""

from functools import cache
from typing import NamedTuple

WIDTH = 720
_MARGIN = 6
_MIDDLE = 228  # the height that the pile and the banner need


class SeatLayout(NamedTuple):
    """The dimensions of a seat. Points are centres, counted from its top left corner."""

    width: int
    height: int
    name: tuple[int, int]
    name_room: int
    name_size: int
    card: tuple[int, int]  # width and height
    first_card: tuple[int, int]
    card_step: int
    hand: tuple[int, int]


_LONG = SeatLayout(500, 92, (136, 46), 244, 32, (50, 68), (293, 42), 54, (462, 46))
_LARGE = SeatLayout(228, 120, (114, 22), 208, 29, (50, 66), (35, 73), 53, (195, 77))
_MEDIUM = SeatLayout(174, 104, (87, 20), 160, 26, (39, 54), (27, 64), 41, (150, 67))
_SMALL = SeatLayout(138, 88, (69, 17), 126, 23, (32, 46), (20, 55), 32, (118, 57))

# Seats along the bottom, up each side and along the top.
_RINGS = {
    2: (_LONG, 1, 0, 1),
    3: (_LARGE, 1, 0, 2),
    4: (_LARGE, 2, 0, 2),
    5: (_LARGE, 2, 0, 3),
    6: (_LARGE, 3, 0, 3),
    7: (_MEDIUM, 3, 0, 4),
    8: (_MEDIUM, 4, 0, 4),
    9: (_SMALL, 3, 1, 4),
    10: (_SMALL, 4, 1, 4),
    11: (_SMALL, 3, 2, 4),
    12: (_SMALL, 4, 2, 4),
    13: (_SMALL, 4, 2, 5),
    14: (_SMALL, 5, 2, 5),
    15: (_SMALL, 4, 3, 5),
    16: (_SMALL, 5, 3, 5),
}


class Layout(NamedTuple):
    height: int
    plate: SeatLayout
    corners: tuple[tuple[int, int], ...]  # of each seat, anticlockwise from the bottom left
    crowded: bool  # with seats at the ends of the table, the middle has less room


@cache
def layout(seats: int) -> Layout:
    plate, bottom, side, top = _RINGS[seats]
    middle = max(_MIDDLE, side * (plate.height + 4) + 4)
    height = middle + 2 * (plate.height + _MARGIN)
    last_x, last_y = WIDTH - _MARGIN - plate.width, height - _MARGIN - plate.height

    def row(count: int) -> list[int]:
        step = min(plate.width * 1.25, (last_x - _MARGIN) / max(count - 1, 1))
        return _spread(count, step, (WIDTH - plate.width) / 2)

    column = _spread(side, middle / max(side, 1) - 1, (height - plate.height) / 2)
    corners = (
        *((x, last_y) for x in row(bottom)),
        *((last_x, y) for y in reversed(column)),
        *((x, _MARGIN) for x in reversed(row(top))),
        *((_MARGIN, y) for y in column),
    )
    return Layout(height, plate, corners, side > 0)


def _spread(count: int, step: float, centre: float) -> list[int]:
    return [round(centre + (index - (count - 1) / 2) * step) for index in range(count)]
