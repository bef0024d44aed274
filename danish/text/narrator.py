"""What happened, told from public events alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from danish.engine import (
    BURNING_RUN,
    DANISH,
    JOKER,
    OVERTIME,
    Aim,
    Chance,
    Event,
    Flip,
    Power,
    Reason,
    Rules,
    Take,
    Top,
    why_no_answer,
)
from danish.i18n import Catalog

from .cards import ShowCards, cards_text, rank_name
from .rules import demand_text

BIG_PICK_UP = 10
_MOST_NAMED = 3


@dataclass(frozen=True)
class Narrator:
    """A narrator tells moves in words. It takes a name for each seat, and escapes none."""

    names: Sequence[str]
    words: Catalog
    rules: Rules = DANISH
    show: ShowCards = cards_text

    def move(self, event: Event, *, stand_in: bool = False) -> str:
        """One line for a move and all that came of it."""
        words, parts = self.words, [self._action(event)]
        if event.discarded:
            cards = self.show(event.discarded)
            parts.append("⏳ " + words("tell.discarded", cards=cards, n=len(event.discarded)))
        if event.burned:
            by_power = self.rules.power.get(self.rules.rank[event.cards[0]]) is Power.BURN
            parts.append(words("tell.burn" if by_power else "tell.four", n=len(event.burned)))
        if event.receiver is not None and not isinstance(event.move, Aim):
            parts.append(words("tell.given", name=self.names[event.receiver], n=len(event.given)))
        elif event.gives and event.next not in (None, event.seat):
            parts.append(words("tell.nothing_given"))
        if event.again and event.next is not None:
            parts.append(words("tell.again"))
        if event.reverses and event.next is not None:
            parts.append(words("tell.reverse"))
        skipped = () if event.next is None else event.skipped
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
        """The rule behind a pick-up, a card's effect or an early end. Empty for a plain move."""
        if event.picked_up:
            parts = self._why_taken(event)
        elif event.cards:
            parts = self._why_played(event)
        else:
            parts = []
        if event.next is not None and (event.picked_up or event.burned or event.given):
            parts.append(self.words("ruling.leads", name=self.names[event.next]))
        if event.began_overtime:
            parts.append(self.words("ruling.overtime_begins", n=OVERTIME))
        if event.out and self.rules.first_out:
            parts.append(self.words("ruling.first_out"))
        return " ".join(parts)

    def _why_taken(self, event: Event) -> list[str]:
        words, rules, move = self.words, self.rules, event.move
        if isinstance(move, Chance):
            key = "chance"
        elif isinstance(move, Take) and rules.free_pickup:
            key = "free_take"
        else:
            key = "take_or_chance" if rules.chance and event.source == "hand" else "take"
        parts = [words(f"ruling.{key}", asked=demand_text(event.demand, words))]
        if event.discarded:
            parts.append(words("ruling.overtime"))
        if isinstance(move, Take) and move.card:
            parts.append(words("ruling.take_face_up"))
        if event.cards and self._refusal(event, rules) is Reason.NO_BURN_ON_LOWER:
            parts.append(words("illegal.no_burn_on_lower"))
        return parts

    def _why_played(self, event: Event) -> list[str]:
        words, rules = self.words, self.rules
        rank = rules.rank[event.cards[0]]
        card, power = rank_name(rank, words), rules.power.get(rank)
        if event.burned:
            last = {rules.rank[each] for each in event.burned[-BURNING_RUN:]}
            key = "burn" if power is Power.BURN else "four" if last == {rank} else "four_glass"
            return [words(f"ruling.{key}", rank=card)]
        # Once the game is over, nothing is left for a card to act on.
        goes_on = event.next is not None
        mirrors = power is Power.MIRROR and goes_on
        if mirrors and (event.demand or event.again):
            return [words("ruling.mirror", rank=card)]
        hands_over = event.given or event.next == event.seat
        applied = {
            "mirror_nothing": mirrors,
            "give" if hands_over else "give_nothing": event.gives,
            "again": goes_on and event.again,
            "wild_lower": rules.wild_lower
            and power is Power.LOWER
            and self._refusal(event, replace(rules, wild_lower=False)),
            "reverse": goes_on and event.reverses,
            "skip": goes_on and event.skipped,
        }
        reverser = rank_name(JOKER, words) if JOKER in event.cards else card
        return [
            words(f"ruling.{key}", rank=reverser if key == "reverse" else card)
            for key, happened in applied.items()
            if happened
        ]

    def _refusal(self, event: Event, rules: Rules) -> Reason | None:
        """Why the event's cards would not answer under these rules."""
        return why_no_answer(Top(rules, event.demand), rules.rank[event.cards[0]], len(event.cards))

    def _action(self, event: Event) -> str:
        words, name, move = self.words, self.names[event.seat], event.move
        if isinstance(move, Aim):
            key = "tell.give" if event.given else "tell.aim"
            return words(key, name=name, target=self.names[move.seat], n=len(event.given))
        taken = len(event.taken)
        if isinstance(move, Take):
            if move.card:
                return words("tell.take_with", name=name, n=taken, card=self.show([move.card]))
            if event.discarded:
                return words("tell.take_rest", name=name, n=taken)
            key = "tell.big_take" if taken >= BIG_PICK_UP else "tell.take"
            return words(key, name=name, n=taken)
        cards = self.show(event.cards)
        if isinstance(move, Flip | Chance):
            key = "bad_" * bool(taken) + ("flip" if isinstance(move, Flip) else "chance")
            return words(f"tell.{key}", name=name, cards=cards, n=taken)
        return words("tell.play", name=name, cards=cards)
