from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from danish.tournaments.pairing import draw
from danish.tournaments.scoring import Result, after_final, points, standings
from danish.tournaments.tournament import FEWEST, MOST


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 3, 4, 5], [12, 9, 6, 3, 0]),
        ([1, 2, 2, 4], [12, 6, 6, 0]),
        ([1, 1, 3, 3, 3], [10.5, 10.5, 3, 3, 3]),
        ([1, 1, 1], [6, 6, 6]),
    ],
)
def test_points_of_a_game(places, expected):
    assert list(points(Result(dict(enumerate(places)))).values()) == expected


def test_every_possible_result_is_worth_six_a_head_and_rewards_the_better_place():
    for size in (3, 4, 5):
        for places in product(range(1, size + 1), repeat=size):
            scored = points(Result(dict(enumerate(places))))
            assert sum(scored.values()) == 6 * size
            for a, b in product(scored, repeat=2):
                assert (places[a] < places[b]) == (scored[a] > scored[b])


def test_standings_at_every_size_equal_a_count_of_each_meeting_in_any_order():
    for size in range(FEWEST, MOST + 1):
        rng, people = Random(size), list(range(size))
        tables = [table for _ in range(3) for table in draw(people, rng)]
        results = [{person: rng.randint(1, 5) for person in table} for table in tables]
        expected = dict.fromkeys(people, Fraction(0))
        for result in results:
            for a, b in product(result, repeat=2):
                halves = (result[a] < result[b]) + (result[a] <= result[b])
                expected[a] += Fraction(6 * halves, len(result) - 1) * (a != b)

        scores = standings(people, map(Result, results))
        assert {score.person: score.points for score in scores} == expected
        assert standings(people, map(Result, reversed(results))) == scores
        keys = [(-s.points, -s.wins, -s.opposition, s.person) for s in scores]
        assert all(a < b for a, b in pairwise(keys))

        final = {score.person: rng.randint(1, 4) for score in scores[:4]}
        ranked = after_final(scores, final, final)
        assert [final[score.person] for score in ranked[:4]] == sorted(final.values())
        assert ranked[4:] == scores[4:]


def order(scores):
    return "".join(score.person for score in scores)


def test_a_tie_goes_to_wins_then_the_stronger_opposition_then_the_draw():
    win_and_loss = [{"a": 1, "b": 2, "c": 3}, {"c": 1, "b": 2, "a": 3}]
    assert order(standings("bca", map(Result, win_and_loss))) == "cab"
    assert order(standings("bac", map(Result, win_and_loss))) == "acb"
    # a and x have each won once, but x's opponent y went on to score more than a's did.
    results = [{"a": 1, "b": 2, "c": 2}, {"x": 1, "y": 2, "z": 2}, {"y": 1, "p": 1, "q": 1}]
    assert order(standings("abcxyzpq", map(Result, results)))[:2] == "xa"


def test_no_shows_score_nothing_and_stand_behind_everyone_else():
    played = Result({"a": 1, "b": 2, "c": 3})
    missed = Result({"w": 1, "x": 2, "y": 2}, no_shows="xy")
    assert points(missed) == {"w": 12, "x": 0, "y": 0}
    # l came late, and s played in a game that was stopped.
    assert order(standings("xylscbwa", [played, missed], moved="s")) == "awbcslxy"


def test_a_tied_or_missing_final_goes_by_the_standings_with_the_finalists_on_top():
    scores = standings("abcde", [Result(dict(zip("abcde", range(5), strict=True)))])
    assert order(after_final(scores, "bcde", {"e": 1, "d": 2, "c": 2, "b": 4})) == "ecdba"
    assert order(after_final(scores, "edcb", {})) == "bcdea"
