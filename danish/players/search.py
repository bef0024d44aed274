"""Choosing a move: guess the hidden cards many times, and try each candidate on each guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, exp, log2
from random import Random

from danish.engine import Aim, Move, Play, SeatView, legal_moves

from . import baseline
from .instinct import learned, situation, traits
from .memory import Memory
from .model import Lay, model_of
from .playout import Playout, Policy

#: The work of one decision, in playout moves of the baseline. Never the clock: a seed must repeat.
BUDGET = 20_000
#: What other things cost in that unit.
INSTINCT_COST, GUESS_COST, START_COST = 4, 20, 5
#: The most plays that are tried out. Instinct picks them when there are more.
SHORTLIST = 8
#: The guesses on which instinct is asked.
GLANCES = 4
#: How many won playouts instinct's favourite starts ahead: it settles what the playouts cannot.
HEAD_START = 0.5
#: The moves after which a playout is judged by cards held, as at a large table.
HORIZON = 300


@dataclass
class Candidate:
    move: Move
    lay: Lay | None = None
    appeal: float = 0.0  # to instinct
    score: float = 0.0  # over the playouts so far


def at_a_glance(view: SeatView, rng: Random) -> Move:
    """By instinct alone: the better a play looks, the likelier it is."""
    memory = _memory(view)
    plays = _plays(view, memory, rng) if memory else []
    if not plays:
        return baseline.choose(view, rng)
    return rng.choices(plays, [exp(play.appeal - plays[0].appeal) for play in plays])[0].move


def by_playouts(view: SeatView, rng: Random) -> Move:
    """The move that fares best when the game is played out."""
    memory = _memory(view)
    if memory is None:
        return baseline.choose(view, rng)
    candidates = _plays(view, memory, rng)[:SHORTLIST]
    still_in = view.public.still_in
    if candidates:
        # At a large table the playouts are few and long, and mostly show luck.
        candidates[0].score = HEAD_START * max(1, len(still_in) - 3)
    candidates += (Candidate(move) for move in legal_moves(view) if not isinstance(move, Play))

    policies = [
        learned().play if rival.crafty or seat == view.seat else None
        for seat, rival in enumerate(memory.rivals)
    ]
    move_cost = sum(INSTINCT_COST if policies[seat] else 1 for seat in still_in) / len(still_in)

    # Sequential halving: each round gets an equal share of the work, and drops the worse half.
    rounds, spent = ceil(log2(len(candidates))), 0.0
    for done in range(1, rounds + 1):
        while spent < BUDGET * done / rounds:
            guess = memory.guess(rng)
            spent += GUESS_COST
            for candidate in candidates:
                game = _play_out(guess, candidate, policies)
                candidate.score += game.score(view.seat)
                spent += START_COST + move_cost * game.moves
        candidates.sort(key=lambda candidate: -candidate.score)
        del candidates[ceil(len(candidates) / 2) :]
    return candidates[0].move


def _memory(view: SeatView) -> Memory | None:
    """None if thinking cannot help: the move is forced or blind, or the cards fit no real game."""
    if len(legal_moves(view)) == 1 or not (view.playable or view.public.aiming):
        return None
    memory = Memory(model_of(view.public.rules), view)
    return None if memory.unseen is None else memory


def _plays(view: SeatView, memory: Memory, rng: Random) -> list[Candidate]:
    """Every legal play, the most appealing first."""
    guesses = [memory.guess(rng) for _ in range(GLANCES)]
    model, top, rank = guesses[0].model, guesses[0].top, view.public.rules.rank
    cards, ranks = model.pack(view.playable), [rank[card] for card in view.playable]
    row = learned().rows[situation(guesses[0], cards)]
    plays = []
    for move in legal_moves(view):
        if isinstance(move, Play):
            lay = top.lay(move.cards, ranks.count(rank[move.cards[0]]))
            appeal = sum(row[trait] for guess in guesses for trait in traits(guess, cards, lay))
            plays.append(Candidate(move, lay, appeal / GLANCES))
    return sorted(plays, key=lambda play: -play.appeal)


def _play_out(guess: Playout, candidate: Candidate, policies: Sequence[Policy | None]) -> Playout:
    game = guess.copy()
    if candidate.lay:
        game.lay(candidate.lay)
    elif isinstance(candidate.move, Aim):
        game.aim(candidate.move.seat)
    else:
        game.take()
    game.run(guess.turn, policies, HORIZON)
    return game
