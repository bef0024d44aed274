"""What an attentive player knows of the others, and guesses at the hidden cards that fit it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from danish.engine import HEIGHT, Card, Demand, Event, Rank, Rules, Seat, SeatView, Take, without

from .model import Model
from .playout import Playout

#: The largest game. A record can hold more, but its counts would overflow a `Model`.
MAX_DECKS = 4
#: The odds of a card that its holder would most likely have played by now.
UNLIKELY = 0.06
#: The odds of one that they would have had to play. Not 0, so that a guess can always be dealt.
RULED_OUT = 0.0001


@dataclass
class Rival:
    """A player, as seen from the other side of the table."""

    #: Cards seen going into their hand with a pile, and not played since.
    known: list[Card] = field(default_factory=list)
    #: For each other card in hand, oldest first, the odds of the ranks that it probably is not.
    unknown: list[dict[Rank, float]] = field(default_factory=list)
    #: The moves at which they were seen to have a choice, and those not made as the baseline would.
    choices: int = 0
    surprises: int = 0

    @property
    def crafty(self) -> bool:
        """Whether they do more than play their lowest cards, beyond the odd slip."""
        return 4 * self.surprises > self.choices + 3

    def doubt(self, ranks: Sequence[Rank], odds: float) -> None:
        for card in self.unknown:
            for rank in ranks:
                if card.get(rank, 1) > odds:
                    card[rank] = odds

    def lose(self, card: Card, rank: Rank) -> None:
        if card in self.known:
            self.known.remove(card)
        else:
            self.unknown.remove(max(self.unknown, key=lambda odds: odds.get(rank, 1)))


class Memory:
    def __init__(self, model: Model, view: SeatView) -> None:
        self._model, self._view = model, view
        public = view.public
        self.rivals = recall(model, view)
        seen = Counter((*view.hand, *public.pile))
        seen.update(card for event in public.history for card in event.burned)
        for seat, rival in zip(public.seats, self.rivals, strict=True):
            seen.update((*seat.up, *rival.known))
        hidden = public.stock + sum(len(seat.down) for seat in public.seats)
        hidden += sum(len(rival.unknown) for rival in self.rivals)
        #: The cards that may be hidden. None if the game is not dealt from up to four decks.
        self.unseen = _unseen(public.rules, len(public.seats), seen, hidden)
        self._pool = [model.card[card] for card in self.unseen or ()]
        self._known = [model.pack(rival.known) for rival in self.rivals]
        self._known[view.seat] = model.pack(view.hand)
        ranks = {model.card[card]: public.rules.rank[card] for card in self.unseen or ()}
        # A crafty player gives less away.
        trust = [0.5 if rival.crafty else 1.0 for rival in self.rivals]
        self._odds = [
            (seat, {card: odds.get(rank, 1) ** trust[seat] for card, rank in ranks.items()})
            for seat, rival in enumerate(self.rivals)
            for odds in rival.unknown
        ]

    def guess(self, rng: Random) -> Playout:
        """The game as it might be."""
        public, pool, hands = self._view.public, self._pool.copy(), self._known.copy()
        for seat, odds in self._odds:
            [index] = rng.choices(range(len(pool)), [odds[card] for card in pool])
            hands[seat] += pool.pop(index)
        rng.shuffle(pool)
        down = [tuple([pool.pop() for _ in seat.down]) for seat in public.seats]
        return Playout(self._model, public, hands, down, pool[: public.stock])


def recall(model: Model, view: SeatView) -> list[Rival]:
    """Every other seat that is still in, from the moves so far. The rest are left blank."""
    events: list[list[Event]] = [[] for _ in view.public.seats]
    for event in view.public.history:
        events[event.seat].append(event)
    return [
        _follow(model, events[number], seat) if seat.cards and number != view.seat else Rival()
        for number, seat in enumerate(view.public.seats)
    ]


def _follow(model: Model, events: list[Event], now: Seat) -> Rival:
    rank, dealt, up = model.rules.rank, now.hand, now.up
    for event in events:
        dealt -= len(event.taken) + event.drew - len(event.cards) * (event.source == "hand")
        up += event.cards if event.source == "up" else ()
    rival = Rival(unknown=[{} for _ in range(dealt)])
    if up:
        # Most people put their best cards face up.
        worst = min(model.ranks.index(rank[card]) for card in up)
        rival.doubt(model.ranks[worst + 1 :], UNLIKELY)
    for event in events:
        if event.source == "up":
            up = without(up, event.cards)
            _study(model, rival, event, [rank[card] for card in up])
        elif event.source == "hand":
            for card in event.cards:
                rival.lose(card, rank[card])
            _study(model, rival, event, [rank[card] for card in rival.known])
        rival.known += event.taken
        rival.unknown += ({} for _ in range(event.drew))
    return rival


def _study(model: Model, rival: Rival, event: Event, kept: list[Rank]) -> None:
    """Learn from a move, given the ranks of the cards that the mover is known to have kept."""
    rules, demand = model.rules, event.demand
    if event.cards:
        # The baseline would have played these first: any lower answer, and further copies.
        played = rules.rank[event.cards[0]]
        passed = model.ranks[: model.ranks.index(played)]
        copies = () if played in rules.wild else (played,)
    elif isinstance(event.move, Take):
        passed, copies = model.ranks, ()
    else:
        return
    if rival.unknown:
        one_more = [rank for rank in passed if _answers(rules, demand, rank, kept.count(rank) + 1)]
        forced = not event.cards and not rules.free_pickup
        rival.doubt((*one_more, *copies), RULED_OUT if forced else UNLIKELY)
    if others := {
        rank for rank in kept if rank in copies or _answers(rules, demand, rank, kept.count(rank))
    }:
        rival.choices += 1
        rival.surprises += not others.isdisjoint((*passed, *copies))


def _answers(rules: Rules, demand: Demand | None, rank: Rank, count: int) -> bool:
    """Whether these cards answer, leaving aside the rare few that would make a run of four."""
    if demand is None or rank in rules.wild:
        return True
    above = HEIGHT[rank] - HEIGHT[demand.rank]
    return count >= demand.count and (above <= 0 if demand.lower else above >= 0)


def _unseen(rules: Rules, seats: int, seen: Counter[Card], hidden: int) -> list[Card] | None:
    # A record may start from any position: take the fewest decks that could have dealt it.
    deck = rules.deck(2)
    for decks in range(len(rules.deck(seats)) // len(deck), MAX_DECKS + 1):
        cards = Counter(deck * decks)
        if seen <= cards and cards.total() - seen.total() >= hidden:
            return list((cards - seen).elements())
    return None
