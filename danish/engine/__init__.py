"""The rules of Danish: pure and immutable, with no I/O, clock or global randomness."""

from .cards import FACE, HEIGHT, JOKER, RANKS, SUITS, Card, Rank, in_order, without
from .dealing import begin, deal, position, swap, swappable
from .legality import IllegalMove, Reason, legal_moves, must_take, why_illegal, why_no_answer
from .moves import Aim, Flip, Move, Play, Take, read_card, read_move
from .pile import Demand, Effect, Top, lay
from .presets import DANISH, PRESETS, preset_name, why_senseless
from .record import NotARecord, Record, state_json
from .referee import foresee
from .rules import OPTIONS, WILD_POWERS, Power, Rules
from .state import State, apply
from .views import (
    HAND_SIZE,
    MAX_SEATS,
    MIN_SEATS,
    STALEMATE,
    Event,
    PublicView,
    Seat,
    SeatView,
    Source,
)

__all__ = [
    "DANISH",
    "FACE",
    "HAND_SIZE",
    "HEIGHT",
    "JOKER",
    "MAX_SEATS",
    "MIN_SEATS",
    "OPTIONS",
    "PRESETS",
    "RANKS",
    "STALEMATE",
    "SUITS",
    "WILD_POWERS",
    "Aim",
    "Card",
    "Demand",
    "Effect",
    "Event",
    "Flip",
    "IllegalMove",
    "Move",
    "NotARecord",
    "Play",
    "Power",
    "PublicView",
    "Rank",
    "Reason",
    "Record",
    "Rules",
    "Seat",
    "SeatView",
    "Source",
    "State",
    "Take",
    "Top",
    "apply",
    "begin",
    "deal",
    "foresee",
    "in_order",
    "lay",
    "legal_moves",
    "must_take",
    "position",
    "preset_name",
    "read_card",
    "read_move",
    "state_json",
    "swap",
    "swappable",
    "why_illegal",
    "why_no_answer",
    "why_senseless",
    "without",
]
