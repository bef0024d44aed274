"""Where a tournament stands, worked out afresh from its finished games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from sqlite3 import Connection
from typing import Literal, NamedTuple

from danish.storage import tournaments as stored
from danish.storage.tournaments import Person, Played

from . import scoring
from .scoring import Result, Score
from .tournament import FINALISTS, Seating, Tournament


class Outcome(NamedTuple):
    """How a table's game ended."""

    game_id: int
    voided: bool
    result: Result
    leavers: set[int]  # These people gave up their place in the game.


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    people: Mapping[int, Person]  # the entrants and the organiser
    outcomes: Mapping[tuple[int, int], Outcome]  # by round and thread
    scores: list[Score]  # best first
    played: set[int]  # those who have taken part in a game themselves
    champion: int | None = None  # None unless it ran its course, and somebody earned the title
    passed_over: bool = False  # whether the champion was behind someone who did not stay

    def outcome(self, table: Seating) -> Outcome | None:
        """The table must be one of the latest round's."""
        return self.outcomes.get((self.tournament.round, table.thread_id))

    def person_of(self, user_id: int) -> int | None:
        return next((key for key, p in self.people.items() if p.user_id == user_id), None)

    def rank_of(self, person: int | None) -> int | None:
        return next((n for n, s in enumerate(self.scores, 1) if s.person == person), None)

    @property
    def best_still_in(self) -> list[int]:
        """These would play the final if it were dealt now."""
        return [s.person for s in self.scores if s.person in self.tournament.playing][:FINALISTS]

    @property
    def has_results(self) -> bool:
        return any(not outcome.voided for outcome in self.outcomes.values())

    @property
    def podium(self) -> list[int]:
        """A medal is only for someone who played."""
        best = [score.person for score in self.scores[:3]] if self.champion is not None else []
        return list(takewhile(self.played.difference(self.tournament.removed).__contains__, best))

    def dropped(self, person: int) -> Literal["left", "away"] | None:
        """A finalist who went out before leaving had nothing left to stay for."""
        tournament, entrant = self.tournament, self.tournament.entrant(person)
        final = self.outcome(tournament.tables[0]) if tournament.final else None
        if person in tournament.removed:
            return "left"
        if final and not final.voided and person in final.result.played - final.leavers:
            return None
        return entrant.dropped if entrant else None


def overview(db: Connection, tournament: Tournament) -> Overview:
    entrants = [entrant.person for entrant in tournament.entrants]
    games = {(game.round, game.channel_id): game for game in stored.played(db, tournament.id)}
    outcomes = {
        (number, table.thread_id): _outcome(game, table)
        for number, tables in enumerate(tournament.dealt, 1)
        for table in tables
        if (game := games.get((number, table.thread_id)))
    }
    final_round = tournament.round if tournament.final else None
    counted = [(number, each.result) for (number, _), each in outcomes.items() if not each.voided]
    moved = {person for tables in tournament.dealt for table in tables for person in table.moved}
    draw = sorted(entrants, key=lambda person: Random(tournament.seed + person).random())
    scores = scoring.standings(draw, (result for n, result in counted if n != final_round), moved)
    if tournament.final:
        final = next((result.places for n, result in counted if n == final_round), {})
        scores = scoring.after_final(scores, tournament.tables[0].people, final)
    people = stored.named(db, [tournament.organiser, *entrants])
    played = moved.union(*(result.played for _, result in counted))
    return _crowned(Overview(tournament, people, outcomes, scores, played))


def _crowned(current: Overview) -> Overview:
    """With its champion, if it has one, at the head of the standings."""
    tournament, scores = current.tournament, current.scores
    if tournament.ending not in ("final", "too_few", "no_threads") or not current.has_results:
        return current
    if not tournament.champion_must_stay:
        return replace(current, champion=scores[0].person, played={s.person for s in scores})
    champion = _best_who_stayed(current)
    return replace(
        current,
        champion=champion,
        passed_over=champion not in (None, scores[0].person),
        scores=sorted(scores, key=lambda score: score.person != champion),
    )


def _best_who_stayed(current: Overview) -> int | None:
    """Of those who played. Failing that someone who fell away, and a leaver only if all left."""
    tournament, everyone = current.tournament, [score.person for score in current.scores]
    contenders = [
        person
        for person in everyone
        if person in current.played and (tournament.table_of(person) or not tournament.final)
        if person not in tournament.removed
    ]
    ranked = [p for reason in (None, "away") for p in contenders if current.dropped(p) == reason]
    all_left = all(current.dropped(person) == "left" for person in everyone)
    return next(iter(contenders if all_left else ranked), None)


def find(db: Connection, guild_id: int, tournament_id: int) -> Overview | None:
    document = stored.find(db, guild_id, tournament_id)
    return overview(db, Tournament.from_document(document)) if document else None


def last_seated_in(db: Connection, tournament: Tournament, thread_id: int) -> tuple[int, ...]:
    """Give the people who had this thread before the latest round, perhaps on an earlier night."""
    document = stored.last_to_use(db, tournament.guild_id, thread_id, tournament.id)
    rounds = (
        *(Tournament.from_document(document).dealt if document else ()),
        *tournament.dealt[:-1],
    )
    tables = (table for tables in reversed(rounds) for table in tables)
    return next((table.people for table in tables if table.thread_id == thread_id), ())


def reigning(db: Connection, guild_id: int) -> Overview | None:
    """The server's latest tournament that has a champion."""
    past = (find(db, guild_id, tournament_id) for tournament_id in stored.past(db, guild_id))
    return next((each for each in past if each and each.champion is not None), None)


def places_of(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Where a person came in each tournament that they played in and that has a champion."""
    places = []
    for document in stored.entered_by(db, guild_id, user_id):
        each = overview(db, Tournament.from_document(document))
        person = each.person_of(user_id)
        if each.champion is not None and person in each.played and (rank := each.rank_of(person)):
            places.append(rank)
    return places


def _outcome(game: Played, table: Seating) -> Outcome:
    """The seat of someone erased in mid-game names nobody, so it goes to whoever was dealt it."""
    known = {seat.person: seat for seat in game.seats if seat.person in table.people}
    missing = (person for person in table.people if person not in known)
    nameless = (seat for seat in game.seats if seat.person not in known)
    seats = known | dict(zip(missing, nameless, strict=False))
    result = Result(
        {person: seat.place for person, seat in seats.items()},
        {person for person, seat in seats.items() if seat.no_show},
    )
    leavers = {person for person, seat in seats.items() if seat.left}
    return Outcome(game.id, game.voided, result, leavers)
