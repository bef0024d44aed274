"""Small positions to type at, and what came of typing."""

from danish.engine import DANISH, PRESETS, IllegalMove, read_move
from danish.engine.dealing import position
from danish.engine.state import apply
from danish.text.choices import spell
from danish.text.typed import Ambiguous, Unreadable, read

NAMES = ("Ann", "Marco", "María Sol", "9")
HAND = "2C 3C 3D 3H 8C 9C 9H 9S 10D QC QD KC KH AD JK"


def facing(pile="", hand=HAND, *, up="", down="", stock="", rules=DANISH):
    """Seat 0's view when the last seat has just played `pile`."""
    hands = [hand.split(), ["4C"], ["4D"], [*pile.split(), "4H", "4H", "4H"]]
    ups, downs = ([cards.split(), [], [], []] for cards in (up, down))
    state = position(rules, hands, ups, downs, stock.split(), first=3 if pile else 0)
    return (apply(state, read_move(f"play {pile}")) if pile else state).view(0)


def aiming():
    hands = [["AC", "4C"], ["4D"], ["4H"], ["4S"]]
    return apply(
        position(PRESETS["ace_nine"], hands, [[]] * 4, [[]] * 4), read_move("play AC")
    ).view(0)


def outcome(text, view, words=None, names=NAMES):
    """The move's code, or a question as "1x9 or 2x9?", or why the text was refused."""
    try:
        return spell(read(text, view, names, words))
    except Ambiguous as question:
        return " or ".join(map(spell, question.moves)) + "?"
    except Unreadable as unreadable:
        return unreadable.code
    except IllegalMove as illegal:
        return str(illegal.reason)
