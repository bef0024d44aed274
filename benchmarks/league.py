"""How well rating models sort a league of players whose strength is known.

Twelve players make `baseline`'s move, except for a share of moves that each makes at random: from
none for the strongest to all for the weakest. They play real games at tables of two to eight, and
some turn up four times as often as others. Each league is a fresh draw from those games.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull
from tqdm import tqdm

from danish.engine import DANISH, legal_moves
from danish.engine.dealing import begin, deal
from danish.engine.state import apply
from danish.players import baseline
from danish.ratings import MODEL

PLAYERS = 12  # numbered from the strongest
TABLE_SIZES = (2, 2, 2, 3, 3, 4, 4, 5, 6, 8)
CHECKPOINTS = (5, 10, 20, 40, 80, 160)  # games each, on average

Result = dict[int, int]  # each player's place


def models() -> dict[str, Any]:
    """Only ratios to beta matter, so it stays where rating gaps mean what they do in chess."""

    def like_ours(model: Any, **changes: float) -> Any:
        return model(**{"sigma": MODEL.sigma, "beta": MODEL.beta, "tau": MODEL.tau} | changes)

    return {
        f"ours: Plackett-Luce, sigma {MODEL.sigma:g}, tau {MODEL.tau:g}": MODEL,
        "openskill's defaults": PlackettLuce(),
        **{f"sigma {sigma}": like_ours(PlackettLuce, sigma=sigma) for sigma in (30, 120)},
        **{f"tau {tau}": like_ours(PlackettLuce, tau=tau) for tau in (0.1, 5)},
        "Bradley-Terry": like_ours(BradleyTerryFull),
        "Thurstone-Mosteller": like_ours(ThurstoneMostellerFull),
    }


def play(table: Sequence[int], rng: Random) -> Result:
    state = begin(deal(DANISH, len(table), rng), 0)
    while (turn := state.public.turn) is not None:
        view = state.view(turn)
        careless = rng.random() < table[turn] / (PLAYERS - 1)
        state = apply(
            state, rng.choice(legal_moves(view)) if careless else baseline.choose(view, rng)
        )
    end = state.public
    tied = len(table) - len(end.still_in)  # the loser, or everyone in a stalemate
    return {table[seat]: min(place, tied) for place, seat in enumerate(end.places)}


def league(games: Sequence[Result], rng: Random) -> Iterator[list[Result]]:
    """The games up to each checkpoint."""
    keenness = [rng.choice((0.25, 0.5, 1)) for _ in range(PLAYERS)]
    weights = [math.prod(keenness[player] for player in game) for game in games]
    # Large tables would otherwise die out, as all of their players must turn up.
    totals = dict.fromkeys(TABLE_SIZES, 0.0)
    for game, weight in zip(games, weights, strict=True):
        totals[len(game)] += weight
    weights = [
        weight / totals[len(game)] * TABLE_SIZES.count(len(game))
        for game, weight in zip(games, weights, strict=True)
    ]
    drawn, seats = iter(rng.choices(games, weights, k=CHECKPOINTS[-1] * PLAYERS)), 0
    for checkpoint in CHECKPOINTS:
        stretch = []
        while seats < checkpoint * PLAYERS:
            stretch.append(next(drawn))
            seats += len(stretch[-1])
        yield stretch


def in_order(scores: Sequence[float]) -> float:
    """The share of pairs of players that these scores put the right way round."""
    return fmean((a > b) + (a == b) / 2 for a, b in combinations(scores, 2))


def by_model(model: Any, stretches: list[list[Result]]) -> list[float]:
    """The order at each checkpoint, then the log loss of its forecasts for two-player games."""
    ratings = [model.rating() for _ in range(PLAYERS)]
    order, losses = [], []
    for stretch in stretches:
        for game in stretch:
            teams, places = [[ratings[player]] for player in game], list(game.values())
            if places == [0, 1]:
                losses.append(-math.log(max(model.predict_win(teams)[0], 1e-9)))
            for player, (rating,) in zip(game, model.rate(teams, places), strict=True):
                ratings[player] = rating
        order.append(in_order([rating.mu for rating in ratings]))
    return [*order, fmean(losses)]


def by_wins(stretches: list[list[Result]]) -> list[float]:
    wins, order = [0] * PLAYERS, []
    for stretch in stretches:
        for game in stretch:
            first = [player for player, place in game.items() if place == 0]
            wins[first[0]] += len(first) == 1
        order.append(in_order(wins))
    return order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8000)
    parser.add_argument("--leagues", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = Random(args.seed)
    games = [
        play(rng.sample(range(PLAYERS), rng.choice(TABLE_SIZES)), rng)
        for _ in tqdm(range(args.games), "Playing", disable=None, leave=False)
    ]
    ahead = [
        fmean(
            (game[player] < place) + (game[player] == place) / 2
            for game in games
            if player in game
            for other, place in game.items()
            if other != player
        )
        for player in range(PLAYERS)
    ]
    print("Finishes ahead of an opponent:", *(f"{share:.0%}" for share in ahead))

    leagues = [list(league(games, rng)) for _ in range(args.leagues)]
    print(f"{'Pairs in order after games each':42}", *(f"{n:6}" for n in CHECKPOINTS), " log loss")
    for name, model in models().items():
        runs = [by_model(model, stretches) for stretches in leagues]
        *order, loss = map(fmean, zip(*runs, strict=True))
        print(f"{name:42}", *(f"{share:6.1%}" for share in order), f"{loss:9.3f}")
    order = list(map(fmean, zip(*map(by_wins, leagues), strict=True)))
    print(f"{'counting wins':42}", *(f"{share:6.1%}" for share in order))


if __name__ == "__main__":
    main()
