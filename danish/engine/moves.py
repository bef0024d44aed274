"""The moves. `str(move)` is the spelling used in game records."""

from dataclasses import dataclass
from functools import lru_cache

from .cards import FACE, Card

_CARDS = {card: card for card in FACE}


@dataclass(frozen=True, slots=True)
class Play:
    cards: tuple[Card, ...]

    def __str__(self) -> str:
        return " ".join(("play", *self.cards))


@dataclass(frozen=True, slots=True)
class Take:
    card: Card | None = None  # Under `take_face_up`, a face-up card goes with the pile.

    def __str__(self) -> str:
        return f"take {self.card}" if self.card else "take"


@dataclass(frozen=True, slots=True)
class Chance:
    def __str__(self) -> str:
        return "chance"


@dataclass(frozen=True, slots=True)
class Flip:
    slot: int

    def __str__(self) -> str:
        return f"flip {self.slot}"


@dataclass(frozen=True, slots=True)
class Aim:
    seat: int

    def __str__(self) -> str:
        return f"aim {self.seat}"


Move = Play | Take | Chance | Flip | Aim


def format_of(move: Move) -> int:
    """The first record format that has this move."""
    return 2 if isinstance(move, Chance) or (isinstance(move, Take) and move.card) else 1


def read_card(text: object) -> Card:
    """Read a card in either case. Raises ValueError."""
    card = _CARDS.get(text.strip().upper()) if isinstance(text, str) else None
    if card is None:
        raise ValueError(f"unknown card {text!r:.30}: write cards like 4H, 10C, QS or JK")
    return card


@lru_cache(maxsize=4096)
def read_move(text: str) -> Move:
    """Read a move as a record spells it, in either case. Raises ValueError."""
    match text.lower().split():
        case ["play", *cards] if cards:
            return Play(tuple(map(read_card, cards)))
        case ["take"]:
            return Take()
        case ["take", card]:
            return Take(read_card(card))
        case ["chance"]:
            return Chance()
        case ["flip" | "aim" as verb, number] if _is_small_number(number):
            return Flip(int(number)) if verb == "flip" else Aim(int(number))
    moves = "play CARD…, take, take CARD, chance, flip SLOT or aim SEAT"
    raise ValueError(f"unknown move {text!r:.40}: use {moves}")


def _is_small_number(text: str) -> bool:
    return len(text) < 10 and text.removeprefix("-").isdecimal()
