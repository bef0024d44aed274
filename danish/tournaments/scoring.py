"""Points and the order of the standings, as pure functions of the games' results."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

WIN = 12


class Result(NamedTuple):
    """How the people at one table finished."""

    places: Mapping[int, int]  # by person: 1 is first, and ties share a place
    no_shows: Collection[int] = ()

    @property
    def played(self) -> set[int]:
        return {person for person in self.places if person not in self.no_shows}


class Score(NamedTuple):
    person: int
    points: float  # a multiple of a half at tables of up to five, so sums are exact
    games: int
    wins: int
    opposition: Fraction  # the mean points of the opponents met


def points(result: Result) -> dict[int, float]:
    """12 times the share of opponents that each person finished ahead of, a tie counting half."""
    places = list(result.places.values())

    def ahead_of(mine: int) -> float:
        return sum(place > mine for place in places) + (places.count(mine) - 1) / 2

    return {
        person: 0 if person in result.no_shows else WIN * ahead_of(place) / (len(places) - 1)
        for person, place in result.places.items()
    }


def standings(
    draw: Sequence[int], results: Iterable[Result], moved: Iterable[int] = ()
) -> list[Score]:
    """Best first: by points, then wins, then the stronger opposition, then the order of `draw`.

    Those who have played in no game come after all who have, and no-shows last of all.
    `moved` adds people who played in games that have no result.
    """
    played = set(moved)
    totals: defaultdict[int, float] = defaultdict(float)
    opponents: defaultdict[int, list[int]] = defaultdict(list)
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for result in results:
        played |= result.played
        for person, scored in points(result).items():
            totals[person] += scored
            games[person] += 1
            wins[person] += scored == WIN
            opponents[person] += [other for other in result.places if other != person]

    def score(person: int) -> Score:
        met = opponents[person]
        opposition = Fraction(sum(totals[other] for other in met)) / max(len(met), 1)
        return Score(person, totals[person], games[person], wins[person], opposition)

    def rank(s: Score) -> tuple[int, float, int, Fraction]:
        absence = 0 if s.person in played else 2 if s.games else 1
        return absence, -s.points, -s.wins, -s.opposition

    return sorted(map(score, draw), key=rank)


def after_final(
    scores: Sequence[Score], finalists: Iterable[int], final: Mapping[int, int]
) -> list[Score]:
    """The finalists come first, in the final's order. A tie there, or no result, goes by score."""
    places = {person: final.get(person, 0) for person in finalists}
    return sorted(scores, key=lambda s: (s.person not in places, places.get(s.person, 0)))
