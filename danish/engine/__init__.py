"""The rules of Danish: pure and immutable, with no I/O, clock or global randomness.

Nothing exported here can hold a hidden card. What can is in `state`, `dealing` and `record`.
"""

from .cards import FACE, HEIGHT, JOKER, RANKS, SUITS, TABLE_CARDS, Card, Rank, in_order, without
from .codes import BadCode, read_code, rule_code
from .history import History
from .legality import IllegalMove, Reason, forced_take, legal_moves, why_illegal, why_no_answer
from .moves import Aim, Chance, Flip, Move, Play, Take, read_move
from .pile import BURNING_RUN, Demand, Effect, Top, lay
from .presets import DANISH, PRESETS, changes_from, nearest_preset, preset_name, why_senseless
from .referee import foresee
from .rules import OPTIONS, WILD_POWERS, Power, Question, Rules, Value
from .views import MAX_SEATS, MIN_SEATS, OVERTIME, STALEMATE, Event, PublicView, Seat, SeatView

__all__ = [
    "BURNING_RUN",
    "DANISH",
    "FACE",
    "HEIGHT",
    "JOKER",
    "MAX_SEATS",
    "MIN_SEATS",
    "OPTIONS",
    "OVERTIME",
    "PRESETS",
    "RANKS",
    "STALEMATE",
    "SUITS",
    "TABLE_CARDS",
    "WILD_POWERS",
    "Aim",
    "BadCode",
    "Card",
    "Chance",
    "Demand",
    "Effect",
    "Event",
    "Flip",
    "History",
    "IllegalMove",
    "Move",
    "Play",
    "Power",
    "PublicView",
    "Question",
    "Rank",
    "Reason",
    "Rules",
    "Seat",
    "SeatView",
    "Take",
    "Top",
    "Value",
    "changes_from",
    "forced_take",
    "foresee",
    "in_order",
    "lay",
    "legal_moves",
    "nearest_preset",
    "preset_name",
    "read_code",
    "read_move",
    "rule_code",
    "why_illegal",
    "why_no_answer",
    "why_senseless",
    "without",
]
