"""Wins and losses over the games that follow one another in a channel."""

from collections import Counter
from typing import NamedTuple

from danish.storage import Placing, Store, series


class Score(NamedTuple):
    player: Placing  # This is their seat in their latest game.
    wins: int
    losses: int


class Series(NamedTuple):
    games: int
    scores: list[Score]  # the best first


async def series_of(store: Store, channel_id: int, game_id: int) -> Series:
    """The series as it stood after this game. Someone erased is left out. Raises StorageError."""
    games = await store.read(series.up_to, channel_id, game_id)
    players: dict[object, Placing] = {}
    wins, losses = Counter[object](), Counter[object]()
    for game in games:
        # A first place shared in a stalemate is nobody's win.
        won = sum(seat.place == 1 for seat in game.seats) == 1
        for seat in game.seats:
            if key := (seat.name or seat.level) if seat.level else seat.user_id:
                players.setdefault(key, seat)
                wins[key] += won and seat.place == 1
                losses[key] += seat.shithead
    scores = [Score(player, wins[key], losses[key]) for key, player in players.items()]
    return Series(len(games), sorted(scores, key=lambda score: (-score.wins, score.losses)))
