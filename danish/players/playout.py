"""A game with every card known, changed in place: the engine's rules at many times its speed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from danish.engine import HAND_SIZE, STALEMATE, PublicView

from .model import Cards, Lay, Model, size

#: Picks the mover's play, given the masks of the ranks that can answer.
Policy = Callable[["Playout", Cards, tuple[int, ...]], Lay]


class Playout:
    __slots__ = (
        "ahead", "aiming", "attacker", "behind", "down", "hands", "idle", "model", "moves", "pile",
        "places", "stock", "top", "turn", "up",
    )  # fmt: skip

    def __init__(
        self,
        model: Model,
        public: PublicView,
        hands: Sequence[Cards],
        down: Sequence[tuple[Cards, ...]],
        stock: Sequence[Cards],
    ) -> None:
        """Face-down cards are flipped from the front, and the stock is drawn from the back."""
        assert public.turn is not None
        self.model = model
        self.hands, self.down, self.stock = list(hands), list(down), list(stock)
        self.up = [model.pack(seat.up) for seat in public.seats]
        self.pile, self.top = model.pack(public.pile), model.top(public)
        self.turn, self.attacker, self.aiming = public.turn, public.attacker, public.aiming
        self.places, self.idle, self.moves = public.places, public.idle, 0
        #: For each seat, the next one still in: with the direction of play, and against it.
        self.ahead = _ring(len(hands), public.places, public.direction)
        self.behind = _ring(len(hands), public.places, -public.direction)

    def copy(self) -> "Playout":
        twin = Playout.__new__(Playout)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.hands, twin.up = self.hands.copy(), self.up.copy()
        twin.down, twin.stock = self.down.copy(), self.stock.copy()
        return twin

    def run(self, seat: int, policies: Sequence[Policy | None], horizon: int) -> None:
        """Play on until this seat has its place, or up to move `horizon`.

        Each seat follows its policy, or plays as the baseline if it has none.
        """
        hands, up, masks = self.hands, self.up, self.model.masks
        while self.idle < STALEMATE and seat not in self.places and self.moves < horizon:
            self.moves += 1
            mover, top = self.turn, self.top
            cards = hands[mover] or up[mover]
            if self.aiming:
                targets = [other for other in set(self.ahead) if other != mover]
                self.aim(targets[self.moves % len(targets)])
            elif not cards:
                self.flip()
            elif not (answers := (cards + top.lift) & top.flags):
                self.take()
            elif policy := policies[mover]:
                self.lay(policy(self, cards, masks[answers]))
            else:
                self.lay(top.lays[cards & masks[answers][0]][0])

    def score(self, seat: int) -> float:
        """From 1 for first to 0 for last. A stalemate is 0 too, so that nobody plays for one."""
        if seat in self.places:
            place = float(self.places.index(seat))
        elif self.idle >= STALEMATE:
            return 0.0
        else:
            held = [self._held(other) for other in range(len(self.hands))]
            place = sum(count < held[seat] for count in held) + (held.count(held[seat]) - 1) / 2
        return 1 - place / (len(self.hands) - 1)

    def lay(self, lay: Lay) -> None:
        mover = self.turn
        hand = self.hands[mover]
        if hand:
            hand -= lay.cards
            self.idle += 1
        else:
            self.up[mover] -= lay.cards
            self.idle = 0
        if stock := self.stock:
            for _ in range(min(HAND_SIZE - size(hand), len(stock))):
                hand += stock.pop()
                self.idle = 0
        self.hands[mover] = hand
        self.top, self.attacker = lay.leaves, mover

        if lay.reverses:
            self.ahead, self.behind = self.behind, self.ahead
        out = not (hand or self.up[mover] or self.down[mover])
        if out:
            self._place(mover)
        if lay.burns:
            self.pile = self.idle = 0
            if not out:
                return
        else:
            self.pile += lay.cards
        if lay.aims and len(self.hands) - len(self.places) - (not out) > 1:
            self.aiming = True
            return
        turn = self.ahead[mover]
        if lay.skips:
            for _ in range(lay.skips):
                turn = self.ahead[turn]
        self.turn = turn

    def take(self) -> None:
        mover, lead = self.turn, self.attacker
        self.hands[mover] += self.pile
        self.pile, self.top = 0, self.model.empty
        self.idle += 1
        back = self.model.rules.after_pickup == "attacker"
        if not back or lead is None or lead == mover or lead in self.places:
            lead = self.ahead[mover]
        self.turn = lead

    def flip(self) -> None:
        mover = self.turn
        card, self.down[mover] = self.down[mover][0], self.down[mover][1:]
        if lays := self.top.lays[card]:
            self.up[mover] = card
            self.lay(lays[0])
        else:
            self.pile += card
            self.take()
            self.idle = 0

    def aim(self, seat: int) -> None:
        self.turn, self.aiming = seat, False
        self.idle += 1

    def _place(self, seat: int) -> None:
        self.places += (seat,)
        self.idle = 0
        self.ahead = _without(self.ahead, seat)
        self.behind = _without(self.behind, seat)
        if len(self.places) == len(self.hands) - 1:
            self.places += (self.ahead[seat],)

    def _held(self, seat: int) -> int:
        return size(self.hands[seat] + self.up[seat]) + len(self.down[seat])


@lru_cache(maxsize=256)
def _ring(seats: int, out: tuple[int, ...], direction: int) -> tuple[int, ...]:
    ring = tuple((seat + direction) % seats for seat in range(seats))
    for seat in out:
        ring = _without(ring, seat)
    return ring


def _without(ring: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple([ring[gone] if seat == gone else seat for seat in ring])
