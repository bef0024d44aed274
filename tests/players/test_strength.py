from argparse import Namespace

from benchmarks.strength import measure


def places(games, directory):
    directory.mkdir(exist_ok=True)
    tally = measure("easy-baseline", Namespace(seed=1, budget=0, jobs=1, games=games), directory)
    return [outcome[:2] for outcome in tally.outcomes]


def test_a_resumed_match_plays_the_same_games(tmp_path):
    assert len(places(2, tmp_path / "resumed")) == 2
    assert places(5, tmp_path / "resumed") == places(5, tmp_path / "whole")
