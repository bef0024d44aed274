"""Learn the weights of `hard`'s network, danish/players/network.npz, by playing (PPO).

    python -m benchmarks.train_network

Many games run side by side, on a mix of rules, table sizes and opponents. The network sees only
what its seat may know. A run that is stopped goes on from its checkpoint.
"""

import argparse
import gc
import pickle
from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from math import exp, sqrt
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple, TypeVar

import numpy as np

from danish.engine import PRESETS, TABLE_CARDS
from danish.engine.dealing import begin, deal, swap, swappable
from danish.players import baseline, network, policy
from danish.players.features import Array, Batch, Decision, Encoder, unpack
from danish.players.model import Cards, FastPlay, Model
from danish.players.network import Network
from danish.players.playout import Playout, Policy
from danish.players.search import pick_face_up, worth
from tests.positions import random_rules

from .open_cards import playout_of

#: How often each is drawn for a game. "mixed" is one of `MIXES` random rule sets.
RULES = {"danish": 5, "ace_nine": 1, "classic": 3, "pub": 2, "palace": 3, "vandtia": 3, "mixed": 3}
MIXES = 60
SEATS = {2: 70, 3: 6, 4: 6, 5: 2, 6: 2, 8: 13, 12: 1}
OPPONENTS = {"baseline": 68, "linear": 18, "itself": 9, "earlier": 5}

WIDTHS = (160, 96, 64, 32)
#: A round makes `STEPS` decisions in each of `GAMES` games, then learns from each step in turn.
GAMES, STEPS = 1024, 24
#: Rounds between copies of the network, which later serve as opponents.
SNAPSHOT_ROUNDS = 50
RATE, MOMENTUM, EPOCHS = 8e-4, 0.9, 2
CLIP, VALUE_WEIGHT = 0.2, 4.0
#: The bonus for keeping its options open, at the start and at the end.
ENTROPY = (0.03, 0.008)
#: A result is worth a little less for each decision before it, so that games are not dragged out.
DISCOUNT = 0.9995
#: How much of a decision's credit comes from later ones rather than from the value (GAE's lambda).
TRACE = 0.75

T = TypeVar("T")
Weights = dict[str, Array]
#: A seat's decisions in this round, as indexes into its arrays. None if it does not learn.
Trail = list[int] | None
Game = Generator[tuple[Trail, Decision], int, None]


class Step(NamedTuple):
    """One decision in every game."""

    batch: Batch
    chosen: Array  # rows of the batch's moves
    odds: Array  # of the chosen moves
    values: Array


