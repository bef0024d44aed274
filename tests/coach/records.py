"""Short games with a known verdict."""

from danish.engine import DANISH, read_move
from danish.engine.dealing import position
from danish.engine.record import Record


def record(hands, moves, *, up=None, down=None, stock="", rules=DANISH):
    """Each seat's cards are one string, and the moves are joined by commas."""
    groups = [
        [cards.split() for cards in group or [""] * len(hands)] for group in (hands, up, down)
    ]
    names = ("ann", "bob", "cy", "di")[: len(hands)]
    made = tuple(read_move(move) for move in moves.split(",") if move)
    return Record(names, position(rules, *groups, stock.split()), made)


#: Burning with the 10 and leading the 4 wins. The 4 first lets bob's king out.
THROWN_AWAY = record(["4H 10S", ""], "play 4H, play KD", up=["", "KD"])
WELL_PLAYED = record(["4H 10S", ""], "play 10S, play 4H", up=["", "KD"])
