"""The one legality check. It reads a `SeatView`, so a refusal cannot betray a hidden card."""

from enum import StrEnum
from functools import lru_cache
from itertools import product

from .cards import FACE, HEIGHT, JOKER, Card, Rank, in_order, without
from .moves import Aim, Chance, Flip, Move, Play, Take
from .pile import BURNING_RUN, Top
from .rules import Power
from .views import PublicView, SeatView


class Reason(StrEnum):
    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    MUST_AIM = "must_aim"
    NOTHING_TO_AIM = "nothing_to_aim"
    BAD_TARGET = "bad_target"
    MUST_FLIP = "must_flip"
    TOO_SOON_TO_FLIP = "too_soon_to_flip"
    EMPTY_SLOT = "empty_slot"
    HAND_FIRST = "hand_first"
    NOT_HELD = "not_held"
    MIXED_RANKS = "mixed_ranks"
    TOO_LOW = "too_low"
    TOO_HIGH = "too_high"
    TOO_FEW = "too_few"
    EMPTY_PILE = "empty_pile"
    CAN_ANSWER = "can_answer"
    NO_BURN_ON_LOWER = "no_burn_on_lower"
    NO_CHANCE = "no_chance"
    CHANCE_NEEDS_PILE = "chance_needs_pile"
    CHANCE_NEEDS_STOCK = "chance_needs_stock"
    CHANCE_NEEDS_HAND = "chance_needs_hand"
    PICK_FACE_UP = "pick_face_up"
    PILE_ALONE = "pile_alone"


class IllegalMove(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def why_illegal(view: SeatView, move: Move) -> Reason | None:
    """The reason why this seat may not make this move now, or None if it may."""
    public = view.public
    if public.turn != view.seat:
        return Reason.GAME_OVER if public.turn is None else Reason.NOT_YOUR_TURN
    if isinstance(move, Aim):
        if not public.aiming:
            return Reason.NOTHING_TO_AIM
        return (
            None if move.seat != view.seat and move.seat in public.still_in else Reason.BAD_TARGET
        )
    if public.aiming:
        return Reason.MUST_AIM
    if isinstance(move, Chance):
        return _why_no_chance(view)
    playable = view.playable
    if isinstance(move, Flip):
        if playable:
            return Reason.TOO_SOON_TO_FLIP
        return None if move.slot in public.seats[view.seat].down else Reason.EMPTY_SLOT
    if not playable:
        return Reason.MUST_FLIP
    if isinstance(move, Play):
        return _why_not_play(view, move.cards)
    return _why_not_take(view, move.card)


def why_no_answer(pile: PublicView | Top, rank: Rank, count: int) -> Reason | None:
    """The reason why this many cards of this rank do not go on the pile, or None if they do."""
    demand, rules = pile.demand, pile.rules
    if demand is None:
        return None
    if rank in rules.wild:
        barred = demand.lower and not rules.burn_on_lower and rules.power[rank] is Power.BURN
        return Reason.NO_BURN_ON_LOWER if barred else None
    if rules.wild_lower and rules.power.get(rank) is Power.LOWER:
        return None
    if demand.lower:
        if HEIGHT[rank] > HEIGHT[demand.rank]:
            return Reason.TOO_HIGH
    elif HEIGHT[rank] < HEIGHT[demand.rank]:
        return Reason.TOO_LOW
    if count >= demand.count:
        return None
    return None if pile.runs.count(rank) + count == BURNING_RUN else Reason.TOO_FEW


def legal_moves(view: SeatView) -> tuple[Move, ...]:
    """Every legal move that differs by more than suits: lowest first, wild cards last."""
    public = view.public
    if public.turn != view.seat:
        return ()
    candidates: list[Move]
    if public.aiming:
        candidates = [Aim(seat) for seat in public.still_in]
    elif view.playable:
        candidates = [*_plays(view), Chance(), *_takes(view)]
    else:
        candidates = [Flip(slot) for slot in public.seats[view.seat].down]
    return tuple(move for move in candidates if why_illegal(view, move) is None)


def forced_take(view: SeatView) -> Take | None:
    """This seat's only move, if that is to take the pile. None wherever it has a choice."""
    public = view.public
    if public.turn != view.seat or public.aiming or not view.playable or _can_answer(view):
        return None
    take, *others = _takes(view)
    return take if not others and _why_no_chance(view) else None


def _by_rank(view: SeatView) -> dict[Rank, list[Card]]:
    groups: dict[Rank, list[Card]] = {}
    rank = view.public.rules.rank
    for card in view.playable:
        groups.setdefault(rank[card], []).append(card)
    return groups


def _plays(view: SeatView) -> list[Play]:
    groups, wild = _by_rank(view), view.public.rules.wild
    plays: list[Play] = []
    for rank in sorted(groups, key=lambda rank: (rank in wild, HEIGHT[rank])):
        plays += _plays_of(tuple(groups[rank]))
    return plays


@lru_cache(maxsize=4096)
def _plays_of(cards: tuple[Card, ...]) -> tuple[Play, ...]:
    """A play for each possible number of these cards, which are all of one rank."""
    plain = in_order(card for card in cards if card != JOKER)
    amounts = product(range(cards.count(JOKER) + 1), range(len(plain) + 1))
    return tuple(Play(plain[:n] + (JOKER,) * jokers) for jokers, n in amounts if jokers or n)


def _takes(view: SeatView) -> list[Take]:
    if not _takes_face_up(view):
        return [Take()]
    by_face = {FACE[card]: card for card in in_order(view.playable)}
    return [Take(card) for card in by_face.values()]


def _takes_face_up(view: SeatView) -> bool:
    return view.public.rules.take_face_up and not view.hand


def _can_answer(view: SeatView) -> bool:
    for rank, cards in _by_rank(view).items():
        for count in range(len(cards), 0, -1):
            if why_no_answer(view.public, rank, count) is None:
                return True
    return False


def _why_no_chance(view: SeatView) -> Reason | None:
    public = view.public
    if not public.rules.chance:
        return Reason.NO_CHANCE
    if not public.stock:
        return Reason.CHANCE_NEEDS_STOCK
    if not view.hand:
        return Reason.CHANCE_NEEDS_HAND
    return None if public.pile else Reason.CHANCE_NEEDS_PILE


def _why_not_take(view: SeatView, card: Card | None) -> Reason | None:
    if not view.public.pile:
        return Reason.EMPTY_PILE
    if not view.public.rules.free_pickup and _can_answer(view):
        return Reason.CAN_ANSWER
    if not _takes_face_up(view):
        return Reason.PILE_ALONE if card else None
    if card is None:
        return Reason.PICK_FACE_UP
    return None if card in view.playable else Reason.NOT_HELD


def _why_not_play(view: SeatView, cards: tuple[Card, ...]) -> Reason | None:
    if not _holds(view.playable, cards):
        on_table = _holds(view.hand + view.public.seats[view.seat].up, cards)
        return Reason.HAND_FIRST if on_table else Reason.NOT_HELD
    rank = view.public.rules.rank
    if len(cards) > 1 and len({rank[card] for card in cards}) > 1:
        return Reason.MIXED_RANKS
    return why_no_answer(view.public, rank[cards[0]], len(cards))


def _holds(held: tuple[Card, ...], cards: tuple[Card, ...]) -> bool:
    if len(cards) == 1:
        return cards[0] in held
    try:
        without(held, cards)
    except ValueError:
        return False
    return bool(cards)
