"""What holds for any text, in any position of any rules."""

from contextlib import suppress
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from danish.engine import IllegalMove, legal_moves, why_illegal, without
from danish.i18n import LANGUAGES
from danish.text.choices import label, spell
from danish.text.suggestions import MOST_SUGGESTIONS, suggest
from danish.text.typed import Ambiguous, Unreadable, read, read_swap
from danish.text.vocabulary import understood, vocabularies
from tests.positions import positions

from .positions import facing, outcome

quick = settings(max_examples=200, derandomize=True, database=None, deadline=None)
WORDS = sorted(vocabularies(understood(None), mixed=True)[0].words)
SIGNS = [*"2389jkqatxXhsc#@-²٣½\x00\ud800 ,'’·→♥🃏×*", "10", "99999", "9️⃣", "l’"]


@cache
def sampled_views():
    states = (state for seed in range(16) for state in islice(positions(seed), 0, 400, 5))
    return [state.view(state.public.turn) for state in states if state.public.turn is not None]


views = st.integers(0, 10_000).map(lambda n: sampled_views()[n % len(sampled_views())])
languages = st.sampled_from(list(LANGUAGES.values()))
texts = st.one_of(
    st.text(),
    st.lists(st.sampled_from(SIGNS), max_size=60).map("".join),
    st.lists(st.sampled_from(WORDS) | st.sampled_from(SIGNS), max_size=4).map(" ".join),
)


@quick
@given(texts, views, languages)
def test_any_text_gives_a_legal_move_a_question_or_a_reason(text, view, words):
    names = [f"P{seat}" for seat in range(len(view.public.seats))]
    moves = suggest(text, view, names, words)
    assert len(moves) <= MOST_SUGGESTIONS
    try:
        moves.append(read(text, view, names, words))
    except Ambiguous as question:
        assert question.moves
        moves += question.moves
    except Unreadable as unreadable:
        assert f"typed.{unreadable.code}" in words.entries
    except IllegalMove as illegal:
        assert f"illegal.{illegal.reason}" in words.entries
    assert not any(why_illegal(view, move) for move in moves)

    up = view.public.seats[view.seat].up
    with suppress(Unreadable):
        chosen = read_swap(text, view, words)
        assert chosen is None or len(without(view.hand + up, chosen)) == len(view.hand)


@quick
@given(views, st.lists(texts, min_size=16, max_size=16), languages)
def test_every_legal_move_reads_back_from_its_code_and_its_label(view, typed_names, words):
    # However odd, names differ at their ends, as namesakes' do.
    names = [f"{name[:24]} ({seat})" for seat, name in enumerate(typed_names)]
    for move in legal_moves(view):
        assert read(spell(move), view, names) == move
        shown = label(view.public, move, names, words, view.hand)
        assert read(shown, view, names, words) == move


@quick
@given(
    st.sampled_from(["kings", "two 9's", "l'asso", "due re", "9 9", "K x2", "7", "nines"]),
    st.sampled_from([str, str.upper, str.capitalize, lambda text: text.replace("'", "’")]),
    st.text(" \u00a0\u200b"),
    st.text(" .!?…🔥👍\ufe0f", max_size=6),
)
def test_what_a_phone_adds_changes_nothing(text, keyboard, before, after):
    assert outcome(before[:9] + keyboard(text) + after, facing()) == outcome(text, facing())


@pytest.mark.parametrize("word", ["2", "tre", "a", "9s"])
def test_a_long_run_of_words_with_two_meanings_is_refused(word):
    assert outcome(" ".join([word] * 24), facing()) == "not_held"