class Arena:
    """The games in progress."""

    def __init__(self, seed: int, rng: Random) -> None:
        self.rng, self.noise = rng, np.random.default_rng(rng.getrandbits(64))
        # The network has no input for the halves of a quick game, so they would only be noise.
        mixes = [random_rules(Random(f"{seed} {number}")).without_quick for number in range(MIXES)]
        models = {name: [Model(rules)] for name, rules in PRESETS.items()}
        models["mixed"] = [Model(rules) for rules in mixes]
        self.tables = {name: [(m, Encoder(m)) for m in each] for name, each in models.items()}
        self.trails: dict[int, list[int]] = {}  # of the seats still playing, by id
        self.finished: list[tuple[list[int], float]] = []
        self.wins: defaultdict[str, list[bool]] = defaultdict(list)
        self.games = [self._games() for _ in range(GAMES)]
        self.waiting = [next(game) for game in self.games]

    def step(self, learner: Network, earlier: Network, offset: int) -> Step:
        """Make the decision that each game waits for."""
        trails, decisions = zip(*self.waiting, strict=True)
        batch = unpack(decisions, np.float32)
        scores, values, _ = learner.forward(batch)
        chosen = self._sample(scores, batch)
        picks = chosen - batch.starts
        if others := [index for index, trail in enumerate(trails) if trail is None]:
            theirs = unpack([decisions[index] for index in others], np.float32)
            picks[others] = self._sample(earlier.forward(theirs).scores, theirs) - theirs.starts
        for index, trail in enumerate(trails, offset):
            if trail is not None:
                trail.append(index)
        self.waiting = [g.send(pick) for g, pick in zip(self.games, picks.tolist(), strict=True)]
        return Step(batch, chosen, softmax(scores, batch)[chosen], values)

    def advantages(self, values: list[float]) -> tuple[Array, Array]:
        """How much better than expected each decision turned out, and 1 where that is known."""
        advantages, known = [0.0] * len(values), [0.0] * len(values)
        # A game in progress counts as worth the value of its last decision.
        unfinished = [(trail, values[trail.pop()]) for trail in self.trails.values() if trail]
        for trail, result in self.finished + unfinished:
            while trail:
                index = trail.pop()
                advantages[index], known[index] = DISCOUNT * result - values[index], 1.0
                result = values[index] + TRACE * advantages[index]
        self.finished.clear()
        return np.array(advantages, np.float32), np.array(known, np.float32)

    def _sample(self, scores: Array, batch: Batch) -> Array:
        noisy = scores + self.noise.gumbel(size=len(scores))
        best = np.flatnonzero(noisy == np.maximum.reduceat(noisy, batch.starts)[batch.owner])
        chosen: Array = best[np.searchsorted(best, batch.starts)]
        return chosen

    def _games(self) -> Game:
        while True:
            yield from self._game(self._draw(RULES), self._draw(SEATS), self._draw(OPPONENTS))

    def _draw(self, odds: dict[T, int]) -> T:
        return self.rng.choices(list(odds), list(odds.values()))[0]

    def _game(self, name: str, seats: int, opponent: str) -> Game:
        model, encoder = self.rng.choice(self.tables[name])
        trails: dict[int, Trail] = {0: []}
        if opponent in ("itself", "earlier"):
            trails[self.rng.randrange(1, seats)] = [] if opponent == "itself" else None
        self.trails |= {id(trail): trail for trail in trails.values() if trail is not None}
        others: Policy | None = None if opponent == "baseline" else self._linear

        state = deal(model.rules, seats, self.rng)
        for seat in range(seats):
            cards = swappable(state, seat)
            if seat in trails:
                up: tuple[str, ...] = ()
                while len(up) < TABLE_CARDS:
                    options, decision = pick_face_up(model, encoder, cards, up, seats)
                    up += (options[(yield trails[seat], decision)],)
            elif others:
                up = policy.trained().face_up(model, cards)
            else:
                up = baseline.face_up(model.rules, cards)
            state = swap(state, seat, up)
        game = playout_of(begin(state, self.rng.randrange(seats)), model)

        policies = [others] * seats
        while trails:
            if moves := game.run_to_choice(trails, policies):
                game.apply(moves[(yield trails[game.turn], encoder.turn(game, moves))])
                continue
            for seat in [seat for seat in trails if game.over_for(seat)]:
                if (trail := trails.pop(seat)) is not None:
                    self.finished.append((self.trails.pop(id(trail)), worth(game, seat)))
        if seats == 2:
            self.wins[name if opponent == "baseline" else opponent].append(game.places[:1] == (0,))
        elif seats == 8 and opponent == "baseline":
            self.wins["eight"].append(game.places[:1] == (0,))

    def _linear(self, game: Playout, cards: Cards, masks: tuple[int, ...]) -> FastPlay:
        """As `normal` plays, except that it sees the next player's hand."""
        plays = [play for mask in masks for play in game.top.main_plays[cards & mask]]
        if len(plays) == 1:
            return plays[0]
        row = policy.trained().rows[policy.situation(game, cards)]
        features = (policy.features(game, cards, play) for play in plays)
        return self.rng.choices(plays, [exp(row[a] + row[b] + row[c]) for a, b, c in features])[0]


def softmax(scores: Array, batch: Batch) -> Array:
    odds: Array = np.exp(
        np.maximum(scores - np.maximum.reduceat(scores, batch.starts)[batch.owner], -30)
    )
    odds /= np.add.reduceat(odds, batch.starts)[batch.owner]
    return odds


