"""Random people use every feature at once. Nothing is spent, rated or handed out by accident.

The test's id is the seed. To try more: STORY_SEEDS=50 pytest tests/ui/test_everything_at_once.py
"""

import os
import re
from collections import Counter
from random import Random

import pytest

from tests.club import few_pictures

from .roles.test_roles import erase, wearing
from .solo.conftest import unscreened  # noqa: F401
from .solo.helpers import saved_in

SEEDS = range(int(os.environ.get("STORY_SEEDS", "2")))
STEPS = 220
COMMANDS = ["join", "join", "start", "hand", "leave", "leave", "stop", "rules", "solo", "daily"]
#: These would erase someone, or change a role, without the crowd knowing.
NOT_AT_RANDOM = ("erase", "role")


class Crowd:
    def __init__(self, club, db, rng):
        self.club, self.db, self.rng = club, db, rng
        self.boss = club.person("boss", manage_events=True, manage_messages=True)
        self.people = [self.boss, *club.people(3)]
        self.arena = club.guild.create_text_channel("arena")
        self.roles = {key: club.guild.create_role(key) for key in ("loser_role", "champion_role")}
        self.old_roles = []
        self.buttons = []  # each one that anybody was ever shown, with its message and channel
        self.tries = {}  # by person, the id of their daily game
        self.tapped = set()  # the ids of the games in which a person's own tap made a move
        self.done = Counter()

    @property
    def channels(self):
        return [self.club.channel, self.arena, *self.arena.threads]

    def daily(self, person):
        game = saved_in(self.db, person, "daily")
        return game and game.table

    def own_moves(self, person):
        """How far they have got in their daily game, or None if they have none."""
        if table := self.daily(person):
            seat = table.seat_of(person.id)
            return table.players[seat].ready, sum(e.seat == seat for e in table.public.history)
        return None

    async def step(self):
        person, channel = self.rng.choice(self.people), self.rng.choice(self.channels[:2] * 2)
        if self.rng.random() < 0.2:
            channel = self.rng.choice(self.channels)
        steps = {
            self.command: 10,
            self.type_a_move: 3,
            self.tap_a_recent_button: 8,
            self.tap_a_stale_button: 4,
            self.play_properly: 6,
            self.quick_duel: 1,
            self.hold_a_tournament: 1,
            self.wait: 3,
            self.erase: 0.4,
            self.void: 0.8,
            self.change_a_role: 0.4,
            self.restart: 0.4,
        }
        (step,) = self.rng.choices(list(steps), list(steps.values()))
        before = {each: self.own_moves(each) for each in self.people}
        counts = {table.id: table.move_count for table in self.club.games.tables()}
        # Each step gives the person whose daily game it may touch, if any.
        may_touch = await step(person, channel)
        self.done[step.__name__] += 1
        if step not in (self.wait, self.restart):
            moved = (t.id for t in self.club.games.tables() if t.move_count > counts.get(t.id, 0))
            self.tapped.update(moved)
        for each, moves in before.items():
            if moves and each is not may_touch:
                assert self.own_moves(each) == moves, f"{step.__name__} spent a try"
            if table := self.daily(each):
                assert self.tries.setdefault(each, table.id) == table.id, "a second try"

    async def command(self, person, channel):
        await self.club.say(person, self.rng.choice(COMMANDS), channel)

    async def type_a_move(self, person, channel):
        """It may reach the daily only if /rules, typed in the same place, is about that game."""
        table, rules = self.daily(person), await self.club.say(person, "rules", channel)
        meant = table and f"share_rules:{table.id}" in rules.ids
        assert not (meant and (live := self.club.live(channel)) and live.awaited == [person.id])
        move = self.rng.choice(["ready", *await self.club.suggested(person, channel=channel)])
        await self.club.say(person, "play", channel, move=move)
        return person if meant else None

    async def tap_a_recent_button(self, person, channel):
        shown = [
            (person, message, part["custom_id"])
            for message in self.club.messages(person, channel)[-2:]
            for part in message.controls
            if part["type"] == 2 and not part.get("disabled")
        ]
        self.buttons += shown
        return shown and await self.press(*self.rng.choice(shown))

    async def tap_a_stale_button(self, person, channel):
        stored = self.club.env.backend.messages
        there = [each for each in self.buttons if each[1].id in stored[each[1].channel_id]]
        return there and await self.press(*self.rng.choice(there))

    async def press(self, person, message, custom_id):
        action, *values = custom_id.split(":")
        if action in NOT_AT_RANDOM or action.startswith(("review", "ask_")):
            return None
        table = self.daily(person)
        await self.club.tap_stale(person, message, custom_id)
        its_own = table and values[:1] == [str(table.id)]
        return person if its_own and action in ("move", "ready", "gave_up") else None

    async def play_properly(self, _, __):
        for channel in self.channels:
            for _ in range(3):
                if (table := self.club.live(channel)) and table.awaited:
                    person = next(p for p in self.people if p.id == table.awaited[0])
                    move, *_ = await self.club.suggested(person, channel=channel)
                    await self.club.say(person, "play", channel, move=move)
                    self.tapped.update([table.id] * (move != "ready"))

    async def quick_duel(self, _, __):
        if not self.club.live():
            pair = self.rng.sample(self.people, 2)
            await self.club.begin(pair)
            self.tapped.add(self.club.live().id)
            await self.club.move(pair)
            await self.club.say(self.rng.choice(pair), "leave")

    async def hold_a_tournament(self, _, __):
        await self.club.say(self.boss, "tournament", self.arena, rounds=1)
        for person in self.people:
            await self.club.say(person, "join", self.arena)
        await self.club.say(self.boss, "start", self.arena)

    async def wait(self, _, __):
        await self.club.env.advance_time(self.rng.choice([21, 61, 130, 400]))

    async def erase(self, person, _):
        await erase(self.club, person)
        return person

    async def void(self, _, __):
        if games := [game for game in self.club.finished() if game.counts]:
            game, replay = self.rng.choice(games), await self.club.say(self.boss, "history")
            await self.club.tap_stale(self.boss, replay, f"void:{game.id}:{int(not game.voided)}")

    async def change_a_role(self, _, __):
        purpose = self.rng.choice(list(self.roles))
        self.old_roles.append(self.roles[purpose])
        self.roles[purpose] = self.club.guild.create_role(purpose)
        await self.set_roles()

    async def set_roles(self):
        owner = self.club.person("owner", manage_guild=True, manage_roles=True)
        backend, guild_id = self.club.env.backend, self.club.guild.id
        backend.guilds[guild_id].owner_id = owner.id
        await self.club.restart()
        page = await self.club.tap(owner, await self.club.say(owner, "settings"), "Server")
        page = await self.club.tap(owner, page, "Roles")
        for purpose, role in self.roles.items():
            await owner.select(page.handle, [role], custom_id=f"role:{purpose}")

    async def restart(self, _, __):
        await self.club.restart()

    def check_ratings_and_the_losers_role(self):
        rated = [game for game in self.club.finished() if game.rated]
        assert {game.id for game in rated} <= self.tapped, "rated without a person's move"
        losers = [
            seat.user_id
            for game in rated
            for seat in game.seats
            if seat.shithead and not seat.level and "tournament" not in game.tags
        ]
        assert wearing(self.club, self.roles["loser_role"]) == set(losers[-1:]) - {None}
        assert not any(wearing(self.club, role) for role in self.old_roles)

    async def check_the_champions_role(self):
        past = await self.club.say(self.boss, "tournaments")
        latest = re.findall(r"🏆 \*\*(.+?)\*\*", past.text)[:1]
        champions = {person.id for person in self.people if person.name in latest}
        assert wearing(self.club, self.roles["champion_role"]) == champions


@pytest.fixture
def db(club):
    with club.database() as db:
        yield db


@pytest.mark.soak
@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_is_spent_rated_or_handed_out_by_accident(club, db, seed):
    crowd = Crowd(club, db, Random(seed))
    # The whole test must fall on one day.
    await club.env.advance_time(86_400 - club.services.now() % 86_400 + 1)
    await crowd.set_roles()
    await crowd.quick_duel(None, None)
    with few_pictures():
        for number in range(STEPS):
            await crowd.step()
            crowd.check_ratings_and_the_losers_role()
            if number % 20 == 19:
                await crowd.check_the_champions_role()
    assert crowd.tries and any(game.counts for game in club.finished())
