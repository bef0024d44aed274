"""The games service needs no Discord."""

from danish.games import Actor, Changed, Channel, Finished, Player
from danish.storage import every_game

from .running import Service

HERE = Channel(10, guild_id=20)


def test_a_subscriber_follows_a_whole_game_and_hears_its_result_once(run, tmp_path):
    service = Service(tmp_path / "danish.db")

    async def evening():
        await service.start()
        for person in (Player(1, "ann"), Player(2, "bob")):
            table = await service.games.join(HERE, person, "en")
        await service.games.add_computer(table.id, Actor(1))
        await service.games.deal(table.id, Actor(1))
        while table := service.games.at(HERE):
            await service.play(table)
        await service.stop()
        await service.start()
        await service.stop()

    run(evening())

    (result,) = service.results
    end = result.record.end().public
    assert result.ending == "played_out" and end.turn is None
    assert [result.seats[seat].place for seat in end.places] == [1, 2, 3]
    assert {(seat.user_id, seat.level) for seat in result.seats} == {
        (1, None),
        (2, None),
        (None, "normal"),
    }
    assert list(every_game(service.path)) == [result]

    at = service.heard.index(Finished(result))
    before, after = service.heard[:at], service.heard[at + 1 :]
    assert list(dict.fromkeys(news.table.phase for news in before)) == ["lobby", "swap", "play"]
    counts = [news.table.move_count for news in before]
    assert counts == sorted(counts) and counts[-1] > 30
    assert after and all(isinstance(n, Changed) and n.table.ending for n in after)
