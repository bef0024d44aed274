"""`danish replay`: a recorded game, told in words or as positions."""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from danish.engine import OVERTIME, PublicView
from danish.engine.record import Record, state_json
from danish.i18n import catalog_for
from danish.text.cards import cards_text
from danish.text.narrator import Narrator
from danish.text.rules import differences, rules_name

from .records import last_legal, printable_names, read_records, stand_in_moves

_WORDS = catalog_for("en")
_ENDINGS = {
    "stalemate": "The game ended in a stalemate.",
    "lapsed": "The game lapsed here, because nobody was playing.",
    "forfeit": "The game ended here by forfeit, because the others left.",
}
_ABSENCES = {"left": " (left)", "away": " (away)"}


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "replay",
        help="tell a recorded game in words, and check its moves",
        description="Tell each recorded game move by move, with every hand open.",
        epilog="Exits 0 if every move is legal, 1 if one is not, 2 if FILE is not a record.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="one game record, or one a line; - is standard input"
    )
    parser.add_argument(
        "--json", action="store_true", help="print each game's positions, as a line of JSON"
    )


def run(args: argparse.Namespace) -> int:
    code = 0
    for number, (record, data) in enumerate(read_records(args.file)):
        end, illegal = last_legal(record)
        if illegal:
            code = 1
        if args.json:
            states = map(state_json, islice(record.replay(), len(end.public.history) + 1))
            print(json.dumps({"states": list(states), "illegal": illegal}))
        else:
            print("\n" * bool(number) + "\n".join(_story(record, data, end.public, illegal)))
    return code


def _story(
    record: Record, data: dict[str, Any], end: PublicView, illegal: dict[str, Any] | None
) -> Iterator[str]:
    names, start, rules = printable_names(record), record.start, end.rules
    changes = "; ".join(differences(rules, _WORDS))
    yield f"Rules: {rules_name(rules, _WORDS)}" + (f" ({changes})" if changes else "")
    for seat, name in enumerate(names):
        hand, up, down = (
            cards_text(cards) or "none"
            for cards in (start.hands[seat], start.public.seats[seat].up, start.down[seat])
        )
        yield f"{name}: hand {hand}, face up {up}, face down {down}"
    yield f"Stock: {cards_text(start.stock) or 'none'}"
    yield ""

    narrator, stand_in = Narrator(names, _WORDS, rules), set(stand_in_moves(data))
    for index, event in enumerate(end.history):
        yield f"{index + 1:>4}. {narrator.move(event)}{' (stand-in)' * (index in stand_in)}"
        if event.began_overtime:
            begins = _WORDS("ruling.overtime_begins", n=OVERTIME)
            yield f"      {begins} {_WORDS('ruling.overtime')}"
    if illegal:
        index = illegal["move"]
        yield f'{index + 1:>4}. "{record.moves[index]}" is illegal. {illegal["reason"]}'
    yield ""
    if not illegal and all(type(seat.get("place")) is int for seat in data["seats"]):
        yield from _recorded_ending(data["seats"], str(data.get("ending")), names)
    else:
        yield from _ending(end, names)


def _recorded_ending(seats: list[dict[str, Any]], ending: str, names: list[str]) -> Iterator[str]:
    """An export's places, which put whoever left or stayed away behind those who played on."""
    if ending in _ENDINGS:
        yield _ENDINGS[ending]
    places = [seat["place"] for seat in seats]
    for seat, name in sorted(zip(seats, names, strict=True), key=lambda pair: pair[0]["place"]):
        absence = _ABSENCES.get(str(seat.get("status")), "")
        title = " is the Shithead" if seat.get("shithead") is True else ""
        if places.count(seat["place"]) > 1:
            title = " ties"
        elif seat["place"] == 1 and seat.get("status") != "left":
            title = " wins"
        yield f"Place {seat['place']}: {name}{absence}{title}"


def _ending(end: PublicView, names: list[str]) -> Iterator[str]:
    tied = end.still_in if end.stalled else ()
    for place, seat in enumerate(end.places, 1):
        if seat not in tied:
            title = " wins" if place == 1 else " is the Shithead" if place == len(names) else ""
            yield f"Place {place}: {names[seat]}{title}"
    if end.rules.first_out and end.turn is None:
        yield _WORDS("ruling.first_out")
    if tied:
        yield f"Stalemate: {_WORDS.all_of([names[seat] for seat in tied])} tie."
    if end.turn is not None:
        yield f"The game is unfinished, with {names[end.turn]} to move."
