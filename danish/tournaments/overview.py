"""Where a tournament stands, worked out afresh from its finished games."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

from danish.storage import tournaments as stored
from danish.storage.tournaments import Person, Played

from . import scoring
from .scoring import Result, Score
from .tournament import Seating, Tournament


class Outcome(NamedTuple):
    """How a table's game ended."""

    game_id: int
    voided: bool
    places: Result


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    people: Mapping[int, Person]  # the entrants and the organiser
    outcomes: Mapping[tuple[int, int], Outcome]  # by round and thread
    scores: list[Score]  # best first

    def outcome(self, table: Seating) -> Outcome | None:
        """Of a table in the latest round."""
        return self.outcomes.get((self.tournament.round, table.thread_id))

    def person_of(self, user_id: int) -> int | None:
        return next((key for key, p in self.people.items() if p.user_id == user_id), None)

    def rank_of(self, person: int | None) -> int | None:
        return next((n for n, s in enumerate(self.scores, 1) if s.person == person), None)

    @property
    def champion(self) -> int | None:
        """None unless it ran its course, with at least one game that counts."""
        decided = self.tournament.ending in ("final", "too_few", "no_threads")
        counted = any(not outcome.voided for outcome in self.outcomes.values())
        return self.scores[0].person if decided and counted else None


def overview(db: Connection, tournament: Tournament) -> Overview:
    entrants = [entrant.person for entrant in tournament.entrants]
    games = {(game.round, game.channel_id): game for game in stored.played(db, tournament.id)}
    outcomes = {
        (number, table.thread_id): Outcome(game.id, game.voided, _places(game, table))
        for number, tables in enumerate(tournament.dealt, 1)
        for table in tables
        if (game := games.get((number, table.thread_id)))
    }
    final_round = tournament.round if tournament.final else None
    counted = [(number, each.places) for (number, _), each in outcomes.items() if not each.voided]
    draw = sorted(entrants, key=lambda person: Random(tournament.seed + person).random())
    scores = scoring.standings(draw, (places for n, places in counted if n != final_round))
    if tournament.final:
        final = next((places for n, places in counted if n == final_round), {})
        scores = scoring.after_final(scores, tournament.tables[0].people, final)
    people = stored.named(db, [tournament.organiser, *entrants])
    return Overview(tournament, people, outcomes, scores)


def find(db: Connection, guild_id: int, tournament_id: int) -> Overview | None:
    document = stored.find(db, guild_id, tournament_id)
    return overview(db, Tournament.from_document(document)) if document else None


def reigning(db: Connection, guild_id: int) -> Overview | None:
    """The server's latest tournament that has a champion."""
    past = (find(db, guild_id, tournament_id) for tournament_id in stored.past(db, guild_id))
    return next((each for each in past if each and each.champion is not None), None)


def places_of(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Where a person came in each of their tournaments that has a champion."""
    places = []
    for document in stored.entered_by(db, guild_id, user_id):
        each = overview(db, Tournament.from_document(document))
        if each.champion is not None and (rank := each.rank_of(each.person_of(user_id))):
            places.append(rank)
    return places


def _places(game: Played, table: Seating) -> Result:
    """The seat of someone erased in mid-game names nobody, so it goes to whoever is missing."""
    known = {person: place for person, place in game.places if person in table.people}
    missing = (person for person in table.people if person not in known)
    nameless = (place for person, place in game.places if person not in known)
    return known | dict(zip(missing, nameless, strict=False))
