"""What a player typed during the swap, as the cards to put face up."""

from collections.abc import Iterator, Sequence

from danish.engine import FACE, Card, Rank, SeatView, without
from danish.i18n import Catalog

from .matching import matches
from .phrases import Phrase, Unreadable, phrases
from .readings import Wanted, readings


def read_swap(text: str, view: SeatView, words: Catalog | None = None) -> tuple[Card, ...] | None:
    """The cards to go face up, from "A K 2" or "swap 4 K". None means ready. Raises Unreadable."""
    found = phrases(text, words)
    # Ready cannot be undone, so "ok A K 2" is not taken for it.
    if any(verb == "ready" and sum(bool(w.face) for w in rest) < 2 for verb, rest in found):
        return None
    up = view.public.seats[view.seat].up
    choices: dict[tuple[Rank, ...], tuple[Card, ...]] = {}
    code = "unreadable_swap"
    for phrase in found:
        for wanted in _card_lists(phrase, len(up)):
            is_exchange = phrase.verb == "swap" and len(wanted) == 2
            if is_exchange or len(wanted) == len(up):
                code = "swap_not_held"
            fits = _exchanges(wanted, view) if is_exchange else matches(wanted, up + view.hand)
            for cards in fits:
                if len(cards) == len(up):
                    choices.setdefault(tuple(sorted(FACE[card] for card in cards)), cards)
    if len(choices) != 1:
        raise Unreadable("swap_unclear" if choices else code)
    return choices.popitem()[1]


def _card_lists(phrase: Phrase, face_up: int) -> list[tuple[Wanted, ...]]:
    verb, words = phrase
    if verb not in ("", "play", "up", "swap"):
        return []
    cards = [word for word in words if word.role != "and"]
    enough = len(cards) == face_up or (verb == "swap" and len(cards) == 2)
    too_many = len(cards) > face_up and cards == words
    if (enough or too_many) and all(word.face and word.symbol for word in cards):
        # "2 A K" is three cards as it stands, and not two aces and a king.
        return [tuple(Wanted(word.face, suits=word.suits) for word in cards)]
    found = readings(words)
    pairs = [each for each in found if len(each.cards) == 2 and not each.doubtful]
    if verb == "swap" and pairs and cards != words:  # "swap a 4 for a king"
        found = pairs
    return [reading.cards for reading in found]


def _exchanges(pair: Sequence[Wanted], view: SeatView) -> Iterator[tuple[Card, ...]]:
    """The face-up cards once one of these has left the hand for the other's place."""
    up = view.public.seats[view.seat].up
    for mine, shown in (pair, pair[::-1]):
        rising, falling = next(matches([mine], view.hand), ()), next(matches([shown], up), ())
        if rising and falling:
            yield without(up, falling) + rising
            return
