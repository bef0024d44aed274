"""Whether a tournament's people can reach the bot."""

from danish.games import Games
from danish.tournaments import Tournament
from danish.ui.delivery import Delivery


def is_online(games: Games, delivery: Delivery, tournament: Tournament) -> bool:
    """A locked thread is no outage, or one table could hold up all the others for good."""
    tables = map(delivery.of, tournament.games_in_play(games))
    return delivery.is_online(tournament.guild_id) and not any(
        table.outbox.failing or table.outbox.dropped_click for table in tables
    )
