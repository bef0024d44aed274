"""Pairing, over whole evenings of random results at every size."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from danish.tournaments.pairing import draw, pair, table_sizes
from danish.tournaments.scoring import Result, standings
from danish.tournaments.tournament import FEWEST, MOST

SIZES = range(FEWEST, MOST + 1)


@cache
def evening(size):
    """Rounds 2 and 3: the points and the tables before each, and its own tables."""
    rng, people, results, rounds = Random(size), range(size), [], []
    tables = draw(people, rng)
    for _ in range(2):
        results = results + [{person: rng.randint(1, 9) for person in table} for table in tables]
        points = {score.person: score.points for score in standings(people, map(Result, results))}
        tables = pair(points, results)
        rounds.append((points, results, tables))
    return rounds


def pairs(tables):
    return [two for table in tables for two in combinations(sorted(table), 2)]


def repeats(tables, earlier):
    met = Counter(pairs(earlier))
    return sum(met[two] for two in pairs(tables))


def gap(tables, points):
    return mean(abs(points[a] - points[b]) for a, b in pairs(tables))


def test_everyone_has_one_seat_at_a_table_of_three_to_five():
    for size in SIZES:
        for tables in (draw(range(size), Random(0)), *(each[2] for each in evening(size))):
            assert sorted(person for table in tables for person in table) == list(range(size))
            sizes = [len(table) for table in tables]
            assert 3 <= min(sizes) <= max(sizes) <= min(5, min(sizes) + 1), size


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(3, [3]), (5, [5]), (6, [3, 3]), (9, [5, 4]), (14, [4, 4, 3, 3]), (100, [4] * 25)],
)
def test_tables_are_as_near_to_four_as_can_be(people, sizes):
    assert table_sizes(people) == sizes


def test_the_first_round_is_a_fair_draw():
    rng = Random(0)
    met = Counter(two for _ in range(1400) for two in pairs(draw(range(8), rng)))
    assert len(met) == 28 and all(530 < times < 670 for times in met.values())  # 3 in 7


def test_the_leaders_sit_at_the_first_tables():
    for size in SIZES:
        for points, _, tables in evening(size):
            means = [mean(points[person] for person in table) for table in tables]
            assert means == sorted(means, reverse=True)


def test_with_room_to_choose_like_scores_meet_and_old_opponents_do_not():
    for size in SIZES:
        for points, earlier, tables in evening(size):
            if size >= 30:
                assert repeats(tables, earlier) == 0, size
                assert gap(tables, points) < gap(draw(range(size), Random(0)), points) / 1.5, size
            elif size >= 6:
                assert repeats(tables, earlier) <= repeats(pair(points, []), earlier), size


def test_sixteen_people_meet_only_their_equals_in_the_second_round():
    first = draw(range(16), Random(1))
    points = {person: 12.0 - 4 * place for table in first for place, person in enumerate(table)}
    second = pair(points, first)
    assert [{points[person] for person in table} for table in second] == [{12}, {8}, {4}, {0}]
