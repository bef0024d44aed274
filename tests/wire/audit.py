"""Holding the database to what people were shown."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from danish.engine import Event, Take, legal_moves
from danish.games import Table, document, game
from danish.storage import FinishedGame, Store, every_game, profiles
from danish.text.choices import spell

from .party import Party, Tap
from .world import Interaction

_SCORED = "SELECT game_id FROM daily_results ORDER BY game_id"


class Played(NamedTuple):
    user_id: int | None  # None for a computer, the stand-in or a pick-up, which may be forced
    move: str


def saved_games(database: Path, naming: int | None = None) -> list[game.Game]:
    """All of them, or those that name the channel or person with this id."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT document FROM tables").fetchall()
    return [document.read(text) for (text,) in rows if str(naming or "") in text]


def saved_tables(database: Path, naming: int | None = None) -> list[Table]:
    return [each.table for each in saved_games(database, naming)]


def saved(party: Party) -> Table:
    """The party's one live table."""
    tables = saved_tables(party.discord.database, party.channel.id)
    (table,) = (table for table in tables if not table.ending)
    return table


def results(database: Path) -> list[FinishedGame]:
    games = list(every_game(database))
    assert all(isinstance(game, FinishedGame) for game in games), "a result is damaged"
    return [game for game in games if isinstance(game, FinishedGame)]


def is_last(party: Party, tap: Tap) -> bool:
    """Whether this move will end the game, which only the database can say of a blind flip."""
    _, game_id, turn, text = tap.id.split(":")
    for current in saved_games(party.discord.database, tap.person.id):
        table = current.table
        if (table.id, table.move_count) == (int(game_id), int(turn)) and table.mover is not None:
            moves = legal_moves(current.position.view(table.mover))
            return (
                game.play(current, next(m for m in moves if spell(m) == text)).table.mover is None
            )
    return False


def was_accepted(click: Interaction) -> bool:
    """A refusal is a quotation above the cards, or has no hand at all."""
    answer = click.answers[0] if click.answers else None
    return bool(answer and answer.ids and "\n>" not in f"\n{answer.text}")


class Audit:
    """Each check raises AssertionError."""

    def __init__(self, parties: Sequence[Party]) -> None:
        self._parties = parties
        self._database = parties[0].discord.database
        self._finished: set[int] = set()
        self.games: dict[int, list[Played]] = {}

    def check_moves(self) -> None:
        """With the bot dead or idle: nothing seen is missing, and nothing saved is doubled."""
        now = self._read()
        for game_id, moves in self.games.items():
            assert now.get(game_id, [])[: len(moves)] == moves, f"game {game_id} lost a move"
        self.games = now

        clicked: set[tuple[int, int, Played]] = set()
        accepted: Counter[tuple[int, int]] = Counter()
        for party in self._parties:
            for tap, click in party.moves:
                game_id, turn, played = _named_by(tap)
                clicked.add((game_id, turn, played))
                if was_accepted(click):
                    accepted[game_id, turn] += 1
                    assert now[game_id][turn : turn + 1] == [played], f"{tap.id} was lost"
            for message in party.channel.messages.values():
                for button in message.buttons("move")[:1]:
                    game_id, turn = map(int, button.split(":")[1:3])
                    assert len(now[game_id]) >= turn, f"{button} was shown before it was saved"
                for button in message.buttons("rematch", "solo_again"):
                    assert int(button.split(":")[1]) in self._finished, "a result was lost"
        assert max(accepted.values(), default=1) == 1, "one turn accepted two clicks"
        for game_id, moves in now.items():
            for turn, played in enumerate(moves):
                asked = played.user_id is None or (game_id, turn, played) in clicked
                assert asked, f"nobody asked for move {turn} of game {game_id}"

    async def check_results(self) -> None:
        """Every game has finished, and counts once in each of its people's careers."""
        finished = results(self._database)
        assert sorted(game.id for game in finished) == sorted(self.games)
        dailies = [game.id for game in finished if "daily" in game.tags]
        store = await Store.open(self._database)
        try:
            scored = await store.read(lambda db: db.execute(_SCORED).fetchall())
            assert sorted(dailies) == [game_id for (game_id,) in scored]
            on_servers = [game for game in finished if game.guild_id and not game.private]
            for party in self._parties:
                theirs = [game for game in on_servers if game.channel_id == party.channel.id]
                for person in party.people:
                    profile = await store.browse(
                        profiles.profile, party.channel.guild_id, person.id, person.id
                    )
                    assert (profile.career.games if profile else 0) == len(theirs)
                    ratings = len(profile.rating.history) - 1 if profile and profile.rating else 0
                    assert ratings == sum(game.rated for game in theirs)
        finally:
            await store.close()

    def _read(self) -> dict[int, list[Played]]:
        games, ended = {}, set()
        for table in saved_tables(self._database):
            if table.dealt:
                people = [player.user_id for player in table.players]
                games[table.id] = _played(table.public.history, people, table.stand_in)
            if table.ending:
                ended.add(table.id)
        live = games.keys() - ended
        for result in results(self._database):
            assert result.id not in live, f"game {result.id} has a result and is still live"
            if result.id in self._finished:
                games[result.id] = self.games[result.id]
            else:
                history, people = result.record.end().public.history, result.seats
                games[result.id] = _played(history, [p.user_id for p in people], result.stand_in)
            self._finished.add(result.id)
        assert ended <= self._finished, "a game ended without its result"
        return games


def _named_by(tap: Tap) -> tuple[int, int, Played]:
    _, game_id, turn, text = tap.id.split(":")
    return int(game_id), int(turn), Played(None if text.startswith("take") else tap.person.id, text)


def _played(
    history: Sequence[Event], people: Sequence[int | None], stand_in: Sequence[int]
) -> list[Played]:
    return [
        Played(
            None if turn in stand_in or isinstance(event.move, Take) else people[event.seat],
            spell(event.move),
        )
        for turn, event in enumerate(history)
    ]
