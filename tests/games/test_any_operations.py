"""What holds after any run of operations on one channel's games."""

import dataclasses
import logging
import shutil
import sqlite3
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from danish.engine import FACE, History, IllegalMove, Take
from danish.games import Actor, Changed, Channel, Player, Refused, document
from danish.storage import StorageError, every_game
from tests.storage.results import FAIL_SAVES, MEND_SAVES

from .running import Service

HERE = Channel(10, guild_id=20)
MODERATOR = Actor(99, moderator=True)
ONE_DECK = 5  # seats, so that a card's name tells it from every other
users = st.integers(1, 4)
at_a_table = precondition(lambda self: self.table)


def person(user_id):
    return Player(user_id, f"guest{user_id}")


def cards_in(value):
    """Every card that can be reached from a value."""
    if dataclasses.is_dataclass(value) and not isinstance(value, History):
        value = [getattr(value, field.name) for field in dataclasses.fields(value) if field.init]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset | History):
        return set().union(*map(cards_in, value))
    return {value} if isinstance(value, str) and value in FACE and value != "JK" else set()


class Operations(RuleBasedStateMachine):
    def __init__(self, run, path):
        super().__init__()
        self.run, self.service = run, Service(path)
        self.run(self.service.start())
        self.db = sqlite3.connect(path, isolation_level=None)
        self.saves_fail = False
        self.outage = None  # the game whose players cannot be reached
        self.leavers = defaultdict(list)  # by game: the seats that were left with cards in them
        self.stopped = set()  # games that a moderator, or everyone present, has asked to stop

    @property
    def games(self):
        return self.service.games

    @property
    def table(self):
        return self.games.at(HERE)

    def sql(self, statement):
        return self.db.execute(statement).fetchall()

    def saved(self):
        return [document.read(text) for (text,) in self.sql("SELECT document FROM tables")]

    def attempt(self, operation):
        """Whether it was accepted. If not, it must have changed nothing."""

        def everything():
            return self.table, self.sql("SELECT * FROM tables"), len(self.service.results)

        before, accepted = everything(), True
        try:
            self.run(operation)
        except (Refused, IllegalMove, StorageError) as error:
            assert self.saves_fail or not isinstance(error, StorageError)
            assert everything() == before
            accepted = False
        self.run(self.service.wait())
        return accepted

    # Operations

    @initialize(people=users, computers=st.integers(0, 1), seed=st.integers(0, 99))
    def deal_a_first_game(self, people, computers, seed):
        self.games.rng.seed(seed)
        for user_id in range(1, people + 1):
            self.join(user_id)
        for _ in range(computers):
            self.add_computer(1)
        self.start(1, quick=seed % 2 == 1)

    @rule(user_id=users)
    def join(self, user_id):
        self.attempt(self.games.join(HERE, person(user_id), "en"))

    @precondition(lambda self: self.service.results)
    @rule(user_id=users)
    def rematch(self, user_id):
        self.attempt(self.games.join(HERE, person(user_id), "en", self.service.results[-1]))

    @precondition(lambda self: self.table and self.table.missing)
    @rule(user_id=users)
    def decline(self, user_id):
        if self.attempt(self.games.decline(self.table.id, user_id)):
            assert not self.table.waits_for(user_id)

    @rule(user_id=users, quick=st.none() | st.booleans())
    def start(self, user_id, quick):
        self.attempt(self.games.start(HERE, person(user_id), "en", Actor(user_id), quick=quick))

    @precondition(lambda self: self.table and len(self.table.players) < ONE_DECK)
    @rule(user_id=users)
    def add_computer(self, user_id):
        self.attempt(self.games.add_computer(self.table.id, Actor(user_id)))

    @precondition(lambda self: self.table and self.table.dealt)
    @rule(moves=st.sampled_from([1, 6, 200]))
    def play_until_someone_is_out(self, moves):
        first = self.table

        async def play():
            for _ in range(moves):
                table = self.table
                if not table or table.id != first.id or table.paused:
                    return
                if table.public.places != first.public.places:
                    return
                await self.service.play(table)

        if self.saves_fail and first.awaited:
            assert not self.attempt(self.service.play(first))
        elif not self.saves_fail:
            self.run(play())
            self.run(self.service.wait())

    @at_a_table
    @rule(user_id=users, late_by=st.integers(0, 1))
    def take_whether_or_not_it_is_legal(self, user_id, late_by):
        table = self.table
        moved = self.attempt(self.games.move(table.id, user_id, table.move_count - late_by, Take()))
        assert not moved or (table.awaited == [user_id] and not late_by)

    @at_a_table
    @rule(user_id=users, erase=st.booleans())
    def leave(self, user_id, erase):
        table, games = self.table, self.games
        seat = table.seat_of(user_id)
        playing = table.dealt and seat is not None and not table.players[seat].has_left
        left = self.attempt(games.erase(user_id) if erase else games.leave(table.id, user_id))
        # A place that a stand-in won for someone away is not theirs until they come back.
        if left and playing and not (seat in table.public.places and table.players[seat].present):
            self.leavers[table.id].append(seat)

    @at_a_table
    @rule(by=st.sampled_from([*map(Actor, range(1, 5)), MODERATOR]))
    def stop(self, by):
        game_id = self.table.id
        if self.attempt(self.games.stop(game_id, by)):
            self.stopped.add(game_id)

    @at_a_table
    @rule(user_id=users, operation=st.sampled_from(["ready", "come_back", "give_way"]))
    def tap(self, user_id, operation):
        self.attempt(getattr(self.games, operation)(self.table.id, user_id))

    @at_a_table
    @rule(user_id=users)
    def have_only_moves_played(self, user_id):
        self.attempt(self.games.set_auto_play(self.table.id, user_id, True))

    @rule(seconds=st.sampled_from([2, 61, 130, 700]))
    def wait(self, seconds):
        before = self.table
        self.run(self.service.wait(seconds))
        if before and (self.saves_fail or self.outage == before.id):
            assert self.table == before

    @rule()
    def fail_or_mend_the_disk(self):
        self.sql(MEND_SAVES if self.saves_fail else FAIL_SAVES)
        self.saves_fail = not self.saves_fail

    @at_a_table
    @rule()
    def begin_or_end_an_outage(self):
        game_id = self.table.id
        self.outage = None if self.outage == game_id else game_id

        async def tell():
            self.games.set_pause(game_id, "offline", self.outage is not None)

        self.run(tell())

    @rule()
    def restart(self):
        before = self.table
        self.run(self.service.stop())
        self.run(self.service.start())
        self.outage = None
        assert self.table == before or before.phase == "swap"  # where computers act at once

    # Invariants

    @invariant()
    def memory_equals_disk(self):
        saved = self.saved()
        assert [game.table for game in saved] == self.games.tables()
        assert all(game.views == self.games.latest(game.table.id).views for game in saved)

    @invariant()
    def a_persons_tables_are_those_that_hold_them(self):
        for user_id in range(1, 5):
            held = [table for table in self.games.tables() if table.holds(user_id)]
            assert self.games.tables_of(user_id) == held

    @at_a_table
    @invariant()
    def a_table_has_a_deadline_or_a_computer_to_move_or_waits_for_an_outage(self):
        table, news = self.table, self.games.latest(self.table.id)
        if news.clock_stopped:
            assert news.deadline is None and (
                "saves_failing" in news.pauses or self.outage == table.id
            )
        elif news.deadline is None:
            assert not table.players[table.mover].present and not table.paused

    @invariant()
    def a_table_holds_no_hidden_card(self):
        for game in self.saved():
            if state := game.state:
                seats = state.public.seats
                face_down = [state.down[n][slot] for n, s in enumerate(seats) for slot in s.down]
                shown = [event.cards + event.taken for event in state.public.history]
                shown += [player.dealt_up for player in game.table.players]
                hidden = cards_in([state.stock, face_down]) | cards_in(state.hands) - cards_in(
                    shown
                )
                assert len(seats) > ONE_DECK or not hidden & cards_in(self.table)

    @invariant()
    def each_result_is_announced_once(self):
        stored = [game_id for (game_id,) in self.sql("SELECT id FROM games ORDER BY seq")]
        assert [game.id for game in self.service.results] == stored

    def check_that_nobody_escaped_a_loss(self):
        results = {game.id: game for game in every_game(self.service.path)}
        tables = {n.table.id: n.table for n in self.service.heard if isinstance(n, Changed)}
        for table in (table for table in tables.values() if table.dealt):
            if game := results.get(table.id):
                last_first = sorted(range(len(game.seats)), key=lambda s: -game.seats[s].place)
                leavers = self.leavers[table.id]
                no_shows = [seat for seat, each in enumerate(game.seats) if each.no_show]
                assert set(last_first[: len(no_shows)]) == set(no_shows)
                for group in (no_shows, set(last_first) - set(no_shows)):
                    left = [seat for seat in leavers if seat in group]
                    assert [seat for seat in last_first if seat in group][: len(left)] == left
                assert not leavers or game.seats[last_first[0]].shithead or len(no_shows) > 1
                assert any(seat.level is None and not seat.no_show for seat in game.seats)
            elif table.ending == "stopped":
                assert table.id in self.stopped
                done = any(player.presence == "done" for player in table.players)
                assert table.stopped_by == MODERATOR.user_id or not (table.still_to_agree or done)
            elif table.ending == "gave_way":
                assert len(table.people) == 1
            elif table.ending != "lapsed" or table.public.places:
                movers = [p for p in table.people if not p.yet_to_move]
                assert all(player.presence == "left" for player in movers)
                assert not movers or len(table.people) == len(table.players)

    def teardown(self):
        try:
            if self.saves_fail:
                self.fail_or_mend_the_disk()
            if self.table and self.outage == self.table.id:
                self.begin_or_end_an_outage()
            self.run(self.service.wait(6 * 3600))
            assert self.table is None and not self.saved(), "a game is stuck"
            self.each_result_is_announced_once()
            self.check_that_nobody_escaped_a_loss()
        finally:
            self.db.close()
            self.run(self.service.stop())


@pytest.mark.soak
def test_the_invariants_hold_after_any_operations(run, tmp_path, empty_database, caplog):
    paths = (shutil.copy(empty_database, tmp_path / f"{n}.db") for n in count())
    run_state_machine_as_test(
        lambda: Operations(run, next(paths)),
        settings=settings(
            max_examples=30,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
