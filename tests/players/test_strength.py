from argparse import Namespace

from benchmarks.strength import MATCHES, measure
from danish.players.matches import Outcome, Tally


def places(games, directory):
    directory.mkdir(exist_ok=True)
    tally = measure("easy-baseline", Namespace(seed=1, budget=0, jobs=1, games=games), directory)
    return [outcome[:2] for outcome in tally.outcomes]


def test_a_resumed_match_plays_the_same_games(tmp_path):
    assert len(places(2, tmp_path / "resumed")) == 2
    assert places(5, tmp_path / "resumed") == places(5, tmp_path / "whole")


def test_a_precise_match_goes_on_until_it_is_known_to_three_points():
    def complete(won, lost):
        return MATCHES["classic"].complete(
            Tally([Outcome(0, 1, 0)] * won + [Outcome(1, 1, 0)] * lost)
        )

    assert not complete(150, 0)
    assert not complete(315, 35)
    assert complete(360, 40)
    assert complete(550, 550)
