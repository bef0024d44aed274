"""Games that go in circles, for the tests of overtime and the stalemate."""

from collections import Counter
from functools import cache
from random import Random

from danish.engine import Chance, Flip, foresee, legal_moves
from danish.engine.dealing import begin, deal
from danish.engine.record import Record
from danish.engine.state import apply
from danish.players import baseline
from tests.positions import random_rules

SEEDS = range(30)

GOES_IN_CIRCLES = {
    "rules": {"free_pickup": True, "after_pickup": "next"},
    "seats": [
        {"name": "a", "hand": ["4C", "KC"], "down": ["6C"]},
        {"name": "b", "hand": ["KD"], "down": ["6D"]},
        {"name": "c", "hand": ["5C", "KH"], "down": ["6H"]},
    ],
}
CIRCLE = ["play 4C", "take", "play 5C", "take"] * 25


def stalemate():
    """Every position of a game of format 1 that ends in one."""
    return list(Record.from_json(GOES_IN_CIRCLES | {"format": 1, "moves": CIRCLE}).replay())


@cache
def dragged_out(seed):
    """Every position of a game under random rules, whose players avoid progress until overtime."""
    rng = Random(seed)
    rules, players = random_rules(rng), rng.choice([2, 2, 3, 4, 6])
    game = [begin(deal(rules, players, rng), 0)]
    while (public := game[-1].public).turn is not None:
        view = game[-1].view(public.turn)
        moves = list(legal_moves(view))
        rng.shuffle(moves)
        move = moves[0] if rng.random() < 0.3 else baseline.choose(view, rng)
        if not public.overtime:
            foreseeable = (each for each in moves if not isinstance(each, Flip | Chance))
            move = next((each for each in foreseeable if foresee(public, each).idle), move)
        game.append(apply(game[-1], move))
    return game


def set_aside(start):
    """The cards of the decks that a deal left out."""
    up = [seat.up for seat in start.public.seats]
    dealt = Counter(
        card for cards in (*start.hands, *up, *start.down, start.stock) for card in cards
    )
    return Counter(start.public.rules.deck(len(start.hands))) - dealt
