import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from danish.engine import FACE, SUITS
from danish.render.cards import card_emojis, emoji_name

from .colour_vision import VISION, contrast, difference

THEMES = {"dark": (49, 51, 56), "light": (255, 255, 255)}


@pytest.fixture(scope="module")
def emojis():
    return dict(card_emojis())


def shown(emojis, card, theme, size):
    emoji = Image.open(BytesIO(emojis[emoji_name(card)]))
    page = Image.alpha_composite(Image.new("RGBA", emoji.size, THEMES[theme]), emoji)
    return page.convert("RGB").resize((size, size), Image.Resampling.LANCZOS)


def test_every_card_and_the_back_has_an_emoji_that_discord_accepts(emojis):
    assert len(emojis) == 54
    assert set(emojis) == {emoji_name(card) for card in (*FACE, None)}
    for name, picture in emojis.items():
        assert re.fullmatch(r"[A-Za-z0-9_]{2,32}", name)
        assert len(picture) < 256 * 1024
        image = Image.open(BytesIO(picture))
        assert (image.format, image.size) == ("PNG", (128, 128))


def test_no_two_cards_look_alike_at_the_size_of_text(emojis):
    small = {card: shown(emojis, card, "dark", 22) for card in (*FACE, None)}
    for first, second in combinations(small, 2):
        change = ImageChops.difference(small[first], small[second])
        assert sum(change.convert("L").histogram()[48:]) >= 6, (first, second)


@pytest.mark.parametrize("theme", THEMES)
def test_a_small_card_stands_out_from_the_page(emojis, theme):
    card = shown(emojis, "AS", theme, 22)
    edge = [card.getpixel((x, 11)) for x in range(5)]
    assert max(contrast(pixel, THEMES[theme]) for pixel in edge) > 2


@pytest.mark.parametrize("vision", VISION)
def test_suit_colours_stay_apart_and_readable_with_colour_blindness(emojis, vision):
    aces = [shown(emojis, "A" + suit, "light", 128) for suit in SUITS]
    inks = [ace.getpixel((64, 98)) for ace in aces]
    assert min(difference(*pair, vision) for pair in combinations(inks, 2)) > 30
    assert min(contrast(ink, aces[0].getpixel((24, 98)), vision) for ink in inks) > 3
