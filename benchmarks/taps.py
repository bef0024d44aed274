"""What a game asks of its players, its channel and Discord: `python -m benchmarks.taps`.

People play whole games through the real bot on SimCord, at once and by buttons. Each chooses as
`baseline` does, then finds that move on their hand. A move is one such choice: the pick-ups that
the bot makes for a player are not counted as moves, and everything from the first /join to the
result is counted as cost. Taps from there to the first move of a rematch are counted apart.
 No table edit is throttled away, as some would be on Discord.

In a slow duel, made by /challenge, each person comes an hour after a ping and at no other time.
A visit lasts for as long as the game asks something of them.
"""

import argparse
import asyncio
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from tqdm import tqdm

from danish.engine import Move
from danish.players import baseline
from danish.text.choices import spell
from danish.ui.play.move_buttons import group_of
from tests.club import Club, Seen, still_club

from .targets import Targets, heading

TABLE_SIZES = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 8, 12, 16)
IN_SIGHT = 10  # messages
HOUR = 3600


@dataclass
class Tally:
    """Of one game."""

    taps: list[int] = field(default_factory=list)  # for each move
    public_messages: set[int] = field(default_factory=set)
    requests: int = 0
    out_of_sight: int = 0  # turns
    between: list[int] = field(default_factory=list)  # each person's taps until the next game


async def play(database: Path, seed: int, *, chatty: bool) -> Tally:
    tally = Tally()
    async with still_club(database, seed) as club:
        people = club.people(TABLE_SIZES[seed % len(TABLE_SIZES)])
        await club.env.settle()
        before = len(club.env.http_requests)

        def count_public() -> None:
            stored = club.env.backend.messages[club.channel.id].values()
            tally.public_messages.update(m.id for m in stored if not m.is_ephemeral)

        for person in people:
            await club.say(person, "join")
            count_public()
        await club.say(people[0], "start")
        for person in people:
            count_public()
            await club.tap(person, club.hand(person), "ready")
        while table := club.live():
            count_public()
            person = club.mover(people)
            move = baseline.choose(club.games.view(table.id, person.id), club.rng)
            found = _in_sight(club, person)
            tally.out_of_sight += found is None
            tally.taps.append(await _make(club, person, move, found or club.hand(person)))
            if chatty:
                await club.rng.choice(people).send(club.channel, "ha!")
        count_public()
        tally.requests = len(club.env.http_requests) - before
        tally.between = await _rematch(club, people)
    return tally


async def slow_duel(database: Path, seed: int) -> tuple[int, int]:
    """The visits and the pings, from the deal to the result. A ping counts once for each person."""
    async with still_club(database, seed) as club:
        people, visits, pings, answered = club.people(2), 0, 0, set()
        asked = await club.say(people[0], "challenge", opponent=people[1])
        await club.tap(people[1], asked, "accept")
        (thread,) = club.channel.threads
        while club.live(thread):
            (ping,) = club.alerts(thread)
            if ping.id in answered:
                raise RuntimeError("a turn had no ping")
            answered.add(ping.id)
            for person in (each for each in people if f"<@{each.id}>" in ping.text):
                await club.env.advance_time(HOUR)
                hand, visits = await club.tap(person, ping, "hand"), visits + 1
                if hand.starting("ready"):
                    await club.tap(person, hand, "ready")
                while (table := club.live(thread)) and table.mover == table.seat_of(person.id):
                    await club.move_sensibly(people, thread)
        for request in club.env.backend.http_requests:
            if request.method == "POST" and request.path.endswith(f"/{thread.id}/messages"):
                pings += len(request.json.get("allowed_mentions", {}).get("users", ()))
    return visits, pings


