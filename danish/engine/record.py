"""The game record: a starting position and the moves made from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from .cards import JOKER, TABLE_CARDS, Card
from .dealing import position
from .legality import legal_moves
from .moves import Move, Play, Take, format_of, read_card, read_move
from .rules import FORMAT, Rules
from .state import State, apply
from .views import MAX_SEATS, MIN_SEATS

# The largest real game has 216 cards and a few thousand moves.
MAX_CARDS = 400
MAX_JOKERS = 16  # Each joker multiplies the legal mixes of 8s and jokers.
MAX_MOVES = 20_000
MAX_MOVE_LENGTH = 400

#: Games of this format or a later one have overtime in place of the stalemate.
OVERTIME_FORMAT = 3


class NotARecord(ValueError):
    """Some data is not a game record. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Record:
    names: tuple[str, ...]
    start: State
    moves: tuple[Move, ...] = ()
    # A game that finished before overtime began is the same game to a reader that lacks overtime.
    finished_before_overtime: bool = field(default=False, compare=False)

    @staticmethod
    def of(names: Sequence[str], start: State, now: State, *, live: bool = False) -> "Record":
        """The record of a game that began at `start` and ended at `now`, or is `live` there."""
        moves = tuple(event.move for event in now.public.history)
        return Record(tuple(names), start, moves, not (live or now.public.overtime))

    def replay(self) -> Iterator[State]:
        """The start, then the position after each move. Raises IllegalMove at a bad one."""
        state = self.start
        yield state
        for move in self.moves:
            state = apply(state, move)
            yield state

    def end(self) -> State:
        """The position after the last move. Raises IllegalMove."""
        return reduce(apply, self.moves, self.start)

    def to_json(self) -> dict[str, Any]:
        start = self.start
        seats = zip(self.names, start.hands, start.public.seats, start.down, strict=True)
        version = max([start.public.rules.format, *map(format_of, self.moves)])
        dealt = version if start.public.keeps_stalemate else max(version, OVERTIME_FORMAT)
        if not self.finished_before_overtime:
            version = dealt
        return {
            "format": version,
            # Whoever plays on from an earlier move needs to know that the game had overtime.
            **({"dealt_in_format": dealt} if dealt > version else {}),
            "rules": start.public.rules.to_json(),
            "seats": [
                {"name": name, "hand": list(hand), "up": list(seat.up), "down": list(down)}
                for name, hand, seat, down in seats
            ],
            "stock": list(start.stock),
            "first": start.public.turn,
            "moves": [str(move) for move in self.moves],
        }

    @staticmethod
    def from_json(data: object) -> "Record":
        """Read a record, ignoring unknown keys. Raises NotARecord. Moves are not yet judged."""
        try:
            return _read(data)
        except ValueError as error:
            raise NotARecord(str(error)) from None


def state_json(state: State) -> dict[str, Any]:
    """A position with every hand open, as `danish replay --json` prints it."""
    public = state.public
    legal = () if public.turn is None else legal_moves(state.view(public.turn))
    return {
        "turn": public.turn,
        "direction": public.direction,
        "pile": list(public.pile),
        "stock": public.stock,
        "hands": [list(hand) for hand in state.hands],
        "up": [list(seat.up) for seat in public.seats],
        "down": [len(seat.down) for seat in public.seats],
        "places": list(public.places),
        "stalled": public.stalled,
        "overtime": public.overtime,
        "legal": [str(move) for move in legal],
    }


def _read(data: object) -> Record:
    if not isinstance(data, dict):
        raise ValueError('a record is a JSON object with "seats" and "moves"')
    version = data.get("format", 1)
    if version not in range(1, FORMAT + 1) or isinstance(version, bool):
        raise ValueError(f'"format" is {version!r:.30}, and this release reads 1 to {FORMAT}')
    rules = Rules.from_json(data.get("rules", {}), version)

    seats = data.get("seats")
    if not isinstance(seats, list) or not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise ValueError(f'"seats" must list {MIN_SEATS} to {MAX_SEATS} seats')
    names, hands, up, down = zip(*map(_read_seat, range(len(seats)), seats), strict=True)
    stock = _read_cards(data.get("stock", []), '"stock"')
    cards = [card for group in (*hands, *up, *down, stock) for card in group]
    if len(cards) > MAX_CARDS:
        raise ValueError(f"it has {len(cards)} cards, and the limit is {MAX_CARDS}")

    if cards.count(JOKER) > MAX_JOKERS:
        raise ValueError(f"it has {cards.count(JOKER)} jokers, and the limit is {MAX_JOKERS}")

    first = data.get("first", 0)
    if type(first) is not int or not 0 <= first < len(seats):
        raise ValueError(f'"first" must be a seat number from 0 to {len(seats) - 1}')
    moves = _read_moves(data.get("moves", []), version)
    played = (card for move in moves if isinstance(move, Play) for card in move.cards)
    if rules.jokers == "none" and (JOKER in cards or JOKER in played or Take(JOKER) in moves):
        raise ValueError('it has a joker, but its rules say "jokers": "none"')
    lowered = version < OVERTIME_FORMAT and data.get("dealt_in_format") == OVERTIME_FORMAT
    keeps_stalemate = version < OVERTIME_FORMAT and not lowered
    start = position(rules, hands, up, down, stock, first, keeps_stalemate=keeps_stalemate)
    return Record(names, start, moves, lowered)


def _read_seat(number: int, seat: object) -> tuple[str, list[Card], list[Card], list[Card]]:
    if not isinstance(seat, dict):
        raise ValueError(f'seat {number} must be an object with "hand", "up" and "down"')
    name = seat.get("name", f"P{number}")
    if not isinstance(name, str):
        raise ValueError(f'the "name" of seat {number} must be text')
    hand, up, down = (
        _read_cards(seat.get(key, []), f'"{key}" of seat {number}')
        for key in ("hand", "up", "down")
    )
    if not (hand or up or down):
        raise ValueError(f"seat {number} holds no card")
    if len(down) > TABLE_CARDS:
        raise ValueError(f"seat {number} has more than {TABLE_CARDS} face-down cards")
    return name, hand, up, down


def _read_cards(cards: object, where: str) -> list[Card]:
    if not isinstance(cards, list):
        raise ValueError(f'{where} must be a list of cards, such as ["4H", "JK"]')
    try:
        return [read_card(card) for card in cards]
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None


def _read_moves(texts: object, version: int) -> tuple[Move, ...]:
    if not isinstance(texts, list):
        raise ValueError('"moves" must be a list, such as ["play 4H", "take"]')
    if len(texts) > MAX_MOVES:
        raise ValueError(f"it has {len(texts)} moves, and the limit is {MAX_MOVES}")
    moves = []
    for index, text in enumerate(texts):
        if not isinstance(text, str) or len(text) > MAX_MOVE_LENGTH:
            raise ValueError(f'move {index} must be a short text, such as "play 4H"')
        try:
            moves.append(read_move(text))
        except ValueError as error:
            raise ValueError(f"move {index}: {error}") from None
        if (needed := format_of(moves[-1])) > version:
            raise ValueError(f'move {index}: {text!r:.40} needs "format": {needed}')
    return tuple(moves)
