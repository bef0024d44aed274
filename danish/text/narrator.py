"""What happened, told from public events alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from danish.engine import DANISH, JOKER, Aim, Event, Flip, Power, Rules, Take
from danish.i18n import Catalog

from .cards import ShowCards, cards_text, rank_name
from .rules import demand_text

BIG_PICK_UP = 10
_MOST_NAMED = 3


@dataclass(frozen=True)
class Narrator:
    """`names` are by seat, and are put into the text as they stand."""

    names: Sequence[str]
    words: Catalog
    rules: Rules = DANISH
    show: ShowCards = cards_text

    def move(self, event: Event, *, stand_in: bool = False) -> str:
        """One line for a move and all that came of it."""
        words, parts = self.words, [self._deed(event)]
        if event.burned:
            key = "tell.burn" if self._burned_by_power(event) else "tell.four"
            parts.append(words(key, n=len(event.burned)))
        if event.reverses and event.next is not None:
            parts.append(words("tell.reverse"))
        skipped = event.skipped
        if event.next is not None and (event.next in skipped or event.seat in skipped):
            parts.append(words("tell.skip_round", name=self.names[event.next]))
        elif skipped:
            names = words.all_of([self.names[seat] for seat in skipped])
            key = "tell.skip" if len(skipped) <= _MOST_NAMED else "tell.skip_many"
            parts.append(words(key, names=names, n=len(skipped)))
        if event.out:
            parts.append(words("tell.out"))
        if stand_in:
            parts.append(words("table.stand_in"))
        return " ".join(parts)

    def ruling(self, event: Event) -> str:
        """The rule behind a pick-up, burn, reversal or skip. Empty for a plain move."""
        words, parts = self.words, []
        if event.taken:
            free = self.rules.free_pickup and isinstance(event.move, Take)
            asked = demand_text(event.demand, words)
            key = "ruling.free_take" if free else "ruling.take"
            return words(key, asked=asked) + self._leads(event)
        if event.cards:
            rank = self.rules.rank[event.cards[0]]
            card = rank_name(rank, words)
            if event.burned:
                key = "ruling.burn" if self._burned_by_power(event) else "ruling.four"
                return words(key, rank=card) + self._leads(event)
            if self.rules.power.get(rank) is Power.MIRROR:
                return words("ruling.mirror", rank=card)
            if event.reverses:
                turner = rank_name(JOKER if JOKER in event.cards else rank, words)
                parts.append(words("ruling.reverse", rank=turner))
            if event.skipped:
                parts.append(words("ruling.skip", rank=card))
        return " ".join(parts)

    def _deed(self, event: Event) -> str:
        words, name, move = self.words, self.names[event.seat], event.move
        if isinstance(move, Aim):
            return words("tell.aim", name=name, target=self.names[move.seat])
        taken = len(event.taken)
        if isinstance(move, Take):
            return words(
                "tell.big_take" if taken >= BIG_PICK_UP else "tell.take", name=name, n=taken
            )
        cards = self.show(event.cards)
        if isinstance(move, Flip):
            return words("tell.bad_flip" if taken else "tell.flip", name=name, cards=cards, n=taken)
        return words("tell.play", name=name, cards=cards)

    def _leads(self, event: Event) -> str:
        if event.next is None:
            return ""
        return " " + self.words("ruling.leads", name=self.names[event.next])

    def _burned_by_power(self, event: Event) -> bool:
        return self.rules.power.get(self.rules.rank[event.cards[0]]) is Power.BURN
