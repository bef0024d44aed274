"""The `hard` level: the network picks the likely moves, and these are tried out.

Each is played a few turns ahead on the same guesses at the hidden cards, and the network then
says how the game stands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from danish.engine import (
    TABLE_CARDS,
    Card,
    Move,
    Play,
    PublicView,
    Rules,
    SeatView,
    Take,
    legal_moves,
    without,
)

from . import baseline, network, swaps
from .features import Decision, Encoder, encoder_of
from .memory import Memory
from .model import FastPlay, Model, model_of
from .playout import FastMove, Playout, Policy


class Effort(NamedTuple):
    """How to look ahead at one stage of a game."""

    shortlist: int  # At most this many moves are tried out.
    # After each batch of this many guesses, moves that have fallen behind are dropped.
    guesses: int
    depth: int  # The player makes this many choices in each playout.
    budget_share: float


# The fewer the hidden cards, the more it pays to look far ahead on few guesses.
EARLY = Effort(shortlist=4, guesses=8, depth=2, budget_share=0.1)
LATE = Effort(shortlist=4, guesses=8, depth=6, budget_share=0.6)
ENDGAME = Effort(shortlist=6, guesses=6, depth=12, budget_share=1)
CROWD = Effort(shortlist=4, guesses=16, depth=4, budget_share=1)
#: A two-player game is late once the stock is down to this.
LATE_STOCK = 8
#: What a point of the network's score is worth beside the mean result of the playouts.
PRIOR = 0.003
#: The part of a result that is for coming first. The rest is for the place.
FIRST_PLACE = 0.6


@dataclass
class Candidate:
    move: FastMove
    network_score: float
    results: list[float]  # The move is played out once on each guess.

    @property
    def rating(self) -> float:
        return sum(self.results) / len(self.results) + PRIOR * self.network_score


def choose(view: SeatView, rng: Random, budget: int) -> Move:
    """The best move found. With a budget of 0, the network's first choice."""
    memory = Memory.for_choice(view)
    if memory is None:
        return baseline.choose(view, rng)
    return best_move(view, lambda: memory.guess(rng), memory.policies(), budget)


def best_move(
    view: SeatView, guess: Callable[[], Playout], policies: Sequence[Policy | None], budget: int
) -> Move:
    """The best move over the deals that `guess` makes, if the rivals follow these policies."""
    game = guess()
    moves = game.moves()
    [(scores, _)] = network.trained().judge([encoder_of(game.model).turn(game, moves)])
    effort = _effort(view.public)
    candidates = [Candidate(move, score, []) for move, score in zip(moves, scores, strict=True)]
    candidates = sorted(candidates, key=lambda each: -each.network_score)[: effort.shortlist]
    spent, count = 0, effort.guesses
    while len(candidates) > 1 and spent < budget * effort.budget_share:
        guesses = [guess() for _ in range(count)]
        games = [each.after(candidate.move) for candidate in candidates for each in guesses]
        results, work = play_ahead(games, view.seat, policies, effort.depth)
        spent += work
        for index, candidate in enumerate(candidates):
            candidate.results += results[index * count : (index + 1) * count]
        candidates.sort(key=lambda each: -each.rating)
        candidates[1:] = [each for each in candidates[1:] if not _beaten(each, candidates[0])]
    return _as_legal(view, game.model, candidates[0].move)


def play_ahead(
    games: Sequence[Playout], seat: int, policies: Sequence[Policy | None], depth: int
) -> tuple[list[float], int]:
    """Play these games on, with the network making up to `depth` choices for this seat.

    Returns what each is then worth to the seat, and the work done, in positions judged.
    """
    encoder, seats = encoder_of(games[0].model), (seat,)
    results, work = [0.0] * len(games), 0
    playing = list(enumerate(games))
    for _ in range(depth + 1):
        waiting = []
        for index, game in playing:
            if moves := game.run_to_choice(seats, policies):
                waiting.append((index, game, moves))
            else:
                results[index] = worth(game, seat)
        work += len(playing)
        if not waiting:
            break
        verdicts = network.trained().judge([encoder.turn(g, moves) for _, g, moves in waiting])
        for (index, game, moves), (scores, value) in zip(waiting, verdicts, strict=True):
            results[index] = value
            game.apply(moves[scores.index(max(scores))])
        playing = [(index, game) for index, game, _ in waiting]
    return results, work


def worth(game: Playout, seat: int) -> float:
    """What the network plays for, once the game is over for this seat: 1 if first, 0 if last."""
    return FIRST_PLACE * (game.places[:1] == (seat,)) + (1 - FIRST_PLACE) * game.score(seat)


def face_up(rules: Rules, cards: Sequence[Card], players: int) -> tuple[Card, ...]:
    """The cards to put face up. Against one rival, the network picks them one at a time."""
    model = model_of(rules)
    if players > 2:
        return swaps.face_up(model, cards, players)
    up: tuple[Card, ...] = ()
    for _ in range(TABLE_CARDS):
        options, decision = pick_face_up(model, encoder_of(model), cards, up, players)
        [(scores, _)] = network.trained().judge([decision])
        up += (options[scores.index(max(scores))],)
    return up


def pick_face_up(
    model: Model, encoder: Encoder, cards: Sequence[Card], up: tuple[Card, ...], players: int
) -> tuple[list[Card], Decision]:
    """The cards that could go face up next, the baseline's choice first, and that decision."""
    hand = without(cards, up)
    by_rank = {model.rules.rank[card]: card for card in hand}
    ranks = [rank for rank in reversed(model.ranks) if rank in by_rank]
    decision = encoder.swap(model.pack(hand), model.pack(up), players, ranks)
    return [by_rank[rank] for rank in ranks], decision


def _effort(public: PublicView) -> Effort:
    if len(public.still_in) > 2:
        return CROWD
    return EARLY if public.stock > LATE_STOCK else LATE if public.stock else ENDGAME


def _beaten(candidate: Candidate, leader: Candidate) -> bool:
    """Whether it trails by more than two standard errors, comparing guess by guess."""
    gaps = [best - own for best, own in zip(leader.results, candidate.results, strict=True)]
    mean = sum(gaps) / len(gaps)
    variance = sum((gap - mean) * (gap - mean) for gap in gaps) / (len(gaps) * (len(gaps) - 1))
    lead = leader.rating - candidate.rating
    return lead * lead >= 4 * variance


def _as_legal(view: SeatView, model: Model, move: FastMove) -> Move:
    """A playout's move, with the suits that the seat really holds."""
    legal = legal_moves(view)
    if isinstance(move, FastPlay):
        return next(m for m in legal if isinstance(m, Play) and model.pack(m.cards) == move.cards)
    if isinstance(move, Take) and move.card:
        takes = {model.card[m.card]: m for m in legal if isinstance(m, Take) and m.card}
        return takes[model.card[move.card]]
    return move
