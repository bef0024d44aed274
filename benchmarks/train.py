"""Learn the computers' instinct, danish/players/instinct.json, from games against the baseline.

    python -m benchmarks.train

The learner picks plays at random, the more appealing the more often, and moves its weights towards
those that went better than a critic expected (policy gradient). It sees every card, as it will in
a playout.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import product
from math import exp, sqrt
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import trange

from danish.engine import DANISH, begin, deal, swap, swappable
from danish.players import baseline, instinct
from danish.players.instinct import Instinct, Row, Situation
from danish.players.model import KINDS, Cards, Lay, Model, model_of, size
from danish.players.playout import Playout

from .open_cards import playout_of

TABLES = (2, 2, 2, 4)
BATCH = 200
RATE = 0.07
CRITIC_RATE = 0.01
#: How much of a decision's credit comes from later ones rather than from the critic.
TRACE = 0.9


class Decision(NamedTuple):
    situation: Situation | None  # None for the swap
    options: Sequence[Sequence[int]]  # the traits of each
    odds: list[float]
    chosen: int
    signs: list[Hashable]  # what the critic saw
    expected: float


class Learner:
    def __init__(self, model: Model, rng: Random) -> None:
        self.model, self.rng = model, rng
        self.instinct = Instinct(first_weights())
        self.critic: defaultdict[Hashable, float] = defaultdict(float)
        self.decisions: list[Decision] = []
        self.slopes: dict[Situation | None, Row] = defaultdict(lambda: [0.0] * instinct.TRAITS)
        self.spread = {name: [0.0] * len(row) for name, row in self.instinct.weights.items()}

    def play_game(self, players: int) -> float:
        state = deal(self.model.rules, players, self.rng)
        for seat in range(1, players):
            state = swap(state, seat, baseline.face_up(self.model.rules, swappable(state, seat)))
        ups = instinct.swaps(self.model, swappable(state, 0))
        signs: list[Hashable] = [
            (
                players,
                sum(self.model.kind[self.model.rules.rank[card]] for card in swappable(state, 0))
                // 4,
            )
        ]
        chosen = self._decide(None, self.instinct.weights["swap"], list(ups.values()), signs)
        state = begin(swap(state, 0, list(ups)[chosen]), self.rng.randrange(players))
        game = playout_of(state)
        game.run(0, [self._play, *[None] * (players - 1)], horizon=10_000)
        self._judge(game.score(0))
        return game.score(0)

    def improve(self, rate: float, batches: int) -> None:
        """Step each weight along its slope, scaled by the usual size of its slopes (RMSProp)."""
        slopes: dict[str, list[Row]] = defaultdict(list)
        for situation, slope in self.slopes.items():
            for name in instinct.facets(situation) if situation else ["swap"]:
                slopes[name].append(slope)
        for name, parts in slopes.items():
            row, spread = self.instinct.weights[name], self.spread[name]
            for trait, step in zip(
                range(len(row)), map(sum, zip(*parts, strict=True)), strict=False
            ):
                spread[trait] += (step * step - spread[trait]) / min(batches, 100)
                row[trait] += rate * step / (sqrt(spread[trait]) + 0.1)
        self.slopes.clear()
        self.instinct.rows.clear()

    def _play(self, game: Playout, cards: Cards, masks: tuple[int, ...]) -> Lay:
        lays = [lay for mask in masks for lay in game.top.lays[cards & mask]]
        if len(lays) == 1:
            return lays[0]
        situation = instinct.situation(game, cards)
        options = [instinct.traits(game, cards, lay) for lay in lays]
        return lays[self._decide(situation, self.instinct.rows[situation], options, signs_of(game))]

    def _decide(
        self,
        situation: Situation | None,
        row: Row,
        options: Sequence[Sequence[int]],
        signs: list[Hashable],
    ) -> int:
        odds = [exp(sum(map(row.__getitem__, traits))) for traits in options]
        chosen = self.rng.choices(range(len(odds)), odds)[0]
        expected = 1 / (1 + exp(-sum(map(self.critic.__getitem__, signs))))
        self.decisions.append(Decision(situation, options, odds, chosen, signs, expected))
        return chosen

    def _judge(self, result: float) -> None:
        while self.decisions:
            situation, options, odds, chosen, signs, expected = self.decisions.pop()
            surprise, slope = result - expected, self.slopes[situation]
            for sign in signs:
                self.critic[sign] += CRITIC_RATE * surprise
            for trait in options[chosen]:
                slope[trait] += surprise
            scale = surprise / sum(odds)
            for traits, odd in zip(options, odds, strict=True):
                for trait in traits:
                    slope[trait] -= scale * odd
            result = expected + TRACE * surprise


def first_weights() -> dict[str, Row]:
    """A mild liking for low cards, and no other opinion."""
    weights = {"swap": [0.0] * instinct.SWAP_TRAITS}
    for duel, stage, value in product((True, False), range(4), range(4)):
        whole, *parts = instinct.facets((duel, stage, value, value, value, value))
        weights[whole] = [
            -(trait // 2) / 4 * (trait < 2 * KINDS) for trait in range(instinct.TRAITS)
        ]
        weights |= {name: [0.0] * instinct.TRAITS for name in parts}
    return weights


def signs_of(game: Playout) -> list[Hashable]:
    """What the critic judges a position by: seat 0's cards against the next player's."""
    model, rival = game.model, game.ahead[0]
    stage = len(game.hands), len(game.places), (len(game.stock) + 15) // 16
    wild = ~(model.plain // 128 * 255)
    mine, theirs = game.hands[0], game.hands[rival]
    table = size(game.up[0]) + len(game.down[0]), size(game.up[rival]) + len(game.down[rival])
    ranks = [(model.empty.answers(hand) & model.plain).bit_count() for hand in (mine, theirs)]
    return [
        ("mine", stage, min(size(mine), 15), table[0]),
        ("theirs", stage, min(size(theirs), 15), table[1]),
        ("wild", stage, size(mine + game.up[0] & wild), size(theirs + game.up[rival] & wild)),
        ("ranks", stage, *ranks),
        ("table", stage, table),
        ("idle", stage, game.idle // 10),
    ]


def save(weights: dict[str, Row], path: Path) -> None:
    lines = (
        f'"{name}": {json.dumps([round(weight, 1) + 0.0 for weight in row], separators=(",", ":"))}'
        for name, row in sorted(weights.items())
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the computers' instinct.")
    parser.add_argument("--games", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(instinct.__file__).with_suffix(".json"))
    args = parser.parse_args()

    learner = Learner(model_of(DANISH), Random(args.seed))
    batches, recent = args.games // BATCH, 0.5
    progress = trange(batches, unit="batch")
    for batch in progress:
        scores = [learner.play_game(TABLES[game % len(TABLES)]) for game in range(BATCH)]
        learner.improve(RATE * (1 - batch / batches), batch + 1)
        recent += (sum(scores) / BATCH - recent) / 20
        progress.set_postfix_str(f"score {recent:.3f}", refresh=False)
    save(learner.instinct.weights, args.out)


if __name__ == "__main__":
    main()