def gradients(net: Network, step: Step, advantages: Array, known: Array, entropy: float) -> Weights:
    """The gradient of PPO's objective, which training climbs."""
    batch, weights = step.batch, net.weights
    scores, values, (first, second, third, fourth) = net.forward(batch)
    odds = softmax(scores, batch)
    ratio = odds[step.chosen] / step.odds
    unclipped = np.where(advantages > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    push = advantages / advantages.std() * np.minimum(ratio, 3) * unclipped
    d_scores = -odds * push[batch.owner]
    d_scores[step.chosen] += push
    logs = np.log(odds)
    d_scores -= entropy * odds * (logs - np.add.reduceat(odds * logs, batch.starts)[batch.owner])
    d_values = (VALUE_WEIGHT * (step.values + advantages - values) * known)[:, None]

    found = {"score": d_scores @ fourth, "shortcut": d_scores @ batch.moves}

    def back(name: str, inputs: Array, d_outputs: Array) -> Array:
        found[name], found[f"{name}_bias"] = inputs.T @ d_outputs, d_outputs.sum(axis=0)
        d_inputs: Array = d_outputs @ weights[name].T
        return d_inputs

    d_third = back("move2", third, d_scores[:, None] * weights["score"] * (fourth > 0))
    d_third *= third > 0
    found["move1"] = batch.moves.T @ d_third
    d_second = back("context", second, np.add.reduceat(d_third, batch.starts))
    d_second += back("value", second, d_values)
    d_first = back("position2", first, d_second * (second > 0)) * (first > 0)
    found["position1"], found["position1_bias"] = batch.positions.T @ d_first, d_first.sum(axis=0)
    return found


@dataclass
class Training:
    """All that a checkpoint holds."""

    weights: Weights
    rounds: int = 0
    steps: int = 0
    snapshots: list[Weights] = field(default_factory=list)
    mean: Weights = field(default_factory=dict)
    mean_square: Weights = field(default_factory=dict)

    def climb(self, gradient: Weights, rate: float) -> None:
        """One step of Adam."""
        self.steps += 1
        for name, slope in gradient.items():
            mean = self.mean.setdefault(name, np.zeros_like(slope))
            square = self.mean_square.setdefault(name, np.zeros_like(slope))
            mean += (slope - mean) * (1 - MOMENTUM)
            square += (slope * slope + 1e-8 - square) / min(self.steps, 500)
            self.weights[name] += rate * mean / np.sqrt(square)


def first_weights(batch: Batch, seed: int) -> Weights:
    """Random, but for a liking for the baseline's move."""
    noise, (a, b, c, d) = np.random.default_rng(seed), WIDTHS
    inputs, per_move = batch.positions.shape[1], batch.moves.shape[1]
    shapes = {"position1": (inputs, a), "position2": (a, b), "context": (b, c), "move2": (c, d)}
    weights = {name: noise.normal(0, sqrt(2 / n), (n, m)) for name, (n, m) in shapes.items()}
    weights |= {f"{name}_bias": np.zeros(m) for name, (_, m) in shapes.items()}
    weights |= {
        "move1": noise.normal(0, sqrt(2 / per_move), (per_move, c)),
        "score": noise.normal(0, 0.05, d),
        "shortcut": 2 * np.eye(per_move)[0],
        "value": np.zeros((b, 1)),
        "value_bias": np.full(1, 0.4),
    }
    return {name: each.astype(np.float32) for name, each in weights.items()}


def train_round(training: Training, arena: Arena, progress: float) -> None:
    net = Network(training.weights)
    if training.rounds % SNAPSHOT_ROUNDS == 0:
        training.snapshots.append({name: each.copy() for name, each in net.weights.items()})
    earlier = Network(arena.rng.choice(training.snapshots[len(training.snapshots) // 2 :]))
    steps = [arena.step(net, earlier, number * GAMES) for number in range(STEPS)]
    advantages, known = arena.advantages(np.concatenate([s.values for s in steps]).tolist())
    entropy = ENTROPY[0] + (ENTROPY[1] - ENTROPY[0]) * progress
    for number in arena.rng.sample(range(STEPS), STEPS) * EPOCHS:
        rows = slice(number * GAMES, (number + 1) * GAMES)
        gradient = gradients(net, steps[number], advantages[rows], known[rows], entropy)
        training.climb(gradient, RATE * (1 - progress))
    training.rounds += 1


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the weights of hard's network.")
    parser.add_argument("--rounds", type=int, default=570)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, default=Path("data/network.checkpoint"))
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_suffix(".npz"))
    args = parser.parse_args()

    saved = pickle.loads(args.checkpoint.read_bytes()) if args.checkpoint.exists() else {}
    arena = Arena(args.seed, Random(f"{args.seed} {saved.get('rounds', 0)}"))
    sample = unpack([arena.waiting[0][1]], np.float32)
    training = Training(**saved) if saved else Training(first_weights(sample, args.seed))
    args.checkpoint.parent.mkdir(exist_ok=True)
    # The rule tables are large and never freed, so collecting would only cost time.
    gc.disable()
    while training.rounds < args.rounds:
        train_round(training, arena, training.rounds / args.rounds)
        if training.rounds % SNAPSHOT_ROUNDS == 0 or training.rounds == args.rounds:
            args.checkpoint.write_bytes(pickle.dumps(vars(training)))
            halves = {name: each.astype(np.float16) for name, each in training.weights.items()}
            np.savez_compressed(args.out, allow_pickle=False, **halves)
            wins = (f"{name} {np.mean(won):.1%}" for name, won in sorted(arena.wins.items()))
            print(f"round {training.rounds}, {process_time():.0f} s:", *wins, flush=True)
            arena.wins.clear()


if __name__ == "__main__":
    main()
