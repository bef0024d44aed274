"""Where everything goes, for each number of seats. A phone shows it at about two fifths size."""

from functools import cache
from typing import NamedTuple

WIDTH = 720
#: The room that the piles and the banner need, between the seats.
CENTRE_WIDTH, CENTRE_HEIGHT = 256, 272


class SeatLayout(NamedTuple):
    """The dimensions of a seat's plate. Points are centres, counted from its top left corner."""

    width: int
    height: int
    gap: int  # Plates keep this far from each other and from the picture's edge.
    name_y: int
    name_size: int
    card_size: tuple[int, int]
    first_card: tuple[int, int]
    card_step: int
    hand_fan: tuple[int, int]
    hand_count: tuple[int, int]
    reaction_size: int


_TALL = SeatLayout(216, 212, 10, 28, 32, (60, 82), (43, 95), 65, (82, 177), (138, 178), 58)
_LARGE = SeatLayout(216, 131, 10, 26, 30, (48, 68), (33, 81), 51, (187, 67), (187, 104), 52)
_MEDIUM = SeatLayout(216, 102, 8, 20, 27, (46, 54), (34, 64), 50, (185, 52), (185, 84), 44)
_SMALL = SeatLayout(137, 88, 5, 17, 23, (32, 46), (20, 55), 32, (118, 45), (118, 71), 36)

# Seats down the left, along the bottom, up the right and along the top.
_SIDES = {
    2: (_TALL, 1, 0, 1, 0),
    3: (_LARGE, 1, 0, 2, 0),
    4: (_LARGE, 2, 0, 2, 0),
    5: (_MEDIUM, 2, 0, 3, 0),
    6: (_MEDIUM, 3, 0, 3, 0),
    7: (_MEDIUM, 3, 0, 4, 0),
    8: (_MEDIUM, 4, 0, 4, 0),
    9: (_SMALL, 3, 0, 3, 3),
    10: (_SMALL, 3, 0, 3, 4),
    11: (_SMALL, 3, 0, 3, 5),
    12: (_SMALL, 3, 3, 3, 3),
    13: (_SMALL, 3, 3, 3, 4),
    14: (_SMALL, 3, 4, 3, 4),
    15: (_SMALL, 3, 4, 3, 5),
    16: (_SMALL, 3, 5, 3, 5),
}


class Layout(NamedTuple):
    height: int
    centre_y: int
    plate: SeatLayout
    corners: tuple[tuple[int, int], ...]  # The seats go anticlockwise from the top left.


@cache
def layout(seats: int) -> Layout:
    plate, left, bottom, right, top = _SIDES[seats]
    across, down = plate.width + plate.gap, plate.height + plate.gap
    sides = max(CENTRE_HEIGHT + 2 * plate.gap, right * down + plate.gap)
    above, below = down * bool(top), down * bool(bottom)
    height, centre_y = above + sides + below, above + sides // 2

    def row(count: int) -> list[int]:
        return _spread(count, across, (WIDTH - plate.width) / 2)

    def column(count: int) -> list[int]:
        return _spread(count, down, centre_y - plate.height / 2)

    corners = (
        *((plate.gap, y) for y in column(left)),
        *((x, height - down) for x in row(bottom)),
        *((WIDTH - across, y) for y in reversed(column(right))),
        *((x, plate.gap) for x in reversed(row(top))),
    )
    return Layout(height, centre_y, plate, corners)


def _spread(count: int, step: float, centre: float) -> list[int]:
    return [round(centre + (index - (count - 1) / 2) * step) for index in range(count)]
