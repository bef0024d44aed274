"""Seeded games on the bare engine, for any test that needs positions."""

from random import Random

from danish.engine import OPTIONS, RANKS, Power, Rules, legal_moves
from danish.engine.dealing import begin, deal
from danish.engine.state import apply
from danish.players import baseline


def random_rules(rng):
    """Any powers and any options, each option at its default about half the time."""
    ranks = rng.sample(RANKS, rng.randint(0, 8))
    options = {
        name: rng.choice(option.values[1:])
        for name, option in OPTIONS.items()
        if rng.random() < 0.5
    }
    return Rules.from_json({"powers": {rank: rng.choice(list(Power)) for rank in ranks}} | options)


def positions(seed, rules=None, players=None, whim=0.3):
    """Every position of one game, with `whim` of the moves made at random."""
    rng = Random(seed)
    rules = rules or random_rules(rng)
    players = players or rng.choice([2, 2, 3, 4, 5, 6, 9, 13, 16])
    state = begin(deal(rules, players, rng), rng.randrange(players))
    yield state
    while state.public.turn is not None:
        view = state.view(state.public.turn)
        move = rng.choice(legal_moves(view)) if rng.random() < whim else baseline.choose(view, rng)
        state = apply(state, move)
        yield state
