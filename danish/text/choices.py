"""A player's own moves, as labels for buttons and autocomplete."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from danish.engine import (
    FACE,
    Aim,
    Card,
    Chance,
    Flip,
    Move,
    Play,
    Power,
    PublicView,
    SeatView,
    Take,
    forced_take,
    foresee,
    legal_moves,
    without,
)
from danish.i18n import Catalog

from .cards import rank_name, ranks_text

_LONGEST_NAME = 14


@lru_cache(maxsize=2048)
def spell(move: Move) -> str:
    """The move as `typed.read` takes it back: exact, short, and the same in every language."""
    match move:
        case Play(cards):
            faces = Counter(FACE[card] for card in cards)
            return " ".join(f"{count}x{face}" for face, count in faces.items())
        case Flip(slot):
            return f"flip {slot + 1}"
        case Aim(seat):
            return f"aim #{seat + 1}"
        case Take(str(card)):
            return f"take {FACE[card]}"
    return str(move)


def label(
    public: PublicView, move: Move, names: Sequence[str], words: Catalog, hand: Sequence[Card] = ()
) -> str:
    """A legal move of the mover's and what is certain to come of it: "10 · burns".

    Given the mover's `hand`, it also says whether they can answer a turn that comes back to them.
    """
    match move:
        case Play(cards):
            result = _outcome(public, move, names, words, hand)
            joint = " " if result[:1] in ("", "→") else " · "
            return f"{ranks_text(cards, words)}{joint}{result}".strip()
        case Flip(slot):
            return words("label.flip", number=slot + 1)
        case Aim(seat):
            return words("label.give" if public.effect.gives else "label.aim", name=names[seat])
        case Chance():
            return words("label.chance")
        case Take(str(card)):
            rank = rank_name(FACE[card], words)
            return words("label.take_with", n=len(public.would_take), rank=rank)
    return words("label.take_rest" if public.overtime else "label.take", n=len(public.would_take))


def _outcome(
    public: PublicView, play: Play, names: Sequence[str], words: Catalog, hand: Sequence[Card]
) -> str:
    after = foresee(public, play)
    event = after.history[-1]
    if event.out:
        return words("label.out")
    if event.burned:
        return words("label.burns")
    if event.gives:
        return words("label.gives" if public.pile else "label.gives_nothing")
    if after.aiming:
        return words("label.aims")
    if after.turn == event.seat:
        left = without(hand, play.cards) if hand else ()
        return words(f"label.{_own_turn(SeatView(after, event.seat, left))}")
    if after.turn is None:
        return ""
    if after.turn != public.after(event.seat):
        return words("label.aim", name=_shorten(names[after.turn]))
    power = public.rules.power.get(public.rules.rank[play.cards[0]])
    if power in (Power.MIRROR, Power.RESET) and not public.pile:
        return ""
    key = f"label.power.{power}"
    return words(key) if key in words.entries else ""


def _own_turn(view: SeatView) -> str:
    """What awaits a player whose play comes back to them. `view` lacks any card they draw."""
    if view.public.demand is None:
        return "again"
    unseen = view.public.seats[view.seat].hand - len(view.hand)
    if (view.hand or not unseen) and any(isinstance(move, Play) for move in legal_moves(view)):
        return "again"
    return "then_take" if not unseen and forced_take(view) and view.public.would_take else "skips"


def _shorten(name: str) -> str:
    """Cut from the middle, because the end may be all that tells two players apart."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 5]}…{name[-4:]}"
