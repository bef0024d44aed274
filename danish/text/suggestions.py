"""What /play suggests while a player types."""

from collections import Counter
from collections.abc import Sequence

from danish.engine import IllegalMove, Move, Rank, SeatView, legal_moves
from danish.i18n import Catalog

from .choices import label, spell
from .phrases import LONGEST_INPUT, phrases
from .readings import readings
from .spelling import fold
from .typed import Ambiguous, Unreadable, faces_of, read
from .vocabulary import Word, understood, vocabularies

MOST_SUGGESTIONS = 25


def suggest(text: str, view: SeatView, names: Sequence[str], words: Catalog) -> list[Move]:
    """The legal moves that match the text. Past the limit, every rank keeps an entry."""
    moves = list(legal_moves(view))
    if text.strip() and moves:
        meant = _meant(text, view, names, words)
        listed = set(map(spell, meant))
        others = _related(text[:LONGEST_INPUT], moves, view, names, words)
        moves = meant + [move for move in others if spell(move) not in listed]
    # Round by round: the first entry of every rank, then the second, until the list is full.
    seen: Counter[frozenset[Rank]] = Counter()
    rounds = []
    for faces in map(faces_of, moves):
        rounds.append(seen[faces])
        seen[faces] += 1
    kept = sorted(range(len(moves)), key=rounds.__getitem__)[:MOST_SUGGESTIONS]
    return [moves[index] for index in sorted(kept)]


def begins_ready(text: str, words: Catalog) -> bool:
    """Whether the text could still become a word for ready."""
    return any(word.verb == "ready" for word in _completions(text, words))


def _meant(text: str, view: SeatView, names: Sequence[str], words: Catalog) -> list[Move]:
    try:
        return [read(text, view, names, words)]
    except Ambiguous as question:
        return list(question.moves)
    except (Unreadable, IllegalMove):
        return []


def _related(
    text: str, moves: Sequence[Move], view: SeatView, names: Sequence[str], words: Catalog
) -> list[Move]:
    """Moves with the typed ranks. If none was typed, those that the text may be the start of."""
    typed = fold(text).strip()
    ranks = [
        {card.face for card in reading.cards}
        for phrase in phrases(text, words)
        for reading in readings(phrase.rest)
    ]
    begun = [] if ranks else _completions("".join(typed.split()[-1:]), words)
    faces, verbs = {word.face for word in begun}, {word.verb for word in begun}
    return [
        move
        for move in moves
        if any(each <= faces_of(move) for each in ranks)
        or spell(move).lower().startswith(typed)
        or faces & faces_of(move)
        or spell(move).split()[0] in verbs
        or (not ranks and typed in fold(label(view.public, move, names, words, view.hand)))
    ]


def _completions(text: str, words: Catalog) -> list[Word]:
    start = fold(text).strip()
    return [
        word
        for vocabulary in vocabularies(understood(words), mixed=False)
        for spelling, word in vocabulary.words.items()
        if spelling.startswith(start)
    ]
