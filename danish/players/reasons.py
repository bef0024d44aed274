"""The one-line reason that goes with a hint: the most telling thing that is true of the move.

A reason rests on what the seat knows for certain, never on a guess at a hidden card.
"""

from collections import Counter
from typing import NamedTuple

from danish.engine import (
    HEIGHT,
    Aim,
    Card,
    Flip,
    Move,
    Play,
    PublicView,
    SeatView,
    foresee,
    legal_moves,
    why_no_answer,
)

from .memory import recall
from .model import model_of


class Why(NamedTuple):
    """Shown as `words(f"why.{code}", **values)`."""

    code: str
    values: dict[str, int | str]


def why(view: SeatView, move: Move) -> Why:
    """The reason for a legal move."""
    public, moves = view.public, legal_moves(view)
    if isinstance(move, Flip):
        return Why("blind" if len(moves) > 1 else "only_move", {})
    if isinstance(move, Aim):
        if _answers(view, public, move.seat) == set():
            return Why("aim_stuck", {})
        return Why("aim", {"n": public.seats[move.seat].cards})
    if not isinstance(move, Play):
        return Why("take" if len(moves) > 1 else "must_take", {})
    after = foresee(public, move)
    if after.history[-1].out:
        return Why("goes_out", {})
    if len(moves) == 1:
        return Why("only_move", {})
    return _what_it_does(view, after) or _what_it_spends(view, move, after)


def _what_it_does(view: SeatView, after: PublicView) -> Why | None:
    event = after.history[-1]
    if after.turn is None:
        return Why("stalemate", {})
    if event.burned:
        return Why("burns", {})
    if after.aiming:
        return Why("aims", {})
    if after.turn == view.seat:
        return Why("again", {})
    answers = _answers(view, after, after.turn)
    if answers == set():
        return Why("stuck", {"n": len(after.pile)})
    if answers and answers <= set(after.rules.wild):
        return Why("draws_wild", {})
    if after.seats[after.turn].source == "down" and after.demand and after.demand.count > 1:
        return Why("beats_blind", {"n": after.demand.count})
    if event.skipped:
        return Why("skips", {"n": len(event.skipped)})
    return None


def _what_it_spends(view: SeatView, play: Play, after: PublicView) -> Why:
    rules, count = after.rules, len(play.cards)
    rank = rules.rank[play.cards[0]]
    options = {rules.rank[move.cards[0]] for move in legal_moves(view) if isinstance(move, Play)}
    plain = options - set(rules.wild)
    if rank in rules.wild:
        return Why("keeps_plain" if plain else "only_wild", {})
    if count > 1 and rules.match_count:
        return Why("raises_count", {"n": count})
    if kept := sum(rules.rank[card] == rank for card in view.playable) - count:
        return Why("keeps_some", {"n": kept})
    if len(plain) == 1:
        return Why("keeps_wild", {}) if options != plain else Why("sheds", {"n": count})
    if rank == min(plain, key=HEIGHT.__getitem__):
        return Why("lowest", {})
    assert after.demand
    return Why("asks_low" if after.demand.lower else "asks_high", {"rank": rank})


def _answers(view: SeatView, public: PublicView, seat: int) -> set[str] | None:
    """The ranks with which a seat can answer the pile, or None unless its cards are all known."""
    rules, shown = public.rules, public.seats[seat]
    cards: tuple[Card, ...] | list[Card] = shown.up
    if shown.hand:
        rival = recall(model_of(rules), view)[seat]
        cards = () if rival.unknown else rival.known
    if not cards:
        return None
    held = Counter(rules.rank[card] for card in cards)
    return {
        rank
        for rank, count in held.items()
        if any(why_no_answer(public, rank, n + 1) is None for n in range(count))
    }
