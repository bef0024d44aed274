"""A live game keeps the ending that it was dealt with, however often it is saved."""

import json
import shutil
from random import Random

import pytest

from danish.engine import OVERTIME
from danish.games import document
from danish.games.game import deal
from danish.storage import files
from tests.releases.server import HERE
from tests.storage.results import query


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_earlier_releases_game_keeps_the_stalemate_and_a_new_deal_has_overtime(
    tmp_path, release
):
    path = shutil.copyfile(HERE / f"{release}.db", tmp_path / "old.db")
    files.prepare(path)
    games = [document.read(text) for (text,) in query(path, "SELECT document FROM tables")]
    dealt = [game for game in games if game.state]
    assert dealt
    for game in dealt:
        assert document.read(document.write(game)).position.public.keeps_stalemate
        saved = document.write(deal(game.table, Random(1)))
        assert json.loads(saved)["record"]["format"] == 3
        assert document.read(saved).position.public.moves_to_overtime == OVERTIME
