"""What the playouts are said to show is checked against odds that can be counted."""

import re

import pytest

from danish.coach.explanation import explain, obvious_other
from danish.engine import read_move
from danish.i18n import LANGUAGES
from danish.text.narrator import Narrator
from danish.text.reasons import chance_text, reasons_text

from .records import record


def explained(game, move, other):
    view = game.end().view(0)
    return explain(view, read_move(move), read_move(other), 0)


def told(game, move, other):
    found = explained(game, move, other)
    return reasons_text(found.reasons, found.other, Narrator(game.names, LANGUAGES["en"]))


def test_the_odds_that_a_hidden_card_goes_out():
    # Of the 50 unseen cards, 12 wilds and 2 aces answer an ace. Only the 4s and 5s fail on a 6.
    game = record(["6H 6C AS AD", "4C"], "")
    fact, odds = explained(game, "play AS", "play 6H").reasons
    assert (fact.code, odds.code, odds.seat) == ("keeps_set", "rival_out", 1)
    assert (odds.n, odds.m) == pytest.approx((14 / 50, 42 / 50), abs=0.08)


def test_the_odds_that_a_blind_flip_fails():
    # 52 cards are unseen: 12 wilds and 3 aces answer the ace. Every card answers the 4, though
    # an 8 makes him flip again.
    game = record(["4H AS", ""], "", down=["5C 5D 5S", "6C 6D 6S"])
    fact, odds = explained(game, "play AS", "play 4H").reasons
    assert (fact.code, odds.code) == ("asks_high", "rival_takes")
    assert (odds.n, odds.m) == pytest.approx((37 / 52, 0.04), abs=0.08)
    sentence = r"bob picks up is then 7\d%, against \d% after your 4♥\.$"
    assert re.search(sentence, told(game, "play AS", "play 4H"))


def test_a_certainty_needs_no_odds():
    game = record(["4H 9C 9D", ""], "", up=["", "KD QD"], down=["5C 5D", "6C 6D"])
    assert (
        told(game, "play 9C 9D", "play 4H") == "bob has no answer to it, and must pick up 2 cards."
    )


def test_a_hint_is_set_against_the_lowest_play_or_else_the_next():
    view = record(["4H 9C 2D", "5C"], "").start.view(0)
    others = [obvious_other(view, read_move(move)) for move in ("play 2D", "play 4H")]
    assert list(map(str, others)) == ["play 4H", "play 9C"]


def test_only_a_certainty_is_shown_as_one():
    shown = [chance_text(share, LANGUAGES["en"]) for share in (0, 0.001, 0.38, 0.999, 1)]
    assert shown == ["0%", "1%", "38%", "99%", "100%"]
