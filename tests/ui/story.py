"""Random games with everything that can go wrong, and what the players would say had happened.

The story is worked out from what they did. Only the engine is trusted: for who made each move,
and what it did to the cards.
"""

from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import count, zip_longest

from danish.engine import DANISH, PRESETS, Take
from danish.games import Changed

CLOCK, GRACE, LAPSE = 60, 15, 600
NAMES = ("Robin", "Robin", "robin", "Giulia 🌸", "a_b*c")


@dataclass(eq=False)
class Seat:
    person: object  # None for a computer
    cards: int
    name: str = ""  # a computer's
    status: str = "played"  # or "away" or "left"
    seated: bool = True  # a person who has not typed /leave
    timeouts: int = 0
    moved: bool = False  # by their own tap

    @property
    def present(self):
        return self.person and self.seated and self.status == "played"


@dataclass
class Story:
    id: int
    seats: list[Seat]
    moves: list = field(default_factory=list)  # the engine's events
    stand_in: list[int] = field(default_factory=list)
    went_out: list[Seat] = field(default_factory=list)
    leavers: list[Seat] = field(default_factory=list)
    ending: str | None = None

    @property
    def holding(self):
        return [seat for seat in self.seats if seat not in self.went_out]

    @property
    def decided(self):
        """How the game must end here, if it must."""
        staying = [seat for seat in self.holding if seat.status != "left"]
        if len(self.holding) < 2:
            return "played_out"
        a_person_left = any(seat.status == "left" for seat in self.holding)
        if a_person_left and (len(staying) < 2 or not any(seat.person for seat in staying)):
            return "forfeit"
        return None

    def follow(self, history, *, tapped=None, time_passed=False):
        """Take in the new moves, of which only number `tapped` was made by a person."""
        assert list(history[: len(self.moves)]) == self.moves
        for number, event in list(enumerate(history))[len(self.moves) :]:
            seat, forced = self.seats[event.seat], isinstance(event.move, Take)
            assert forced or not self.decided, "a move after the end"
            seat.cards += len(event.taken) - len(event.cards)
            if number == tapped:
                stand_in, seat.timeouts, seat.moved = False, 0, True
            elif not seat.person:
                stand_in = not forced and not any(other.person for other in self.holding)
                stand_in |= forced and self._played_out_before(number)
            elif not seat.present:
                stand_in = True
            elif forced:
                stand_in = number - 1 in self.stand_in and self.moves[-1].seat == event.seat
            else:
                assert time_passed, f"move {number} was made for {seat}, who still had time"
                stand_in, seat.timeouts = True, seat.timeouts + 1
                if seat.timeouts > 1 and seat.cards:
                    seat.status = "away"
            self.moves.append(event)
            self.stand_in += [number] * stand_in
            self.went_out += [seat] * event.out

    def _played_out_before(self, number):
        last = self.moves[-1]
        return not self.seats[last.seat].person and number - 1 in self.stand_in

    def leave(self, seat):
        if not (seat.present and seat in self.went_out):
            seat.status = "left"
            self.leavers.append(seat)
        seat.seated = False

    def no_show(self, seat):
        stood_in = any(self.seats[self.moves[number].seat] is seat for number in self.stand_in)
        return bool(seat.person) and not seat.moved and (stood_in or seat.status == "left")

    def status(self, seat):
        """As it is stored."""
        return "away" if self.no_show(seat) and seat.status == "played" else seat.status

    @property
    def earned(self):
        """Whether a person has moved, and somebody is left who could be called the winner."""
        stayers = [s for s in self.seats if s.status != "left" and not self.no_show(s)]
        return bool(stayers) and any(seat.moved for seat in self.seats)

    @property
    def order(self):
        """Groups of seats that tie, the best first."""
        groups, no_shows = [], [seat for seat in self.seats if self.no_show(seat)]
        for status in ("played", "away"):
            groups += [[seat] for seat in self.went_out if seat.status == status]
            groups.append([seat for seat in self.holding if seat.status == status])
        groups += [[seat] for seat in reversed(self.leavers)]
        groups = [[seat for seat in group if seat not in no_shows] for group in groups]
        groups.append([seat for seat in no_shows if seat.status != "left"])
        groups += [[seat] for seat in reversed(self.leavers) if seat in no_shows]
        return [group for group in groups if group]

    def place(self, seat):
        ahead = 0
        for group in self.order:
            if seat in group:
                return ahead + 1
            ahead += len(group)
        raise LookupError(seat)

    @property
    def winner(self):
        return self.order[0][0] if len(self.order[0]) == 1 else None

    @property
    def loser(self):
        return self.order[-1][0] if len(self.order[-1]) == 1 else None

    def seat_of(self, person):
        return next((seat for seat in self.seats if seat.person is person), None)

    def own_moves(self, seat):
        numbered = enumerate(self.moves)
        return [e for n, e in numbered if self.seats[e.seat] is seat and n not in self.stand_in]


