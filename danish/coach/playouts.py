"""Trying moves on deals of the cards that a seat cannot see.

This is all that the coach uses of the computer players' playouts.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from danish.engine import Move, SeatView
from danish.players import policy
from danish.players.memory import Memory
from danish.players.model import Cards, FastPlay, size
from danish.players.playout import Playout, Policy

#: The share of plays made at random. Without any, an endgame with every card known would take
#: one course on every deal, and a quirk of the policy would pass for a certainty.
SLIPS = 0.1
#: A playout this long is cut short, and those still in share the loss.
LONGEST = 3_000
#: What dealing and copying cost, in the unit of work: one move of a playout.
DEAL_WORK, COPY_WORK = 10, 4
#: How many choices `hard` makes before its network says how the game stands.
HARD_CHOICES = 6


class Outcome(NamedTuple):
    """How one playout ended for the seat."""

    safe: float  # A loss scores 0. Those still in at a stalemate share the loss.
    won: float


class Batch(NamedTuple):
    outcomes: list[list[Outcome]]  # Each move has a row, with an outcome for each deal.
    work: int


class Sequel(NamedTuple):
    """The next few turns of one playout."""

    answerer: int | None  # This rival was the first to move.
    # Each pair is the number of turns that the seat had begun, and who then picked up.
    pick_ups: set[tuple[int, int]]
    out_at_once: set[int]  # These seats were out before the seat's next turn.
    cards: tuple[int, ...]  # Each seat held this many cards at the end.
    hand: int  # The seat ended with this many cards in hand.
    over: bool  # The seat's game ended within these turns.
    last: bool  # It ended with the seat in last place.


def can_deal(view: SeatView) -> bool:
    """Whether real decks could hold these cards, which a made-up record may not allow."""
    return Memory(view).unseen is not None


def play_out(view: SeatView, moves: Sequence[Move], seed: str, deals: range, work: int) -> Batch:
    """Play the game to its end after each move, with the same deals and luck for each.

    It stops early once this much work is done. A deal depends on its number and the seed alone.
    """
    memory, rng = Memory(view), Random()
    policies = [_policy(rng)] * len(view.public.seats)
    outcomes: list[list[Outcome]] = [[] for _ in moves]
    spent = 0
    for number in deals:
        rng.seed(f"{seed} {number}")
        deal, luck = memory.guess(rng), rng.getrandbits(32)
        spent += DEAL_WORK
        for move, results in zip(moves, outcomes, strict=True):
            rng.seed(luck)
            game = deal.after(move)
            game.run(view.seat, policies, LONGEST)
            results.append(_outcome(game, view.seat))
            spent += COPY_WORK + game.move_count
        if spent >= work:
            break
    return Batch(outcomes, spent)


def gaps_for_hard(view: SeatView, move: Move, other: Move, seed: str, deals: int) -> list[float]:
    """On each deal, how much better a move does than another when `hard` plays on from it.

    The rivals play as they have so far, so a move that preys on their habits gets its due.
    """
    from danish.players import search  # Only a worker should load numpy.

    memory, rng = Memory(view), Random(seed)
    guesses = [memory.guess(rng) for _ in range(deals)]
    games = [deal.after(each) for each in (move, other) for deal in guesses]
    results, _ = search.play_ahead(games, view.seat, memory.policies(), HARD_CHOICES)
    return [ours - theirs for ours, theirs in zip(results[:deals], results[deals:], strict=True)]


def look_ahead(
    view: SeatView, moves: Sequence[Move], seed: str, deals: int, turns: int
) -> list[list[Sequel]]:
    """For each move, what follows it on each deal, until the seat has had this many more turns."""
    memory, rng = Memory(view), Random(seed)
    play, guesses = _policy(rng), [memory.guess(rng) for _ in range(deals)]
    return [[_follow(deal, move, play, turns) for deal in guesses] for move in moves]


def _policy(rng: Random) -> Policy:
    """One policy for every seat, so that no chance rests on a low opinion of the others."""
    best = policy.trained().play

    def play(game: Playout, cards: Cards, masks: tuple[int, ...]) -> FastPlay:
        if rng.random() < SLIPS:
            return rng.choice(game.top.main_plays[cards & rng.choice(masks)])
        return best(game, cards, masks)

    return play


def _outcome(game: Playout, seat: int) -> Outcome:
    seats = len(game.hands)
    if seat not in game.places:
        return Outcome(1 - 1 / (seats - len(game.places)), 0)
    place = game.places.index(seat)
    return Outcome(float(place < seats - 1), float(place == 0))


def _follow(deal: Playout, move: Move, play: Policy, turns: int) -> Sequel:
    """Play on for some of the seat's turns. Leading again after a burn begins no new turn."""
    seat, game = deal.turn, deal.after(move)
    pick_ups = {(0, taker) for taker in _takers(deal.known, game)}
    begun, mover, answerer, placed = 0, seat, None, game.places
    while not game.over_for(seat) and (begun < turns or game.turn == seat):
        begun += game.turn == seat != mover
        mover, known = game.turn, game.known.copy()
        if answerer is None and mover != seat:
            answerer = mover
        game.step(play)
        pick_ups.update((begun, taker) for taker in _takers(known, game))
        placed = placed if begun else game.places
    cards = tuple(map(game.held, range(len(game.hands))))
    out_at_once = {each for each in placed if not cards[each]}
    over = game.over_for(seat)
    last = over and not _outcome(game, seat).safe
    return Sequel(answerer, pick_ups, out_at_once, cards, size(game.hands[seat]), over, last)


def _takers(known_before: Sequence[Cards], game: Playout) -> list[int]:
    """The seats that picked up, since nothing else adds to the cards known to be in a hand."""
    pairs = enumerate(zip(known_before, game.known, strict=True))
    return [seat for seat, (was, now) in pairs if was != now and size(now) > size(was)]
