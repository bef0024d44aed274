"""Pictures: the deck, the table and the rating chart, each as the bytes of a PNG."""

from .cards import card_emojis, emoji_name
from .chart import draw_rating_chart
from .names import Label
from .podium import draw_podium
from .table import draw_table
from .text import forget_name

__all__ = [
    "Label",
    "card_emojis",
    "draw_podium",
    "draw_rating_chart",
    "draw_table",
    "emoji_name",
    "forget_name",
]
