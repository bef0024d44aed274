from io import BytesIO

import pytest
from PIL import Image, ImageChops

from danish.i18n import catalog_for
from danish.render.chart import draw_rating_chart
from danish.render.palette import GOLD


def line_of(values, language="en"):
    """A mask of the chart's line."""
    ratings = [(1.8e9 + game * 600, value) for game, value in enumerate(values)]
    picture = draw_rating_chart(ratings, catalog_for(language))
    assert len(picture) <= 50_000
    image = Image.open(BytesIO(picture))
    off_gold = ImageChops.difference(image, Image.new("RGB", image.size, GOLD)).convert("L")
    return off_gold.point(lambda distance: 255 * (distance < 8))


@pytest.mark.parametrize(
    "values", [[1500], [1500.0] * 9, [1499.9, 1500.1], [-40, 9000], [1400, 1600] * 2500]
)
def test_any_history_fills_the_width_and_stays_inside(values):
    line = line_of(values, "it")
    left, top, right, bottom = line.getbbox()
    assert right - left > line.width * 0.8
    assert left > 0 and top > 0 and right < line.width and bottom < line.height


def test_a_rising_rating_goes_up_to_the_right():
    line = line_of(range(1400, 1600, 4))
    early, late = (line.crop((x, 0, x + 10, line.height)).getbbox() for x in (100, 600))
    assert late[3] < early[1] - 100


def test_one_peak_among_thousands_of_games_still_shows():
    _, top, _, bottom = line_of([1500] * 2001 + [1700] + [1500] * 2000).getbbox()
    assert bottom - top > 100
