"""What a player typed, as a move. Where it could mean two things, they are asked."""

from collections.abc import Sequence

from danish.engine import (
    FACE,
    HAND_SIZE,
    JOKER,
    Aim,
    Card,
    Flip,
    IllegalMove,
    Move,
    Play,
    Reason,
    SeatView,
    Take,
    in_order,
    legal_moves,
    why_illegal,
    without,
)
from danish.i18n import LANGUAGES

from .choices import label
from .spelling import LONGEST_INPUT, VERBS, Wanted, cards_in, counted, fold, has_count, pick, split

_MOST_GUESSES = 10


class Unreadable(Exception):
    """`code` names the catalogue entry that says why."""

    def __init__(self, code: str = "unreadable") -> None:
        super().__init__(code)
        self.code = code


class Ambiguous(Exception):
    """The legal moves that the text might mean."""

    def __init__(self, moves: Sequence[Move]) -> None:
        super().__init__()
        self.moves = tuple(moves)


def read(text: str, view: SeatView, names: Sequence[str]) -> Move:
    """The legal move that the text means. Raises Unreadable, Ambiguous or IllegalMove."""
    if view.public.turn != view.seat:
        raise IllegalMove(Reason.GAME_OVER if view.public.turn is None else Reason.NOT_YOUR_TURN)
    try:
        move = _read(text, view, names)
    except Unreadable:
        # Discord sends a suggestion's label, not its value, if the player touches it afterwards.
        for move in legal_moves(view):
            if any(text == label(view.public, move, names, words) for words in LANGUAGES.values()):
                return move
        raise
    if reason := why_illegal(view, move):
        raise IllegalMove(reason)
    return move


def read_swap(text: str, view: SeatView) -> tuple[Card, ...] | None:
    """The cards to go face up, from "A K 2" or "swap 4 K". None means ready. Raises Unreadable."""
    verb, tokens = _verb_and_rest(text)
    if verb == "ready":
        return None
    up, wanted = view.public.seats[view.seat].up, cards_in(tokens) or []
    if verb == "swap" and len(wanted) == 2:
        for mine, shown in (wanted, wanted[::-1]):
            rising, falling = pick([mine], view.hand), pick([shown], up)
            if rising and falling:
                return without(up, falling) + rising
        raise Unreadable("swap_not_held")
    if verb not in ("up", "swap", "play") or len(wanted) != HAND_SIZE:
        raise Unreadable("unreadable_swap")
    if cards := pick(wanted, up + view.hand):
        return cards
    raise Unreadable("swap_not_held")


def _verb_and_rest(text: str) -> tuple[str, list[str]]:
    if len(text) > LONGEST_INPUT:
        raise Unreadable("too_long")
    tokens = [token for token in split(text) if VERBS.get(token) != "filler"]
    if tokens and tokens[0] in VERBS:
        return VERBS[tokens[0]], tokens[1:]
    return "play", tokens


def _read(text: str, view: SeatView, names: Sequence[str]) -> Move:
    verb, tokens = _verb_and_rest(text)
    if verb in ("ready", "up", "swap") and not view.public.aiming:
        raise Unreadable("swap_over")
    if verb == "take" and all(VERBS.get(token) == "up" for token in tokens):
        return Take()
    if verb == "aim" or view.public.aiming:
        return _read_aim(text, view, names)
    if verb == "flip":
        return _read_flip(tokens, view)
    if verb == "play" and not view.playable and tokens in (["1"], ["2"], ["3"]):
        return _read_flip(tokens, view)
    if verb != "play":
        raise Unreadable
    return _read_play(tokens, view)


def _read_flip(tokens: list[str], view: SeatView) -> Flip:
    if tokens in ([], ["0"]):
        # Nobody knows what lies under any of them, so no choice is being made for the player.
        return Flip(min(view.public.seats[view.seat].down, default=0))
    if len(tokens) == 1 and (number := tokens[0].strip("#a")).isdecimal():  # "#2", "2ª"
        return Flip(int(number) - 1)
    raise Unreadable


