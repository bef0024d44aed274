"""Kill the bot again and again while people play, and check that they lose nothing.

python -m benchmarks.soak [--kills 1000] [--seed 0]
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from tqdm import tqdm

from danish.storage import FinishedGame
from tests.wire import Bot, Discord, Party
from tests.wire.alone import Alone
from tests.wire.audit import Audit, is_last, results, saved_tables, was_accepted

LONGEST_RUN = 1.0


def every_kind(discord: Discord) -> dict[Party, dict[str, str]]:
    """Each party, with the options of the command that starts its games."""
    return {
        Party(discord, 2, patience=30): {},
        Party(discord, 4, patience=30): {},
        Party(discord, 2, patience=30): {"rules": "palace"},
        Party(discord, 3, patience=30): {"rules": "vandtia"},
        Party(discord, 1, patience=30): {"level": "easy"},
        Party(discord, 2, discord.channel(dm=True), patience=30): {},
        Alone(discord, "solo"): {"level": "normal", "rules": "pub"},
        Alone(discord, "retry"): {"level": "easy"},
        Alone(discord, "daily"): {},
    }


class Soak:
    def __init__(self, discord: Discord, bot: Bot, seed: int) -> None:
        self.discord, self.bot, self.rng = discord, bot, Random(seed)
        self.parties = every_kind(discord)
        self.audit = Audit(list(self.parties))
        self.tally: Counter[str] = Counter()
        self._last_move: asyncio.Future[Party] | None = None

    async def choose_daily_deal(self) -> None:
        """That takes longer than the bot lives between two kills."""
        await self.bot.start()
        daily = list(self.parties)[-1]
        await daily.begin()
        await self.discord.until(lambda: daily.table)
        await self.bot.stop()

    async def kill_once(self, number: int) -> None:
        """One kill in four is aimed at a result, and one in ten at the start-up."""
        if number % 10 == 9:
            await self._kill_while_starting()
        else:
            await self.bot.start()
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self._play(party, again=True)) for party in self.parties]
                ending = await self._moment(aimed=number % 4 == 0)
                self.bot.process.kill()
                for task in tasks:
                    task.cancel()
            await self.bot.ended()
            # What it had sent before it died is still to be read.
            await asyncio.sleep(0.05)
            self.tally[self._outcome(ending)] += 1
        self.audit.check_moves()

    async def finish(self) -> None:
        await self.bot.start()
        await asyncio.gather(*(self._play(party, again=False) for party in self.parties))
        # A private game that has ended may stay saved until its owner is back.
        await self.discord.until(
            lambda: all(t.private and t.ending for t in saved_tables(self.discord.database))
        )
        assert await self.bot.stop() == 0
        self.audit.check_moves()
        await self.audit.check_results()
        assert " ERROR " not in self.bot.log, self.bot.log

    async def _kill_while_starting(self) -> None:
        signing_in = self.discord.trouble(
            lambda request: request.path.endswith("/applications/@me"), times=1
        )
        await self.bot.launch()
        await self.discord.until(lambda: signing_in.hits)
        await asyncio.sleep(self.rng.uniform(0, 0.2))
        await self.bot.kill()
        self.tally["while starting"] += 1

    async def _moment(self, *, aimed: bool) -> Party | None:
        """Wait for the time to kill. Gives the party whose last move it is aimed at."""
        if not aimed:
            await asyncio.sleep(self.rng.uniform(0, LONGEST_RUN))
            return None
        self._last_move = asyncio.get_running_loop().create_future()
        party = await asyncio.wait_for(self._last_move, 300)
        # A result takes a few times as long as a move, however busy the machine is.
        waits = [click.acknowledged_in or 0 for _, click in party.moves[-10:]]
        await asyncio.sleep(self.rng.uniform(0, 3 * median(waits)))
        return party

    def _outcome(self, ending: Party | None) -> str:
        if ending is None:
            return "at a random moment of play"
        if ending.over:
            return "at a last move: result saved and shown"
        tables = saved_tables(self.discord.database, ending.people[0].id)
        game_id = int(ending.moves[-1][0].id.split(":")[1])
        if any(table.id == game_id and not table.ending for table in tables):
            return "at a last move: result not yet saved"
        return "at a last move: result saved, not yet shown"

    async def _play(self, party: Party, *, again: bool) -> None:
        if party.moves and not party.moves[-1][1].answers:
            # Their click seemed to fail, so they press the same button again.
            self.tally["clicks repeated"] += 1
            await party.press(party.moves[-1][0]).answer()
        await party.refresh()
        while True:
            shown, saved = party.table, saved_tables(self.discord.database, party.people[0].id)
            if not again and all(table.ending for table in saved):
                return
            if not shown or party.over or shown.buttons("start"):
                await party.begin(**self.parties[party])
            while tap := await party.turn():
                aim = self._last_move
                if aim and not aim.done() and is_last(party, tap):
                    aim.set_result(party)
                await party.press(tap).answer()


async def soak(folder: Path, kills: int, seed: int) -> None:
    # Rate limits and the deadline would only slow the play between kills.
    async with Discord(folder, limits=False, deadline=30) as discord:
        # At pace 0 no click or edit would be queued.
        bot = Bot(discord, DANISH_PACE="0.01")
        run = Soak(discord, bot, seed)
        try:
            await run.choose_daily_deal()
            for number in tqdm(range(kills), unit="kill", disable=None):
                await run.kill_once(number)
            await run.finish()
        finally:
            await bot.kill()
    kinds = Counter(map(_kind_of, results(discord.database)))
    clicks = [click for party in run.parties for _, click in party.moves]
    repeated = run.tally.pop("clicks repeated", 0)
    print(f"{kills} kills")
    for moment, count in sorted(run.tally.items()):
        print(f"  {count:4} {moment}")
    print(f"{len(run.audit.games)} games, all finished and counted once")
    for kind, count in sorted(kinds.items()):
        print(f"  {count:4} {kind}")
    print(f"{sum(map(len, run.audit.games.values()))} moves saved, none doubled")
    print(f"{sum(map(was_accepted, clicks))} moves confirmed to the player who clicked, none lost")
    print(f"{repeated} clicks that a kill left unanswered were pressed again")
    print(f"{sum(party.stalls for party in run.parties)} times a table waited to be prompted")


def _kind_of(game: FinishedGame) -> str:
    if game.private:
        return next(iter(game.tags), "solo")
    if not game.guild_id:
        return "in a group DM"
    return f"on a server, in record format {game.record.to_json()['format']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="for the moments; deals stay random")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(soak(Path(folder), args.kills, args.seed))


if __name__ == "__main__":
    main()
