"""Each reason is checked against the real cards, by making the move on the engine."""

from random import Random
from types import SimpleNamespace

from danish.engine import (
    DANISH,
    HEIGHT,
    PRESETS,
    STALEMATE,
    Flip,
    Play,
    Take,
    apply,
    legal_moves,
    must_take,
    position,
)
from danish.i18n import LANGUAGES
from danish.players import why
from tests.games import positions

TRUE_IF = {
    "blind": lambda it: isinstance(it.move, Flip) and len(it.moves) > 1,
    "only_move": lambda it: len(it.moves) == 1,
    "must_take": lambda it: it.moves == (Take(),),
    "take": lambda it: it.move == Take() and it.ranks,
    "aim_stuck": lambda it: must_take(it.next),
    "aim": lambda it: it.after.seats[it.move.seat].cards == it.n,
    "goes_out": lambda it: it.event.out,
    "stalemate": lambda it: it.after.stalled,
    "burns": lambda it: it.event.burned and it.after.turn == it.event.seat,
    "aims": lambda it: it.after.aiming,
    "again": lambda it: it.event.skipped and it.after.turn == it.event.seat,
    "stuck": lambda it: must_take(it.next) and len(it.after.pile) == it.n,
    "draws_wild": lambda it: ranks(it.next) and ranks(it.next) <= it.wild,
    "beats_blind": lambda it: not it.next.playable and it.after.demand.count == it.n > 1,
    "skips": lambda it: len(it.event.skipped) == it.n,
    "only_wild": lambda it: it.ranks <= it.wild,
    "keeps_plain": lambda it: it.played in it.wild and it.ranks - it.wild,
    "raises_count": lambda it: len(it.move.cards) == it.after.demand.count == it.n > 1,
    "keeps_some": lambda it: it.held.count(it.played) - len(it.move.cards) == it.n > 0,
    "keeps_wild": lambda it: it.played not in it.wild and it.ranks & it.wild,
    "sheds": lambda it: len(it.move.cards) == it.n,
    "lowest": lambda it: it.played == min(it.ranks - it.wild, key=HEIGHT.get),
    "asks_high": lambda it: it.after.demand.rank == it.rank and not it.after.demand.lower,
    "asks_low": lambda it: it.after.demand.rank == it.rank and it.after.demand.lower,
}


def ranks(view):
    rank = view.public.rules.rank
    return {rank[move.cards[0]] for move in legal_moves(view) if isinstance(move, Play)}


def facts(state, move, values):
    view, rules, after = state.view(state.public.turn), state.public.rules, apply(state, move)
    return SimpleNamespace(
        move=move,
        moves=legal_moves(view),
        ranks=ranks(view),
        held=[rules.rank[card] for card in view.playable],
        played=isinstance(move, Play) and rules.rank[move.cards[0]],
        wild=set(rules.wild),
        after=after.public,
        event=after.public.history[-1],
        next=after.view(after.public.turn or 0),
        **values,
    )


def cases():
    rng = Random(1)
    for seed, rules in enumerate([*PRESETS.values(), PRESETS["ace_nine"], None] * 3):
        for state in list(positions(seed, rules, players=2 + seed % 3))[:-1][:200]:
            yield state, rng.choice(legal_moves(state.view(state.public.turn)))
    last = position(DANISH, [["4H", "5H"], ["9H"]], [[], []], [[], []])
    yield last._replace(public=last.public._replace(idle=STALEMATE - 1)), Play(("4H",))


def test_every_reason_is_true_and_has_words():
    given = set()
    for state, move in cases():
        code, values = why(state.view(state.public.turn), move)
        assert TRUE_IF[code](facts(state, move, values)), (code, values, move)
        assert all(words(f"why.{code}", **values) for words in LANGUAGES.values())
        given.add(f"why.{code}")
    assert given == {key for key in LANGUAGES["en"].entries if key.startswith("why.")}
