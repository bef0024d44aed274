"""A table with its hidden cards, from the deal to the end.

Each function gives the next game, or raises Refused. Nothing above this package sees a `Game`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from danish import engine
from danish.engine import Card, Chance, Flip, Move, SeatView, dealing
from danish.engine.record import Record
from danish.engine.state import State, apply
from danish.players import baseline
from danish.refusal import Refused

from . import seating
from .clock import Timer
from .table import Table

TIMEOUTS_TO_AWAY = 2


@dataclass(frozen=True, slots=True)
class Game:
    table: Table
    start: State | None = None  # This is the deal, with the swaps so far.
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
    rules, table = table.setup.rules, replace(table, reminder_due=False)
    state = dealing.deal(rules, len(table.players), rng)
    for seat, player in enumerate(table.players):
        up = state.public.seats[seat].up
        table = table.with_player(seat, dealt_up=up, yet_to_move=player.level is None)
        state = dealing.swap(state, seat, baseline.face_up(rules, dealing.swappable(state, seat)))
    return Game.starting_at(table, state)


def resume(table: Table, record: Record) -> Game:
    """The game that a record has reached, with these players in its seats."""
    state = record.end()
    return Game(replace(table, dealt=state.public), record.start, state)


def swap(game: Game, seat: int, up: Iterable[Card]) -> Game:
    _check_swapping(game.table)
    if game.table.players[seat].ready:
        raise Refused("already_ready")
    try:
        return Game.starting_at(game.table, dealing.swap(game.position, seat, up))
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
    table = replace(table, reminder_due=False)
    return Game.starting_at(table, dealing.begin(game.position, table.dealer))


def play(game: Game, move: Move, *, stand_in: bool = False, unasked: bool = False) -> Game:
    """Make the mover's move, and the pick-up that it may force. Raises IllegalMove.

    An `unasked` move is the mover's own, but is no sign that they came to the table.
    """
    table = game.table
    made_for = (*table.stand_in, table.move_count) if stand_in else table.stand_in
    state = apply(game.position, move)
    if not (stand_in or unasked):
        table = _note_first_move(game)
        if table.setup.slow and table.mover is not None:
            table = table.with_player(table.mover, moved_at=table.move_count + 1)
    taker = state.public.turn
    if taker is not None and (take := engine.forced_take(state.view(taker))):
        if table.players[taker].presence != "here" or (stand_in and taker == table.mover):
            made_for = (*made_for, table.move_count + 1)
        state = apply(state, take)
    table = replace(table, dealt=state.public, stand_in=made_for, reminder_due=False)
    return Game(table, game.start, state)


def play_stand_in(game: Game, rng: Random) -> Game:
    """Make the baseline's move for whoever has the turn."""
    assert game.table.mover is not None
    return play(game, baseline.choose(game.position.view(game.table.mover), rng), stand_in=True)


def expire(game: Game, timer: Timer, rng: Random) -> Game:
    """What happens when one of the table's timers runs out."""
    table = game.table
    match timer.kind:
        case "time_out":
            return time_out(game, rng)
        case "end_swap":
            return ready(game)
        case "give_way":
            return give_way(game)
        case "fade":
            queue = tuple(replace(person, reaction="") for person in table.queue)
            return game.with_table(replace(table, reactions=(), queue=queue))
        case "remind" | "warn":
            return game.with_table(replace(table, reminder_due=True))
        case "abandon":
            return game.with_table(replace(table, ending="unreachable", queue=()))
    return game.with_table(table.ended("lapsed"))


def time_out(game: Game, rng: Random) -> Game:
    """Move for the mover, and mark them as away if it has happened before."""
    seat = game.table.mover
    assert seat is not None
    game = play_stand_in(game, rng)
    table, timeouts = game.table, game.table.players[seat].timeouts + 1
    away = timeouts >= TIMEOUTS_TO_AWAY and table.public.seats[seat].cards > 0
    table = table.with_player(seat, timeouts=timeouts)
    return game.with_table(seating.go_away(table, seat) if away else table)


def advance(game: Game, rng: Random) -> Game:
    """Do what follows from any change: ready the leavers, and end a game that is over.

    In a slow game, make the moves that are not worth a visit too.
    """
    if game.table.phase == "swap" and game.table.leavers:
        game = ready(game, game.table.leavers)
    table = game.table
    if table.phase not in ("swap", "play"):
        return game
    if table.public.turn is None:
        return game.with_table(table.ended("stalemate" if table.public.stalled else "played_out"))
    staying = [player for player in table.playing if player.presence != "left"]
    if all(player.level for player in table.playing):
        return advance(_play_to_the_end(game, rng), rng)
    if len(staying) < 2 or all(player.level for player in staying):
        return forfeit(game)
    if table.stop_votes and not table.still_to_agree:
        return game.with_table(table.ended("stopped"))
    if move := _move_without_choice(game, rng):
        return advance(play(game, move, unasked=True), rng)
    return game


def forfeit(game: Game) -> Game:
    """End the game where it stands."""
    game = ready(game) if game.table.phase == "swap" else game
    return game.with_table(game.table.ended("forfeit"))


def give_way(game: Game) -> Game:
    """End a lone player's game for those who wait. Whoever left it still takes their loss."""
    if len(game.table.people) > 1:
        return forfeit(game.with_table(replace(game.table, cut_short_for_queue=True)))
    return game.with_table(game.table.ended("gave_way"))


def play_out(game: Game, rng: Random) -> Game:
    """Have stand-ins finish a game in which people still hold cards."""
    game = _play_to_the_end(game, rng)
    return game.with_table(replace(game.table, finished_by_stand_ins=True))


def _play_to_the_end(game: Game, rng: Random) -> Game:
    """Play to the end at once, with every move marked as a stand-in's."""
    game = ready(game) if game.table.phase == "swap" else game
    before = game.table
    while game.table.mover is not None:
        game = play_stand_in(game, rng)
    made_for = (*before.stand_in, *range(before.move_count, game.table.move_count))
    return game.with_table(replace(game.table, stand_in=made_for))


def _move_without_choice(game: Game, rng: Random) -> Move | None:
    """In a slow game, an only move or a blind flip. The absent are left to their stand-ins."""
    table = game.table
    if table.private or not table.setup.slow or table.mover is None or not table.awaited:
        return None
    moves = engine.legal_moves(game.position.view(table.mover))
    blind = all(isinstance(move, Flip) for move in moves)
    return rng.choice(moves) if blind or len(moves) == 1 else None


def _note_first_move(game: Game) -> Table:
    """An only move is not the mover's own if they have those played for them."""
    table, seat = game.table, game.position.public.turn
    if seat is None or not table.players[seat].yet_to_move:
        return table
    if table.players[seat].auto_play:
        only, *others = engine.legal_moves(game.position.view(seat))
        if not (others or isinstance(only, Flip | Chance)):
            return table
    return table.with_player(seat, yet_to_move=False)


def _check_swapping(table: Table) -> None:
    if table.phase != "swap":
        raise Refused("not_dealt" if table.phase == "lobby" else "swap_over")
