"""Another process acts on a private game just as this one is making a move in it."""

import pytest

from danish.engine import DANISH, Play
from danish.engine.dealing import position
from danish.engine.record import Record
from danish.games import Player, Private, Refused, Setup
from danish.origin import Solo
from tests.storage.results import query

from .running import Service


@pytest.mark.parametrize("hand", [["4C", "5C"], ["4C"]], ids=["a move", "the last move"])
@pytest.mark.parametrize("other", ["erases", "moves"])
def test_only_one_process_has_its_way(run, tmp_path, hand, other):
    first, second = Service(tmp_path / "danish.db"), Service(tmp_path / "danish.db")
    start = position(DANISH, [hand, ["9C"]], [[], []], [[], []], [])
    seats = [Player(1, "ann"), Player(name="Pip", level="easy")]

    async def play():
        await first.start()
        await second.start()
        record = Record.of(["", ""], start, start)
        table = await first.games.open_at(Private(1, "solo"), Solo(), Setup(), seats, record)
        read = first.store.read

        async def read_just_before_the_other(*query):
            found, first.store.read = await read(*query), read
            if other == "erases":
                await second.games.erase(1)
            else:
                await second.games.resume(1, "solo")
                await second.games.move(table.id, 1, 0, Play((hand[-1],)))
            return found

        first.store.read = read_just_before_the_other
        try:
            with pytest.raises(Refused, match=r"old_game|stale_move"):
                await first.games.move(table.id, 1, 0, Play(("4C",)))
            moves = [str(t.public.history[0].move) for t in first.games.tables()]
            assert moves == ["play 5C"] * (other == "moves" and len(hand) > 1)
        finally:
            await first.stop()
            await second.stop()

    run(play())
    if other == "erases":
        assert query(first.path, "SELECT 1 FROM tables UNION SELECT 1 FROM games") == []