async def _rematch(club: Club, people: list[Any]) -> list[int]:
    """Everyone taps what their newest message offers, until the next game's first move is due."""
    taps = [0] * len(people)
    while not (club.live() and club.live().phase == "play"):
        before = sum(taps)
        for number, person in enumerate(people):
            hand = club.hand(person)
            if offered := hand.starting("rematch", "ready"):
                await club.tap(person, hand, offered[0])
                taps[number] += 1
        if sum(taps) == before:
            raise RuntimeError("no button leads to the next game")
    return taps


def _in_sight(club: Club, person: Any) -> Seen | None:
    """The hand with their moves, or else their alert, if it is among their last messages."""
    stored = club.env.backend.messages[club.channel.id].values()
    latest = [m for m in stored if m.visible_to(person.id)][-IN_SIGHT:]
    ours = [Seen(club, message) for message in reversed(latest) if message.components]
    hands = [seen for seen in ours if seen.starting("move", "count")]
    alerts = [seen for seen in ours if seen.text.startswith(f"<@{person.id}>")]
    return next(iter(hands + alerts), None)


async def _make(club: Club, person: Any, move: Move, seen: Seen) -> int:
    """Tap until the move is made, and say how many taps it took."""
    ways = (("move", spell(move)), ("count", group_of(move)), ("hand", "hand"))
    for taps in range(1, 10):
        target = next(
            custom_id
            for action, value in ways
            for custom_id in seen.starting(action)
            if custom_id.split(":")[-1] == value
        )
        seen = await club.tap(person, seen, target)
        if target.startswith("move"):
            return taps
    raise RuntimeError("the buttons go round in circles")


def _game(seed: int, *, chatty: bool) -> Tally:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(play(Path(folder, "danish.db"), seed, chatty=chatty))


def _duel(seed: int) -> tuple[int, int]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(slow_duel(Path(folder, "danish.db"), seed))


def report_slow_duels(games: int, targets: Targets) -> None:
    with ProcessPoolExecutor() as pool:
        duels = tqdm(pool.map(_duel, range(games)), "Playing", games, leave=False, disable=None)
        visits, pings = zip(*duels, strict=True)
    heading(f"Slow duels, both players together: {games} games")
    targets.at_most("Visits a game, median", median(visits), 16)
    targets.note("Visits a game, most", max(visits))
    targets.note("Pings a game with the result's, median", median(pings))


def measure(games: int, *, chatty: bool) -> list[Tally]:
    with ProcessPoolExecutor() as pool:
        tallies = pool.map(partial(_game, chatty=chatty), range(games))
        return list(tqdm(tallies, "Playing", games, leave=False, disable=None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="in each kind of channel")
    parser.add_argument("--slow", action="store_true", help="play only the slow duels")
    args = parser.parse_args()
    games, targets = max(args.games, 1), Targets()

    report_slow_duels(games, targets)
    if args.slow:
        sys.exit(targets.missed)

    quiet = measure(games, chatty=False)
    taps = [count for game in quiet for count in game.taps]
    heading(f"A quiet channel: {games} games, {len(taps):,} moves")
    targets.at_most("Taps a move, mean", mean(taps), 1.1)
    targets.note("Moves that took a second tap", sum(count > 1 for count in taps))
    targets.at_most("Taps a move, most", max(taps), 2)
    targets.at_most("Public messages a game, most", max(len(g.public_messages) for g in quiet), 2)
    targets.at_most("Requests a move, mean", sum(g.requests for g in quiet) / len(taps), 3.5)
    between = [count for game in quiet for count in game.between]
    targets.at_most("Taps a person from a result to the next first move, most", max(between), 2)

    chatty = measure(games, chatty=True)
    taps = [count for game in chatty for count in game.taps]
    heading(f"A chat message after every move: {games} games, {len(taps):,} moves")
    lost = sum(game.out_of_sight for game in chatty)
    targets.at_most(f"Turns with no hand or alert in the last {IN_SIGHT} messages", lost, 0)
    targets.note("Taps a move, mean", mean(taps))
    targets.note("Taps a move, most", max(taps))
    targets.note("Requests a move, mean", sum(g.requests for g in chatty) / len(taps))
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