class Evening:
    """Four people, some of them namesakes, who play in one channel."""

    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.names = {}  # as Discord has them
        self.labels = {}  # as the bot must show them
        self.stories = []  # of the games that had a result
        self.ended = None  # the last table to end, as it was announced
        for number in range(4):
            name = rng.choice(NAMES)
            self.names[club.person(f"user{number}", nick=name)] = name

    def label(self, seat):
        return self.labels[seat.person] if seat.person else f"{seat.name} 🤖"

    def take_label(self, person):
        """With a seat, a person takes their name, numbered if somebody else has it."""
        name = self.names[person]
        old, _, number = self.labels.pop(person, "").partition(" (")
        if old.casefold() == name.casefold():
            self.labels[person] = f"{name} ({number}" if number else name
            return
        taken = {label.casefold() for label in self.labels.values()}
        choices = (f"{name} ({n})" if n > 1 else name for n in count(1))
        self.labels[person] = next(label for label in choices if label.casefold() not in taken)

    async def play_a_game(self):
        """Its story, which has no ending if the game was void."""
        story = self.story = await self._deal()
        steps = {
            self._move: 8,
            self._time_out: 4,
            self._come_back: 1,
            self._leave: 1,
            self._rename: 1,
            self._restart: 0.5,
            self._outage: 1.5,
        }
        # Some tables are attentive, and at others everyone wanders off.
        steps[self._move] = self.rng.choice([1, 8, 8, 20])
        while self.club.live():
            assert not story.decided, "the game should have ended"
            (step,) = self.rng.choices(list(steps), list(steps.values()))
            # A step takes a few seconds, and the story could not tell who had won the race.
            left = self._time_left()
            await (self._wait(left) if left < GRACE / 2 else step())
        if story.ending:
            self.stories.append(story)
        return story

    async def _deal(self):
        club, rng = self.club, self.rng
        people = rng.sample(list(self.names), rng.choice([1, 2, 2, 3, 3, 4]))
        computers = rng.choice([0, 0, 1, 2]) or len(people) == 1
        for person in people:
            self.take_label(person)
        await club.lobby(people, computers=computers)
        size, rules = len(people) + computers, rng.choice([DANISH, PRESETS["ace_nine"]])
        deck = rng.sample(rules.deck(2), 30)
        hands, up, down = (
            [" ".join(deck.pop() for _ in range(rng.choice(sizes))) for _ in range(size)]
            for sizes in ([1, 2, 3], [0, 0, 1], [0, 1])
        )
        await club.rig(people, hands, up=up, down=down, rules=rules)
        club.games.subscribe(self._hear)
        table = club.live()
        seats = [
            Seat(person, seat.cards, "" if person else player.name)
            for person, seat, player in zip_longest(people, table.public.seats, table.players)
        ]
        return Story(table.id, seats)

    def _hear(self, news):
        if isinstance(news, Changed) and news.table.ending:
            self.ended = news.table

    def _follow(self, **how):
        club, story = self.club, self.story
        if table := club.live():
            story.follow(table.public.history, **how)
            return
        stored = [game for game in club.finished() if game.id == story.id]
        if not stored:
            story.follow(self.ended.public.history, **how)
            lapsed = how.get("time_passed") and not story.went_out
            assert lapsed or not story.earned, "the game vanished"
            return
        end = stored[0].record.end().public
        story.follow(end.history, **how)
        assert story.earned, "stand-ins earned a result"
        story.ending = story.decided or ("stalemate" if end.stalled else "lapsed")
        if story.ending == "lapsed":
            assert how.get("time_passed") and not any(seat.present for seat in story.holding)

    def _time_left(self):
        deadline = self.club.games.latest(self.story.id).deadline
        return max(deadline - self.club.env.now().timestamp(), 0) if deadline else CLOCK

    def _someone(self, wanted):
        seats = [seat for seat in self.story.seats if seat.person and wanted(seat)]
        return self.rng.choice(seats) if seats else None

    async def _chosen_move(self):
        """Who is to move, and what they would type. None in a paused game."""
        seat = self.story.seats[self.club.live().mover]
        if not seat.present:
            assert not any(seat.present for seat in self.story.holding), "the game is stuck"
            return None
        moves = await self.club.suggested(seat.person)
        return seat.person, self.rng.choice(moves[:2])

    # The steps

    async def _move(self):
        if chosen := await self._chosen_move():
            (person, move), number = chosen, len(self.story.moves)
            await self.club.say(person, "play", move=move)
            self._follow(tapped=number)
            assert len(self.story.moves) > number

    async def _time_out(self):
        paused = not any(seat.present for seat in self.story.holding)
        await self._wait(LAPSE / 2 if paused else CLOCK + 1)

    async def _come_back(self):
        if seat := self._someone(lambda seat: seat.status == "away"):
            if self.rng.random() < 0.5:
                self.take_label(seat.person)
                await self.club.say(seat.person, "join")
            else:
                await self.club.tap(seat.person, await self.club.say(seat.person, "hand"), "back")
            seat.status, seat.timeouts = "played", 0
            self._follow()

    async def _leave(self):
        if seat := self._someone(lambda seat: seat.seated):
            await self.club.say(seat.person, "leave")
            self.story.leave(seat)
            self._follow()

    async def _rename(self):
        person, name = self.rng.choice(list(self.names)), self.rng.choice(NAMES)
        self.names[person] = name
        self.club.rename(person, name)

    async def _restart(self):
        with self.club.env.held():
            await self.club.restart(down_for=self.rng.choice([0, 2 * LAPSE]))
            self.club.games.subscribe(self._hear)
            await self._nothing_happens_for(GRACE - 1)
        await self.club.env.settle()

    async def _outage(self):
        club, kind = self.club, self.rng.choice(["requests", "saves", "gateway"])
        chosen = kind != "gateway" and self.rng.random() < 0.5 and await self._chosen_move()
        failing = {"requests": club.failing_requests, "saves": club.failing_saves}
        with failing.get(kind, nullcontext)():
            if kind == "gateway":
                await club.gateway("disconnect")
            if chosen:
                await chosen[0].slash(club.channel, "play", move=chosen[1])
                # A move that was saved stands, although its answer was lost.
                self._follow(tapped=len(self.story.moves) if kind == "requests" else None)
            await self._nothing_happens_for(LAPSE + self.rng.randrange(1, CLOCK))
            if kind == "saves" and self.rng.random() < 0.3:
                await club.restart()
                club.games.subscribe(self._hear)
        with club.env.held():
            if kind == "gateway":
                await club.gateway(self.rng.choice(["resumed", "connect"]))
            await club.env.advance_time(GRACE - 1)
        self._follow()
        # Long enough for the bot to notice that the outage is over.
        await self._wait(2 * GRACE)

    async def _wait(self, seconds):
        # A little longer, so as not to stop on the very instant that a clock runs out.
        await self.club.env.advance_time(seconds + 0.001)
        self._follow(time_passed=True)

    async def _nothing_happens_for(self, seconds):
        before = self.club.live()
        await self.club.env.advance_time(seconds)
        assert self.club.live() == before, "a clock ran"
