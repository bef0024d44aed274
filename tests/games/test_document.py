from random import Random

from benchmarks.saved import whole_game
from danish.engine import legal_moves
from danish.games import document, game


def test_a_writer_forgets_a_move_whose_save_failed():
    writer = document.Writer()
    for current in whole_game(Random(0))[:40]:
        for move in legal_moves(current.position.view(current.table.mover)):
            after = game.play(current, move)
            assert writer.write(after) == document.write(after)
        assert writer.write(current) == document.write(current)
