"""What a player typed, as a move. Where it could mean two things, they are asked.

Text is tidied (`spelling`), looked up in each language (`vocabulary`), parted from its verb
(`phrases`), read as cards in every possible way (`readings`) and fitted to the hand (`matching`).
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from danish.engine import (
    FACE,
    JOKER,
    Aim,
    Chance,
    Flip,
    IllegalMove,
    Move,
    Play,
    Rank,
    Reason,
    SeatView,
    Take,
    in_order,
    legal_moves,
    why_illegal,
)
from danish.i18n import DEFAULT_LANGUAGE, LANGUAGES, Catalog

from .cards import ranks_text
from .choices import label, spell
from .face_up import read_swap
from .matching import matches
from .phrases import Phrase, Unreadable, phrases
from .readings import Reading, Wanted, count_alone, readings
from .targets import seats_named
from .vocabulary import LAST_SLOT, Amount, Word, is_pass

__all__ = ["Ambiguous", "Unreadable", "read", "read_swap"]


class Ambiguous(Exception):
    """The text might mean any of these legal moves, so the player must be asked."""

    def __init__(self, moves: Sequence[Move]) -> None:
        super().__init__()
        self.moves = tuple(moves)


class _Guess(NamedTuple):
    """A move that the text may mean, legal or not."""

    move: Move
    doubtful: bool = False  # A doubtful move is never played unasked.
    unusual: bool = False  # An unusual move is played only if the cards allow no other reading.


def read(text: str, view: SeatView, names: Sequence[str], words: Catalog | None = None) -> Move:
    """The legal move that the text means. Raises Unreadable, Ambiguous or IllegalMove.

    `words` is the player's language, which is understood beside English and Italian.
    """
    if view.public.turn != view.seat:
        raise IllegalMove(Reason.GAME_OVER if view.public.turn is None else Reason.NOT_YOUR_TURN)
    if move := _as_offered(text, view, names, words or LANGUAGES[DEFAULT_LANGUAGE]):
        return move
    found = phrases(text, words)
    if view.public.aiming:
        return _decide([_Guess(Aim(seat)) for seat in seats_named(text, names, words)], view)
    if is_pass(text, words):
        return _decide([_Guess(take) for take in _any_take(view)], view)
    # A language that finds only a mix of ranks gives way: "a 9" is not Italian for ace and nine.
    likely = [each for each in found if not _mixes_ranks(each, view)] or found
    guesses: list[_Guess] = []
    errors = []
    for phrase in found:
        try:
            more = _guesses(phrase, view)
        except (Unreadable, IllegalMove) as error:
            errors += [error] * (phrase in likely)
            continue
        if phrase not in likely:  # Its count still stands: in French, "2d" may be two queens.
            more = [each._replace(unusual=False) for each in more if _is_one_rank(each.move, view)]
        guesses += more
    guesses = _with_count(found[0], guesses, view)
    if not guesses:
        raise max(errors, key=lambda error: isinstance(error, IllegalMove))
    return _decide(guesses, view)


def _as_offered(text: str, view: SeatView, names: Sequence[str], words: Catalog) -> Move | None:
    """The move whose code or label this is. Discord sends the label if a suggestion is edited."""
    moves = legal_moves(view)
    if coded := [move for move in moves if spell(move) == text]:
        return coded[0]
    labelled = [move for move in moves if _is_label(text, move, view, names, words)]
    return labelled[0] if len(labelled) == 1 else None


def _is_label(text: str, move: Move, view: SeatView, names: Sequence[str], words: Catalog) -> bool:
    if isinstance(move, Play):
        # What follows the cards only says what will come of them: "10 · burns", "8 → Ann".
        return re.split(" [·→] ", text)[0] == ranks_text(move.cards, words)
    return text == label(view.public, move, names, words)


def _decide(guesses: Sequence[_Guess], view: SeatView) -> Move:
    """The one move that is meant. Raises Ambiguous, or IllegalMove if no guess is legal."""
    alone = len({spell(guess.move) for guess in guesses}) == 1
    usual = [move for move, doubtful, unusual in guesses if not doubtful and (alone or not unusual)]
    if legal := _legal(usual, view):
        # Other cards may have been meant, even if they cannot be played: "A K", "3 x 2".
        if len(legal) > 1 or len(set(map(faces_of, usual))) > 1:
            raise Ambiguous(legal)
        return legal[0]
    if legal := _legal((guess.move for guess in guesses), view):
        raise Ambiguous(legal)
    likeliest = min(guesses, key=lambda guess: guess.doubtful or guess.unusual)
    raise IllegalMove(why_illegal(view, likeliest.move) or Reason.NOT_HELD)


def _legal(moves: Iterable[Move], view: SeatView) -> list[Move]:
    """The legal moves among these, less any that differ only by suits."""
    distinct: dict[str, Move] = {}
    for move in moves:
        if why_illegal(view, move) is None:
            distinct.setdefault(spell(move), move)
    return list(distinct.values())


def faces_of(move: Move) -> frozenset[Rank]:
    """The ranks printed on the cards that a move plays."""
    return frozenset(FACE[card] for card in move.cards) if isinstance(move, Play) else frozenset()


def _is_one_rank(move: Move, view: SeatView) -> bool:
    rank = view.public.rules.rank
    return isinstance(move, Play) and len({rank[card] for card in move.cards}) == 1


def _with_count(phrase: Phrase, guesses: list[_Guess], view: SeatView) -> list[_Guess]:
    """The guesses, and the cards that "all three" may mean if its number is a count."""
    count = count_alone(phrase.rest) if phrase.verb in ("", "play") else 0
    if not count:
        return guesses
    held, rank = in_order(view.playable), view.public.rules.rank
    ranks = dict.fromkeys(rank[card] for card in held)
    sets = [tuple(card for card in held if rank[card] == each) for each in ranks]
    counted = [
        _Guess(Play(cards[:count]), doubtful=len(cards) > count)
        for cards in ([held] if len(held) == count else sets)
        if len(cards) >= count
    ]
    guesses = counted + guesses
    if counted and len({spell(guess.move) for guess in guesses}) > 1:
        return [guess._replace(doubtful=True) for guess in guesses]
    return guesses


def _mixes_ranks(phrase: Phrase, view: SeatView) -> bool:
    """Whether every usual reading is of cards that can never be played together."""
    joker = view.public.rules.rank.get(JOKER)
    ranks = [
        {joker if card.face == JOKER else card.face for card in reading.cards}
        for reading in readings(phrase.rest)
        if not reading.doubtful
    ]
    return bool(ranks) and all(len(each) > 1 for each in ranks)


def _guesses(phrase: Phrase, view: SeatView) -> list[_Guess]:
    """What one language makes of the text. Raises Unreadable or IllegalMove if it is nothing."""
    verb, rest = phrase
    if verb in ("ready", "up", "swap"):
        raise Unreadable("swap_over")
    if verb == "aim":
        raise IllegalMove(Reason.NOTHING_TO_AIM)
    if verb == "chance" or any(word.verb == "chance" or word.role == "stock" for word in rest):
        return _chances(verb, rest, view)
    if verb == "take":
        return _takes(rest, view)
    if verb == "flip" or (verb in ("", "play") and not view.playable and _names_a_slot(rest)):
        return [_Guess(_flip(rest, view))]
    found = readings(rest) if verb in ("", "play") else []
    if not found:
        raise Unreadable
    if not view.playable:
        raise IllegalMove(Reason.MUST_FLIP)
    guesses = [guess for reading in found for guess in _plays(reading, view)]
    # If what was most likely meant is not held, that is the reason to give.
    possible = any(
        not (doubtful or unusual) or not why_illegal(view, move)
        for move, doubtful, unusual in guesses
    )
    if not possible and not _plays(found[0], view):
        raise IllegalMove(Reason.NOT_HELD)
    return guesses


def _chances(verb: str, words: Sequence[Word], view: SeatView) -> list[_Guess]:
    if not all(_adds_nothing(word) or word.verb == "chance" or word.number == 1 for word in words):
        raise Unreadable
    if verb == "take" and not any(word.verb for word in words):
        # "Take the deck" may be said of the pile.
        moves: list[Move] = [*_any_take(view), Chance()]
        return [_Guess(move, doubtful=True) for move in moves]
    return [_Guess(Chance())]


def _takes(words: Sequence[Word], view: SeatView) -> list[_Guess]:
    named = [word for word in words if not _adds_nothing(word)]
    if not named:
        return [_Guess(take) for take in _any_take(view)]
    wanted = [cards for cards, doubtful in readings(named) if len(cards) == 1 and not doubtful]
    if not wanted or not view.public.rules.take_face_up:
        raise Unreadable
    card = wanted[0][0]._replace(amount=Amount.ONE)
    if not (held := next(matches([card], view.public.seats[view.seat].up), None)):
        raise IllegalMove(Reason.PILE_ALONE if view.hand else Reason.NOT_HELD)
    # "pick K" may be a play, where the king can be played.
    return [_Guess(Take(held[0]), doubtful=why_illegal(view, Play(held)) is None)]


def _any_take(view: SeatView) -> list[Take]:
    """The ways to take the pile: one for each face-up card, if one must go with it."""
    return [move for move in legal_moves(view) if isinstance(move, Take)] or [Take()]


def _adds_nothing(word: Word) -> bool:
    """Whether the verb means the same without it, like the "all" of "take all"."""
    return not word.face and bool(word.amount or word.number or word.role in ("and", "stock"))


def _names_a_slot(words: Sequence[Word]) -> bool:
    named = _place_words(words)
    return len(named) == 1 and bool(named[0].slot or _digit(named[0]) in (1, 2, 3))


def _place_words(words: Sequence[Word]) -> list[Word]:
    """The "one" says nothing of the place in "flip one" and "the one on the left"."""
    return [
        word
        for word in words
        if word.role not in ("and", "at") and (word.number != 1 or _digit(word))
    ]


def _digit(word: Word) -> int:
    return word.number if word.symbol and word.face != "A" else 0


def _flip(words: Sequence[Word], view: SeatView) -> Flip:
    named, down = _place_words(words), view.public.seats[view.seat].down
    if not named:
        # Nobody knows what lies under any of them, so no choice is being made for the player.
        return Flip(min(down, default=0))
    if len(named) == 1 and (place := named[0].slot or named[0].number):
        return Flip(max(down, default=0) if place == LAST_SLOT else place - 1)
    raise Unreadable


def _plays(reading: Reading, view: SeatView) -> list[_Guess]:
    """The held cards that fit. Face-up ones come last, so that a refusal can say they must wait."""
    face, amount, _ = reading.cards[0]
    if len(reading.cards) == 1 and amount is Amount.UNSAID and (fewest := _fewest(face, view)):
        return fewest
    for held in (in_order(view.playable), view.hand + view.public.seats[view.seat].up):
        if fits := list(matches(reading.cards, held)):
            return [_Guess(Play(in_order(cards)), unusual=reading.doubtful) for cards in fits]
        if len(reading.cards) == 1 and (only := next(matches([Wanted(face)], held), None)):
            # Someone who types "kings" may hold only one.
            return [_Guess(Play(only), doubtful=True)] if amount is Amount.SEVERAL else []
    return []


def _fewest(face: Rank, view: SeatView) -> list[_Guess]:
    """A bare rank plays the fewest cards of it that answer."""
    plays = [move for move in legal_moves(view) if isinstance(move, Play)]
    plays = [play for play in plays if face in faces_of(play)]
    plays.sort(key=lambda play: (len(play.cards), play.cards.count(JOKER)))
    if alone := [play for play in plays if faces_of(play) == {face}]:
        return [_Guess(alone[0])]
    # Only a mix of 8s and jokers would do, and a joker turns the game round.
    return [_Guess(play, doubtful=True) for play in plays if len(play.cards) == len(plays[0].cards)]
