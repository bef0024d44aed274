"""Wins and losses over the games that follow one another in a channel."""

from collections import Counter
from typing import NamedTuple

from danish.games import Player
from danish.storage import Store, series


class Score(NamedTuple):
    wins: int
    losses: int


class Series(NamedTuple):
    games: int
    scores: dict[str, Score]  # Each key is a `Player.key`.


async def series_of(store: Store, channel_id: int, game_id: int) -> Series:
    """The series as it stood after this game. Someone erased is left out. Raises StorageError."""
    games = await store.read(series.up_to, channel_id, game_id)
    wins, losses = Counter[str](), Counter[str]()
    for game in games:
        # A first place shared in a stalemate is nobody's win.
        won = sum(seat.place == 1 for seat in game.seats) == 1
        for seat in game.seats:
            if seat.level or seat.user_id:
                key = Player(seat.user_id, seat.name, level=seat.level).key
                wins[key] += won and seat.place == 1
                losses[key] += seat.shithead
    return Series(len(games), {key: Score(wins[key], losses[key]) for key in wins})
