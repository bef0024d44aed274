"""Who sits with whom, as pure functions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice, permutations
from random import Random

SMALLEST_TABLE = 3
# Two people at a table cost the square of the gap between their points, and this much for each
# time that they have met. So one repeat weighs as much as a gap of two whole wins.
REPEAT = 24**2

Tables = list[tuple[int, ...]]


def table_sizes(people: int) -> list[int]:
    """Tables of 3 to 5, as near to 4 as can be. It takes at least 3 people."""
    tables = (people + 2) // 4
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def draw(people: Sequence[int], rng: Random) -> Tables:
    """Seat the first round at random."""
    return [tuple(table) for table in _split(rng.sample(people, len(people)))]


def pair(points: Mapping[int, float], earlier: Iterable[Iterable[int]]) -> Tables:
    """A later round, the leaders' table first. `earlier` is every table played so far.

    People are seated in order of points. Then any two change places for as long as that helps.
    """
    met = Counter(two for table in earlier for two in permutations(table, 2))
    cost = {
        a: {b: (points[a] - points[b]) ** 2 + REPEAT * met.get((a, b), 0) for b in points}
        for a in points
    }
    tables = _split(sorted(points, key=lambda person: -points[person]))
    while sum(_exchange(one, other, cost) for one, other in combinations(tables, 2)):
        pass
    tables.sort(key=lambda table: -sum(points[person] for person in table) / len(table))
    return [tuple(table) for table in tables]


def _split(people: Sequence[int]) -> list[list[int]]:
    queue = iter(people)
    return [list(islice(queue, size)) for size in table_sizes(len(people))]


def _exchange(one: list[int], other: list[int], cost: Mapping[int, Mapping[int, float]]) -> bool:
    """Make the best exchange of two people between these tables. False if none helps."""

    def cost_of_moving(person: int, home: list[int], away: list[int]) -> float:
        with_person = cost[person].__getitem__
        return sum(map(with_person, away)) - sum(map(with_person, home))

    going = [cost_of_moving(person, one, other) for person in one]
    coming = [cost_of_moving(person, other, one) for person in other]
    change, i, j = min(
        (going[i] + coming[j] - 2 * cost[a][b], i, j)
        for i, a in enumerate(one)
        for j, b in enumerate(other)
    )
    if change < 0:
        one[i], other[j] = other[j], one[i]
    return change < 0
