"""A whole tournament, played with real buttons while the bot is killed, and then checked."""

import asyncio
import json
import re
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial
from random import Random

from danish.tournaments.tournament import Seating, Tournament
from tests.cli.processes import environment

from .audit import was_accepted
from .party import Party
from .process import Bot
from .server import Discord
from .world import Interaction, Message, Person

_ROW = re.compile(r"^(?:`\d+\.`|🥇|🥈|🥉) \*\*(\w+)\*\* · ([\d.]+) point", re.MULTILINE)


def bot_with_rounds_of(seconds: int, discord: Discord, **settings: str) -> Bot:
    return Bot(discord, ("tests.wire.short_rounds", str(seconds)), **settings)


class Seats(Party):
    """The people at one table of one round."""

    def __init__(self, discord: Discord, table: Seating, people: list[Person]) -> None:
        super().__init__(discord, 0, discord.channels[table.thread_id], patience=5)
        self.people, self._result = people, f"replay:{table.game_id}"

    @property
    def over(self) -> bool:
        return any(self._result in message.ids for message in self.channel.tables)

    async def play(self, pause: float) -> None:
        while await self.move():  # noqa: ASYNC110
            await asyncio.sleep(pause)


class Evening:
    """The bot is killed about every `kill_gap` seconds of play, and at each deal and each break."""

    def __init__(
        self, discord: Discord, bot: Bot, size: int, *, kill_gap: float, seed: int
    ) -> None:
        self.discord, self.bot = discord, bot
        self.channel = discord.channel()
        self.people = [discord.person(f"p{n}", manages_events=not n) for n in range(size)]
        self.kills: Counter[str] = Counter()  # by what was saved at that moment
        self.moves = 0
        self._kill_gap, self._rng = kill_gap, Random(seed)
        self._shown: set[int] = set()  # the ids of games that anybody was shown

    async def play(self, rounds: int, pause: float = 0) -> None:
        """`pause` is the seconds between a table's moves."""
        discord, organiser = self.discord, self.people[0]
        discord.trouble(lambda request: self._shown.update(_games_in(request.body)))
        await self._answered(
            partial(discord.command, organiser, self.channel, "tournament", rounds=rounds)
        )
        board = await discord.until(lambda: self.board)
        for person in self.people:
            await self._answered(
                partial(discord.click, person, board, *board.buttons("tournament_join"))
            )
        await self._answered(partial(discord.command, organiser, self.channel, "start"))
        await self._kill()
        for number in range(1, rounds + 2):
            await self._round(number, pause)
        await discord.until(lambda: self.board and self.board.picture)
        await discord.until(lambda: sum(bool(post.picture) for post in self.channel.tables) > 1)

    @property
    def board(self) -> Message | None:
        """Unlike the tournament's other posts, it always has small print."""
        boards = [message for message in self.channel.tables if "-# " in message.text]
        assert len(boards) <= 1, "there are two boards"
        return next(iter(boards), None)

    async def check(self) -> list[dict]:
        """Hold the board to the export, and give the export's games."""
        games, rounds = await self._export(), defaultdict(list)
        for game in games:
            rounds[game["tournament"]["round"]].append(game)
        assert {game["id"] for game in games} == self._shown, "a game was dealt and not counted"
        assert sorted(rounds) == list(range(1, self._saved().rounds + 2))
        (final,) = rounds.pop(len(rounds))
        everyone = sorted(person.name for person in self.people)
        for number, tables in rounds.items():
            seated = sorted(seat["name"] for game in tables for seat in game["seats"])
            assert seated == everyone, f"round {number} did not seat each person once"

        points, rank_key = _recount([game for tables in rounds.values() for game in tables])
        rows = await self._every_row()
        assert {name: Fraction(shown) for name, shown in rows} == points, "points differ"
        names, places = [name for name, _ in rows], {s["name"]: s["place"] for s in final["seats"]}
        assert [places[name] for name in names[:4]] == sorted(places.values())
        keys = [rank_key[name] for name in names]
        assert keys[4:] == sorted(keys[4:], reverse=True), "the order differs"
        assert min(keys[:4]) >= max(keys[4:], default=min(keys)), "the best four missed the final"
        assert _ROW.findall(self.board.text) == rows[:16]
        assert len(self.channel.tables) == 2, "only the board and the champion's post should stay"
        assert len(self.discord.threads(self.channel)) == len(rounds[1]), "a thread was not reused"
        return games

    async def _round(self, number: int, pause: float) -> None:
        discord = self.discord
        await self._wait(lambda saved: saved.round >= number)
        await self._kill()
        await self._wait(lambda saved: all(table.game_id for table in saved.tables))
        by_number = self._people_by_number()
        tables = [
            Seats(discord, table, [by_number[person] for person in table.people])
            for table in self._saved().tables
        ]
        playing = asyncio.gather(*(table.play(pause) for table in tables))
        kill_at = time.monotonic() + self._next_gap()
        while (saved := self._saved()).phase == "round" and saved.round == number:
            await asyncio.sleep(0.05)
            if time.monotonic() > kill_at:
                await self._kill()
                kill_at = time.monotonic() + self._next_gap()
        await self._kill()
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
        self.moves += sum(was_accepted(click) for table in tables for _, click in table.moves)

    def _next_gap(self) -> float:
        return self._kill_gap * self._rng.uniform(0.3, 1.7)

    async def _wait(self, until: Callable[[Tournament], bool]) -> None:
        await self.discord.until(lambda: until(self._saved()))

    async def _answered(self, act: Callable[[], Interaction]) -> Message:
        """Try again, as a person would, if a busy machine misses Discord's three seconds."""
        for _ in range(10):
            if answer := await act().answer():
                return answer
        raise TimeoutError("the bot does not answer")

    async def _kill(self) -> None:
        await asyncio.sleep(self._rng.uniform(0, 0.03))
        await self.bot.kill()
        saved = self._saved()
        half_dealt = saved.phase == "round" and not all(table.game_id for table in saved.tables)
        self.kills["half dealt" if half_dealt else saved.phase] += 1
        await self.bot.start()

    def _query(self, query: str) -> list[tuple]:
        with closing(sqlite3.connect(f"{self.discord.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(query).fetchall()

    def _saved(self) -> Tournament:
        return Tournament.from_document(self._query("SELECT document FROM tournaments")[0][0])

    def _people_by_number(self) -> dict[int, Person]:
        by_id = {person.id: person for person in self.people}
        return {n: by_id[user_id] for n, user_id in self._query("SELECT id, user_id FROM people")}

    async def _every_row(self) -> list[tuple[str, str]]:
        """As a bystander reads them, page by page."""
        message, rows = self.board, []
        reader, target = self.discord.person("reader"), message.buttons("tournament_rows")[0]
        for page in range(1, 99):
            message = await self._answered(partial(self.discord.click, reader, message, target))
            rows += _ROW.findall(message.text)
            if len(rows) >= len(self.people):
                break
            target = f"tournament_rows:{self._saved().id}:{page}"
            await asyncio.sleep(0.5)  # or the bot would say "too many taps"
        return rows

    async def _export(self) -> list[dict]:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "danish", "export"),
            cwd=self.discord.folder,
            env=environment(DANISH_DB=str(self.discord.database)),
            stdout=asyncio.subprocess.PIPE,
        )
        output, _ = await process.communicate()
        assert process.returncode == 0
        return [json.loads(line) for line in output.splitlines()]


def _games_in(body: dict) -> list[int]:
    return [int(game_id) for game_id in re.findall(r"'(?:log|ready):(\d+)", str(body))]


def _recount(games: list[dict]) -> tuple[dict, dict]:
    """Each person's points, and what ranks them, by the documented rules and none of our code."""
    points, wins, met = defaultdict(Fraction), Counter(), defaultdict(list)
    for game in games:
        for seat in game["seats"]:
            others = [other for other in game["seats"] if other is not seat]
            beaten = sum(other["place"] > seat["place"] for other in others)
            tied = sum(other["place"] == seat["place"] for other in others)
            points[seat["name"]] += 12 * (beaten + Fraction(tied, 2)) / len(others)
            wins[seat["name"]] += beaten == len(others)
            met[seat["name"]] += [other["name"] for other in others]
    return points, {
        name: (points[name], wins[name], sum(points[each] for each in others) / len(others))
        for name, others in met.items()
    }
