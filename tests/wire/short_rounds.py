"""`danish run`, with tournament rounds of a few seconds and short breaks.

A table is given until each of its people has moved, so that a slow machine makes no no-shows.

python -m tests.wire.short_rounds SECONDS
"""

import runpy
import sys

from danish.games import Games
from danish.tournaments import runner, steps

finish_at_once = Games.finish_with_stand_ins


async def finish_once_all_have_moved(games, game_id):
    table = games.table(game_id)
    waits = any(player.yet_to_move for player in table.players)
    return table if waits else await finish_at_once(games, game_id)


if __name__ == "__main__":
    steps.ROUND_TIME = int(sys.argv[1])
    steps.BREAK_TIME = runner.CHECKPOINT = 1
    runner.RETRY = 0.2
    Games.finish_with_stand_ins = finish_once_all_have_moved
    sys.argv[1:] = ["run"]
    runpy.run_module("danish", run_name="__main__", alter_sys=True)
