"""Choosing a move: guess the hidden cards many times, and play each candidate out on each guess."""

from dataclasses import dataclass
from math import ceil, log2
from random import Random

from danish.engine import Aim, Flip, Move, Play, SeatView, legal_moves

from . import baseline
from .instinct import learned, situation, traits
from .memory import Memory
from .model import Lay, Model, model_of
from .playout import Playout

#: The most plays that are tried out. Instinct picks them when there are more.
SHORTLIST = 8
#: The guesses on which instinct is asked.
GLANCES = 4
#: How many won playouts instinct's favourite starts ahead: it settles what the playouts cannot.
HEAD_START = 0.5
#: The moves after which a playout is judged by cards held, as at a large table.
HORIZON = 300
#: What a guess and the start of a playout cost, in moves.
GUESS_COST, START_COST = 6, 2


@dataclass
class Candidate:
    move: Move
    lay: Lay | None
    score: float = 0.0


def choose(view: SeatView, rng: Random, budget: int) -> Move:
    """The best move found in about `budget` moves of playouts."""
    moves = legal_moves(view)
    if len(moves) == 1 or isinstance(moves[0], Flip):
        return rng.choice(moves)
    model = model_of(view.public.rules)
    memory = Memory(model, view)
    if memory.unseen is None:
        return baseline.choose(view, rng)
    candidates = [Candidate(move, _lay(model, view, move)) for move in moves]
    candidates = _shortlist(candidates, [memory.guess(rng) for _ in range(GLANCES)])

    # Sequential halving: each round gets an equal share of the work, and drops the worse half.
    rounds, spent = ceil(log2(len(candidates))), 0
    for done in range(1, rounds + 1):
        while spent < budget * done // rounds:
            guess = memory.guess(rng)
            spent += GUESS_COST + sum(_play_out(guess, candidate) for candidate in candidates)
        candidates.sort(key=lambda candidate: -candidate.score)
        del candidates[ceil(len(candidates) / 2) :]
    return candidates[0].move


def _lay(model: Model, view: SeatView, move: Move) -> Lay | None:
    if not isinstance(move, Play):
        return None
    rank = model.rules.rank
    held = sum(rank[card] == rank[move.cards[0]] for card in view.playable)
    return model.top(view.public).lay(move.cards, held)


def _shortlist(candidates: list[Candidate], guesses: list[Playout]) -> list[Candidate]:
    """The plays that look best, best first, and every move that is not a play."""

    def appeal(candidate: Candidate) -> float:
        assert candidate.lay
        total = 0.0
        for game in guesses:
            cards = game.hands[game.turn] or game.up[game.turn]
            row = learned().rows[situation(game, cards)]
            total += sum(row[trait] for trait in traits(game, cards, candidate.lay))
        return total

    plays = sorted((each for each in candidates if each.lay), key=appeal, reverse=True)
    if plays:
        plays[0].score = HEAD_START
    return plays[:SHORTLIST] + [each for each in candidates if not each.lay]


def _play_out(guess: Playout, candidate: Candidate) -> int:
    """Add one playout to the candidate's score, and return what it cost."""
    game = guess.copy()
    if candidate.lay:
        game.lay(candidate.lay)
    elif isinstance(candidate.move, Aim):
        game.aim(candidate.move.seat)
    else:
        game.take()
    game.run(guess.turn, learned().play, HORIZON)
    candidate.score += game.score(guess.turn)
    return START_COST + game.moves
