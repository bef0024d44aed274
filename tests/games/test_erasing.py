"""Once a person is erased, nothing that was under way puts them back."""

import pytest

from danish.engine import DANISH, Play
from danish.engine.dealing import position
from danish.engine.record import Record
from danish.games import Player, Private, Refused, Setup
from tests.storage.results import query

from .running import Service


@pytest.mark.parametrize("hand", [["4C", "5C"], ["4C"]], ids=["a move", "the last move"])
def test_a_private_game_in_which_another_process_is_making_a_move(run, tmp_path, hand):
    first, second = Service(tmp_path / "danish.db"), Service(tmp_path / "danish.db")
    start = position(DANISH, [hand, ["9C"]], [[], []], [[], []], [])
    seats = [Player(1, "ann"), Player(name="Pip", level="easy")]

    async def play():
        await first.start()
        await second.start()
        record = Record.of(["", ""], start, start)
        table = await first.games.open_at(Private(1, "solo"), Setup(), seats, record)
        read = first.store.read

        async def read_just_before_the_erasure(*query):
            found = await read(*query)
            await second.games.erase(1)
            return found

        first.store.read = read_just_before_the_erasure
        try:
            with pytest.raises(Refused, match="old_game"):
                await first.games.move(table.id, 1, 0, Play(("4C",)))
            assert first.games.tables() == []
        finally:
            await first.stop()
            await second.stop()

    run(play())
    assert query(first.path, "SELECT 1 FROM tables UNION SELECT 1 FROM games") == []
