"""SimCord refuses what Discord would, so a screen that arrives is a screen that fits."""

from dataclasses import replace
from itertools import chain, repeat

import pytest

from danish.engine import RANKS, Power, Rules
from danish.engine.record import Record
from danish.i18n import catalog_for
from danish.ui.standings.replay import Origin, replay_screen
from tests.positions import positions
from tests.storage.results import result

AWKWARD = ["@everyone", "<@1> [x](https://y)", "\u202e**a_b\n# c", "🃏" * 32, *["*" * 32] * 12]


@pytest.mark.parametrize("locale", ["en-US", "it"])
async def test_sixteen_awkward_names_fit_and_ping_nobody(club, record, locale):
    people = [*club.people(15), club.person("mod", manage_messages=True)]
    for places in [None] * 5 + [[1] * 16, [1, 1, 1, *range(4, 17)]]:
        await record(*people[::-1], names=AWKWARD[::-1], places=places)
    for _ in range(2):
        await record(*people, names=AWKWARD)
    me = people[-1]
    with club.speaking(locale):
        screens = [
            *[await club.say(me, "leaderboard", by=by) for by in ("rating", "wins", "shame")],
            await club.say(me, "leaderboard", period=7),
            await club.say(me, "stats", player=people[0]),
            await club.say(me, "history"),
            replay := await club.say(me, "replay"),
            await club.tap(me, replay, "ask_void"),
            await club.tap(me, await club.say(me, "privacy"), "ask_erase"),
        ]
        assert len(await me.autocomplete(club.channel, "replay", "game", "")) == 9
    for screen in screens:
        assert screen.controls
        for live in ("@everyone", "<@1>", "[x](", "\u202e", "\n# c"):
            assert live not in screen.text
    sent = [str(entry.json) for entry in club.env.http_requests if "callback" in entry.path]
    assert all("'parse': []" in body for body in sent if "'components'" in body)


async def test_the_longest_replay_fits_at_any_move(club):
    powers = dict(zip(RANKS, chain(Power, repeat(Power.REVERSE)), strict=False))
    start, *_, end = positions(3, Rules.from_json({"powers": powers, "jokers": "glass"}), 16)
    game = replace(result(1, list(range(1, 17))), record=Record.of(AWKWARD, start, end))
    game = replace(game, seats=tuple(replace(seat, status="left") for seat in game.seats))
    for move in range(0, len(game.record.moves) + 40, 40):
        screen = replay_screen(
            game, move, False, Origin(), [], club.services.emojis, catalog_for("it")
        )
        assert screen.fitted().length <= 4000
