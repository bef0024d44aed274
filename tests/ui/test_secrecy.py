"""Two games that differ only in hidden cards look the same until one of them shows."""

import json
import re
from random import Random

import pytest

from danish.engine import DANISH
from tests.club import still_club

# Ann's hand, her face-up cards, then her face-down ones; Bob's the same; then the stock.
ANN = "4C 5C 6C  KC AC KD  {}"
BOB = "{} QC QD QH  {}"
DRAWN = "6H 4S 9C 4H JC 5S 9D 6S"
GAMES = [
    (ANN.format("7C 7D 7H"), BOB.format("5D 6D JS", "8C 8D 8H")),
    (ANN.format("AS AH 2C"), BOB.format("5D 6D 9S", "JK 3C 10D")),
]


class Stacked(Random):
    """Seats in order of arrival, and these cards on top of the deck."""

    def __init__(self, top, seed):
        super().__init__(0)
        self.top, self.order = top.split(), Random(seed)

    def sample(self, players, count):
        return list(players)

    def shuffle(self, cards):
        rest = list(DANISH.deck(2))
        for card in self.top:
            rest.remove(card)
        self.order.shuffle(rest)
        cards[:] = self.top + rest


async def witness(database, game, peek_at):
    """All that Discord is sent for Ann and the channel, step by step, and `peek_at`'s hand."""
    async with still_club(database) as club:
        ann, bob = people = club.people(2)
        club.games.rng = Stacked(f"{' '.join(GAMES[game])} {DRAWN}", seed=game)
        steps = []

        async def look(result=None):
            seen = [[m.text, m.parts] for m in club.messages(ann)]
            files = [
                (await attachment.read()).hex()
                for message in club.channel.history(viewer=ann)
                for attachment in message.attachments
            ]
            steps.append(re.sub(r"<t:\d+|\d{15,}", "", json.dumps([seen, result])) + str(files))

        await club.lobby(people)
        await club.say(ann, "start")
        await look()
        for person in people:
            await club.say(person, "play", move="ready")
            await look()
        for person, move in [(ann, "4"), (bob, "5"), (ann, "5"), (bob, "6")]:
            for probe in ("7C", "AS", "JS", "9S", "flip 1", "take"):
                await club.say(ann, "play", move=probe)
                await look()
            turn = club.live().move_count
            await club.say(person, "play", move=move)
            assert club.live().move_count == turn + 1
            await club.tap(ann, club.table(), "Log")
            await look(await ann.autocomplete(club.channel, "play", "move", ""))
        assert club.table().pictures
        sent = [r for r in club.env.http_requests if "/emojis" not in r.path]
        routes = sorted((r.method, re.sub(r"\d{15,}|[\w-]{20,}", "", r.path)) for r in sent)
        return steps, routes, club.hand(people[peek_at]).text


async def test_hidden_cards_change_nothing_that_is_sent(tmp_path, caplog):
    caplog.set_level("DEBUG", "danish")
    first = await witness(tmp_path / "a.db", 0, peek_at=1)
    second = await witness(tmp_path / "b.db", 1, peek_at=1)
    for step, (one, other) in enumerate(zip(first[0], second[0], strict=True)):
        if one != other:
            pytest.fail(f"the games differ at step {step}")
    assert first[1] == second[1]
    # The check can fail: Bob's own hand does differ.
    assert "_JS:" in first[2]
    assert "_JS:" not in second[2]
    ours = " ".join(r.getMessage() for r in caplog.records if r.name.startswith("danish"))
    assert not re.search(r"\b(7C|JS|8D|AH)\b", ours)


async def test_nobody_sees_the_swap_before_play(club):
    ann, bob = people = club.people(2)
    await club.lobby(people)
    await club.say(ann, "start")
    assert "card1_" not in club.table().text
    assert not club.table().pictures
    mine = club.position().hands[club.live().seat_of(bob.id)]
    assert not any(f"_{card}:" in str(club.hand(ann).parts) for card in mine if card != "JK")
