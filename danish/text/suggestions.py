"""What /play suggests while a player types."""

from collections.abc import Sequence

from danish.engine import FACE, IllegalMove, Move, Play, SeatView, legal_moves
from danish.i18n import Catalog

from .choices import label, spell
from .spelling import cards_in, fold, split
from .typed import Ambiguous, Unreadable, read

MOST_SUGGESTIONS = 25


def suggest(text: str, view: SeatView, names: Sequence[str], words: Catalog) -> list[Move]:
    """The legal moves that match the text. Past the limit, every rank keeps an entry."""
    moves = list(legal_moves(view))
    if text.strip() and moves:
        faces = {card.face for card in cards_in(split(text)) or ()}
        typed = fold(text).strip()
        meant = _meant(text, view, names)
        moves = meant + [
            move
            for move in moves
            if spell(move) not in map(spell, meant)
            and (
                bool(faces and faces <= _faces(move))
                or spell(move).lower().startswith(typed)
                or (not faces and typed in fold(label(view.public, move, names, words)))
            )
        ]
    # Round by round: the first entry of every rank, then the second, until the list is full.
    seen: dict[frozenset[str], int] = {}
    rounds = []
    for move in moves:
        rank = _faces(move)
        rounds.append(seen.get(rank, 0))
        seen[rank] = rounds[-1] + 1
    kept = sorted(range(len(moves)), key=rounds.__getitem__)[:MOST_SUGGESTIONS]
    return [moves[index] for index in sorted(kept)]


def _meant(text: str, view: SeatView, names: Sequence[str]) -> list[Move]:
    try:
        return [read(text, view, names)]
    except Ambiguous as question:
        return list(question.moves)
    except (Unreadable, IllegalMove):
        return []


def _faces(move: Move) -> frozenset[str]:
    return frozenset(FACE[card] for card in move.cards) if isinstance(move, Play) else frozenset()
