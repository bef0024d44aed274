"""What an attentive player knows of the hidden cards, and guesses that fit it."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from danish.engine import HEIGHT, Card, Demand, Event, Rank, Rules, SeatView, Take

from .model import Model
from .playout import Playout

#: The largest game. A record can hold more, but its counts would overflow a `Model`.
MAX_DECKS = 4
#: The odds of a card that its holder would most likely have played by now.
UNLIKELY = 0.06
#: The odds of one that they would have had to play. Not 0, so that a guess can always be dealt.
RULED_OUT = 0.0001


@dataclass
class Hand:
    """A hand, as seen from the other side of the table."""

    #: Seen going in with a pile, and not played since.
    known: list[Card] = field(default_factory=list)
    #: For each other card, oldest first, the odds of the ranks that it probably is not.
    unknown: list[dict[Rank, float]] = field(default_factory=list)

    def doubt(self, ranks: list[Rank], odds: float) -> None:
        for card in self.unknown:
            for rank in ranks:
                if card.get(rank, 1) > odds:
                    card[rank] = odds


class Memory:
    def __init__(self, model: Model, view: SeatView) -> None:
        self._model, self._view = model, view
        public = view.public
        self.hands = recall(model, view)
        seen = Counter((*view.hand, *public.pile))
        seen.update(card for event in public.history for card in event.burned)
        for seat, hand in zip(public.seats, self.hands, strict=True):
            seen.update((*seat.up, *hand.known))
        hidden = public.stock + sum(len(seat.down) for seat in public.seats)
        hidden += sum(len(hand.unknown) for hand in self.hands)
        #: The cards that may be hidden. None if the game is not dealt from up to four decks.
        self.unseen = _unseen(public.rules, len(public.seats), seen, hidden)
        self._pool = [model.card[card] for card in self.unseen or ()]
        self._known = [model.pack(hand.known) for hand in self.hands]
        self._known[view.seat] = model.pack(view.hand)
        ranks = {model.card[card]: public.rules.rank[card] for card in self.unseen or ()}
        self._odds = [
            (seat, {card: odds.get(rank, 1) for card, rank in ranks.items()})
            for seat, hand in enumerate(self.hands)
            for odds in hand.unknown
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


def recall(model: Model, view: SeatView) -> list[Hand]:
    """Every other seat's hand, from the moves so far. The viewer's own is left empty."""
    events: list[list[Event]] = [[] for _ in view.public.seats]
    for event in view.public.history:
        events[event.seat].append(event)
    return [
        Hand() if number == view.seat or not seat.hand
        else _follow(model, events[number], seat.hand, seat.up)
        for number, seat in enumerate(view.public.seats)
    ]  # fmt: skip


def _follow(model: Model, events: list[Event], holds: int, up: tuple[Card, ...]) -> Hand:
    rules = model.rules
    for event in events:
        holds -= len(event.taken) + event.drew - len(event.cards) * (event.source == "hand")
        up += event.cards if event.source == "up" else ()
    hand = Hand(unknown=[{} for _ in range(holds)])
    if up:
        # Most people put their best cards face up.
        worst = min(model.ranks.index(rules.rank[card]) for card in up)
        hand.doubt(list(model.ranks[worst + 1 :]), UNLIKELY)
    for event in events:
        if event.source == "hand":
            _learn(model, hand, event)
        hand.known += event.taken
        hand.unknown += ({} for _ in range(event.drew))
    return hand


def _learn(model: Model, hand: Hand, event: Event) -> None:
    rules = model.rules
    if hand.unknown and isinstance(event.move, Take):
        odds = UNLIKELY if rules.free_pickup else RULED_OUT
        hand.doubt(_would_answer(rules, hand, event.demand, model.ranks), odds)
    elif hand.unknown and event.cards:
        # Most people play their lowest answer, and every copy of it unless it is wild.
        rank = rules.rank[event.cards[0]]
        sooner = model.ranks[: model.ranks.index(rank)]
        passed_over = _would_answer(rules, hand, event.demand, sooner)
        _lose(hand, event.cards, rank)
        hand.doubt(passed_over if rank in rules.wild else [*passed_over, rank], UNLIKELY)
    elif event.cards:
        _lose(hand, event.cards, rules.rank[event.cards[0]])


def _lose(hand: Hand, cards: tuple[Card, ...], rank: Rank) -> None:
    for card in cards:
        if card in hand.known:
            hand.known.remove(card)
        else:
            hand.unknown.remove(max(hand.unknown, key=lambda odds: odds.get(rank, 1)))


def _would_answer(
    rules: Rules, hand: Hand, demand: Demand | None, ranks: tuple[Rank, ...]
) -> list[Rank]:
    """The ranks of which one card, with those known to be in the hand, would have answered."""
    if demand is None:
        return list(ranks)
    held = [rules.rank[card] for card in hand.known]
    sign, asked = -1 if demand.lower else 1, HEIGHT[demand.rank]
    return [
        rank
        for rank in ranks
        if rank in rules.wild
        or (sign * (HEIGHT[rank] - asked) >= 0 and held.count(rank) + 1 >= demand.count)
    ]


def _unseen(rules: Rules, seats: int, seen: Counter[Card], hidden: int) -> list[Card] | None:
    # A record may start from any position: take the fewest decks that could have dealt it.
    deck = rules.deck(2)
    for decks in range(len(rules.deck(seats)) // len(deck), MAX_DECKS + 1):
        cards = Counter(deck * decks)
        if seen <= cards and cards.total() - seen.total() >= hidden:
            return list((cards - seen).elements())
    return None
