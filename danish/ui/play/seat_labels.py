"""What the table says of each seat besides its cards, for the picture and the text alike."""

from danish.games import Table
from danish.games.result import no_shows
from danish.i18n import Catalog
from danish.render import Label
from danish.ui.core.names import names_of


def seat_labels(table: Table, words: Catalog) -> list[Label]:
    names, places = names_of(table.players, words), _places_won(table)
    reactions = dict(table.reactions)
    return [
        Label(
            names[seat],
            player.username,
            computer=bool(player.level),
            away=player.presence == "away",
            left=player.has_left,
            place=places.get(seat),
            face=player.face,
            last_loser=player.lost_last,
            reaction=reactions.get(seat, ""),
        )
        for seat, player in enumerate(table.players)
    ]


def _places_won(table: Table) -> dict[int, int]:
    """The places that nothing can change any more, by seat.

    A leaver's or a no-show's stand-in wins nothing.
    An absentee's wins a place only if they come back in time,
    which leaves the later places open too.
    """
    places: dict[int, int] = {}
    for seat in table.public.places:
        if seat in no_shows(table):
            continue
        if table.players[seat].presence == "away":
            break
        if seat not in table.leavers:
            places[seat] = len(places) + 1
    return places
