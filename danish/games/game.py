"""A table with its hidden cards, from the deal to the end.

Each function gives the next game, or raises Refused. Nothing above this package sees a `Game`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from danish import engine
from danish.engine import Card, Move, Record, SeatView, State, Take
from danish.players import baseline

from .refusal import Refused
from .table import Table

TIMEOUTS_TO_AWAY = 2


@dataclass(frozen=True, slots=True)
class Game:
    table: Table
    start: State | None = None  # the deal, with the swaps so far
    state: State | None = None

    @staticmethod
    def starting_at(table: Table, start: State) -> "Game":
        return Game(replace(table, dealt=start.public), start, start)

    @property
    def position(self) -> State:
        if self.state is None:
            raise Refused("not_dealt")
        return self.state

    @property
    def views(self) -> tuple[SeatView, ...]:
        return tuple(map(self.state.view, range(len(self.state.hands)))) if self.state else ()

    @property
    def record(self) -> Record:
        assert self.start is not None
        return Record.of([player.name for player in self.table.players], self.start, self.position)

    def with_table(self, table: Table) -> "Game":
        return self if table is self.table else Game(table, self.start, self.state)


def deal(table: Table, rng: Random) -> Game:
    """Deal to the seats as they stand, with each seat's best three cards already face up."""
    rules = table.setup.rules
    state = engine.deal(rules, len(table.players), rng)
    for seat in range(len(table.players)):
        table = table.with_player(seat, dealt_up=state.public.seats[seat].up)
        state = engine.swap(state, seat, baseline.face_up(rules, engine.swappable(state, seat)))
    return Game.starting_at(table, state)


def swap(game: Game, seat: int, up: Iterable[Card]) -> Game:
    _check_swapping(game.table)
    if game.table.players[seat].ready:
        raise Refused("already_ready")
    try:
        return Game.starting_at(game.table, engine.swap(game.position, seat, up))
    except ValueError:
        raise Refused("stale") from None


def ready(game: Game, seats: Iterable[int] | None = None) -> Game:
    """Mark these seats, or all, as ready. Play begins with the last."""
    table = game.table
    _check_swapping(table)
    for seat in range(len(table.players)) if seats is None else seats:
        table = table.with_player(seat, ready=True)
    if table.phase == "swap":
        return game.with_table(table)
    return Game.starting_at(table, engine.begin(game.position, table.dealer))


def play(game: Game, move: Move, *, stand_in: bool = False) -> Game:
    """Make the mover's move, and the pick-up that it may force. Raises IllegalMove."""
    table = game.table
    made_for = (*table.stand_in, table.move_count) if stand_in else table.stand_in
    state = engine.apply(game.position, move)
    if state.public.turn is not None and engine.must_take(state.view(state.public.turn)):
        state = engine.apply(state, Take())
    return Game(replace(table, dealt=state.public, stand_in=made_for), game.start, state)


def play_stand_in(game: Game, rng: Random) -> Game:
    """Make the baseline's move for whoever has the turn."""
    assert game.table.mover is not None
    return play(game, baseline.choose(game.position.view(game.table.mover), rng), stand_in=True)


def time_out(game: Game, rng: Random) -> Game:
    """Move for the mover, and mark them as away if it has happened before."""
    seat = game.table.mover
    assert seat is not None
    game = play_stand_in(game, rng)
    table, timeouts = game.table, game.table.players[seat].timeouts + 1
    away = timeouts >= TIMEOUTS_TO_AWAY and table.public.seats[seat].cards > 0
    presence = "away" if away else "here"
    return game.with_table(table.with_player(seat, timeouts=timeouts, presence=presence))


def advance(game: Game, rng: Random) -> Game:
    """Do what follows from any change: ready the leavers, and end a game that is over."""
    table = game.table
    if table.phase not in ("swap", "play"):
        return game
    if table.phase == "swap" and table.leavers:
        game = ready(game, table.leavers)
    staying = [player for player in table.playing if player.presence != "left"]
    if len(staying) < 2 or all(player.level for player in staying):
        game = _play_out(ready(game) if game.table.phase == "swap" else game, rng)
    public = game.table.public
    if public.turn is not None:
        return game
    return game.with_table(game.table.ended("stalemate" if public.stalled else "played_out"))


def _play_out(game: Game, rng: Random) -> Game:
    """Finish at once, with every move marked as the stand-in's."""
    before = game.table
    while game.table.mover is not None:
        game = play_stand_in(game, rng)
    made_for = (*before.stand_in, *range(before.move_count, game.table.move_count))
    return game.with_table(replace(game.table, stand_in=made_for))


def _check_swapping(table: Table) -> None:
    if table.phase != "swap":
        raise Refused("not_dealt" if table.phase == "lobby" else "swap_over")
