"""The result of a private game whose message an outage or a restart left in mid-game."""

from dataclasses import replace

from danish.games import Changed, Player, Private, Setup, Table
from danish.storage import FinishedGame, archive
from danish.ui.core.reply import Reply

from .deps import DeliveryDeps, HandOverlay


async def show_private_result(deps: DeliveryDeps, reply: Reply, game_id: int) -> bool:
    """Answer with its last screen, if this is a finished private game of the caller's."""
    game = await deps.store.read(archive.find, game_id)
    if not (game and game.private and any(seat.user_id == reply.user_id for seat in game.seats)):
        return False
    table = _last_table(game, Private(reply.user_id, game.origin.kind))
    news = Changed(table)
    screen = await deps.screens.private(news, None, reply.words, HandOverlay(), reply.server_id)
    await reply.show(
        replace(screen, parts=[f"> {reply.words('solo.ended_meanwhile')}", *screen.parts])
    )
    return True


def _last_table(game: FinishedGame, place: Private) -> Table:
    left = tuple(number for number, seat in enumerate(game.seats) if seat.status == "left")
    players = tuple(
        Player(
            seat.user_id,
            name,
            level=seat.level,
            presence="left" if seat.status == "left" else "here",
            dealt_up=seat.dealt_up,
        )
        for seat, name in zip(game.seats, game.record.names, strict=True)
    )
    return Table(
        game.id,
        place,
        Setup.from_json(game.setup),
        players,
        game.started_at,
        dealt=game.record.end().public,
        stand_in=game.stand_in,
        leavers=left,
        ending=game.ending,
        origin=game.origin,
    )