def _read_aim(text: str, view: SeatView, names: Sequence[str]) -> Move:
    if not view.public.aiming:
        raise IllegalMove(Reason.NOTHING_TO_AIM)
    first, _, rest = fold(text).strip().partition(" ")
    # "pick" is also how one takes the pile.
    aimed = VERBS.get(first) in ("aim", "take") or first == "→"
    name = (rest if aimed else f"{first} {rest}").strip()
    if name.startswith("#") and name[1:].isdecimal():
        return Aim(int(name[1:]) - 1)
    folded = [fold(each) for each in names]
    exact = [seat for seat, each in enumerate(folded) if name in (each, f"@{each}")]
    seats = exact or [seat for seat, each in enumerate(folded) if f" {name}" in f" {each}"]
    if not seats or (not exact and not aimed and cards_in(split(text))):
        raise IllegalMove(Reason.BAD_TARGET if aimed else Reason.MUST_AIM)
    targets = [move for move in map(Aim, seats) if why_illegal(view, move) is None]
    if len(targets) > 1:
        raise Ambiguous(targets)
    return targets[0] if targets else Aim(seats[0])


def _read_play(tokens: list[str], view: SeatView) -> Move:
    if tokens[:1] == ["a"] and len(tokens) > 1 and tokens[1].isalpha() and len(tokens[1]) > 3:
        tokens = tokens[1:]  # "a king" is not an ace and a king
    listed, tallied = cards_in(tokens), counted(tokens)
    spelt_out = len(tokens) == 2 and tokens[0].isalpha() and len(tokens[0]) > 2
    if tallied and (not listed or (spelt_out and len({card.face for card in listed}) > 1)):
        listed, tallied = tallied, None
    if not listed:
        raise Unreadable
    if not view.playable:
        raise IllegalMove(Reason.MUST_FLIP)
    if len(tokens) == 1 and listed == [Wanted(listed[0].face)] and not has_count(tokens[0]):
        return _fewest(listed[0].face, view)

    plain = _play_of(listed, view)
    other = _play_of(tallied, view) if tallied else None
    if other and other != plain and why_illegal(view, other) is None:
        if plain is None or why_illegal(view, plain):
            raise Ambiguous([other])
        # "3 3" and "2x3" have one usual meaning, but "tre tre" has two.
        if spelt_out:
            raise Ambiguous([plain, other])
    if plain is None:
        # Not the 9 of spades, so perhaps "9s" is a plural.
        face = listed[0].face
        plural = listed == [Wanted(face, "S")] and _plays_with(face, view)
        raise Ambiguous(plural[:_MOST_GUESSES]) if plural else IllegalMove(Reason.NOT_HELD)
    return plain


def _play_of(wanted: Sequence[Wanted], view: SeatView) -> Play | None:
    """Face-up cards are matched last, so that the referee can say they must wait."""
    cards = pick(wanted, in_order(view.playable))
    cards = cards or pick(wanted, view.hand + view.public.seats[view.seat].up)
    return Play(in_order(cards)) if cards else None


def _plays_with(face: str, view: SeatView) -> list[Play]:
    plays = (move for move in legal_moves(view) if isinstance(move, Play))
    return [play for play in plays if face in map(FACE.__getitem__, play.cards)]


def _fewest(face: str, view: SeatView) -> Play:
    """A bare rank plays the fewest cards of it that answer."""
    plays = sorted(_plays_with(face, view), key=lambda play: len(play.cards))
    for play in plays:
        if len(set(map(FACE.__getitem__, play.cards))) == 1:
            return play
    if plays:
        # Only a mix of 8s and jokers would do, and a joker turns the game round.
        fewest = [play for play in plays if len(play.cards) == len(plays[0].cards)]
        raise Ambiguous(sorted(fewest, key=lambda play: play.cards.count(JOKER)))
    if refused := _play_of([Wanted(face)], view):
        return refused
    raise IllegalMove(Reason.NOT_HELD)
