"""A player's own moves, as labels for buttons and autocomplete."""

from collections import Counter
from collections.abc import Sequence

from danish.engine import FACE, Aim, Flip, Move, Play, PublicView, foresee
from danish.i18n import Catalog

from .cards import ranks_text

_LONGEST_NAME = 14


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
    return "take"


def label(public: PublicView, move: Move, names: Sequence[str], words: Catalog) -> str:
    """A legal move of the mover's and what will come of it: "10 · burns"."""
    match move:
        case Play(cards):
            result = _outcome(public, move, names, words)
            joint = " · " if result[:1].isalpha() else " "
            return f"{ranks_text(cards, words)}{joint}{result}".strip()
        case Flip(slot):
            return words("label.flip", number=slot + 1)
        case Aim(seat):
            return words("label.aim", name=names[seat])
    return words("label.take", n=len(public.pile))


def _outcome(public: PublicView, play: Play, names: Sequence[str], words: Catalog) -> str:
    after = foresee(public, play)
    event = after.history[-1]
    if event.out:
        return words("label.out")
    if event.burned:
        return words("label.burns")
    if after.aiming:
        return words("label.aims")
    if after.turn == event.seat:
        return words("label.again")
    if after.turn is not None and after.turn != public.after(event.seat):
        return words("label.aim", name=_shorten(names[after.turn]))
    power = public.rules.power.get(public.rules.rank[play.cards[0]])
    key = f"label.power.{power}"
    return words(key) if key in words.entries else ""


def _shorten(name: str) -> str:
    """Cut from the middle, because the end may be all that tells two players apart."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 5]}…{name[-4:]}"
