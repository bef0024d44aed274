"""The banner under the pile, which says what the table is waiting for."""

from functools import lru_cache
from typing import NamedTuple

from danish.engine import RANKS, PublicView, Rank, why_no_answer
from danish.i18n import Catalog

from .canvas import Canvas, Sprite
from .layout import CENTRE_WIDTH
from .palette import BLACK, FELT, GOLD, PLATE, WHITE
from .text import size_to_fit, width_of

_HEIGHT, _PADDING, _CARD_STEP = 52, 14, 35


class Banner(NamedTuple):
    """Text, with small cards of these ranks where it has a "|"."""

    text: str
    ranks: tuple[Rank, ...] = ()


def banner_for(view: PublicView, words: Catalog) -> Banner:
    if view.turn is None:
        return Banner(words("picture.stalemate" if view.stalled else "picture.over"))
    if view.aiming:
        return Banner(words("picture.give" if view.effect.gives else "picture.aim"))
    verb, demand = "flip" if view.seats[view.turn].source == "down" else "play", view.demand
    if demand is None:
        return Banner(words(f"picture.{verb}.anything"))
    if verb == "flip" and demand.count > 1:
        return _flip_against_several(view, words)
    at_the_end = demand.rank == RANKS[0 if demand.lower else -1]
    way = "exactly" if at_the_end else "lower" if demand.lower else "higher"
    return Banner(words(f"picture.{verb}.{way}", cards="|"), (demand.rank,) * demand.count)


def _flip_against_several(view: PublicView, words: Catalog) -> Banner:
    """A flip is one card, so it answers only if it is wild or makes four."""
    answers = {rank for rank in view.rules.rank.values() if not why_no_answer(view, rank, 1)}
    plain = tuple(sorted(answers.difference(view.rules.wild)))
    if not answers:
        return Banner(words("picture.flip.nothing"))
    way = "wild" if not plain else "exactly" if len(plain) == len(answers) else "or_wild"
    return Banner(words(f"picture.flip.{way}", cards="|"), plain)


@lru_cache(maxsize=512)
def draw_banner(banner: Banner) -> Sprite:
    before, _, after = banner.text.partition("|")
    gap = len(banner.ranks) * _CARD_STEP
    size = size_to_fit(before + after, 31, CENTRE_WIDTH - gap - 2 * _PADDING)
    width = width_of(before + after, size) + gap + 2 * _PADDING
    canvas = Canvas(width, _HEIGHT)
    canvas.box((0, 0, width, _HEIGHT), 16, PLATE)
    x = _PADDING + width_of(before, size)
    canvas.text(x, _HEIGHT / 2, before, size, WHITE, "r")
    canvas.text(x + gap, _HEIGHT / 2, after, size, WHITE, "l")
    for index, rank in enumerate(banner.ranks):
        left = x + index * _CARD_STEP
        canvas.box((left + 1, 6, left + _CARD_STEP - 1, _HEIGHT - 6), 6, GOLD)
        rank_size = size_to_fit(rank, 35, _CARD_STEP - 5)
        canvas.text(left + _CARD_STEP / 2, _HEIGHT / 2, rank, rank_size, BLACK)
    return canvas.sprite(FELT)
