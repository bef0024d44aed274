"""What each announcement says, from what is stored now. None means that there is nothing to say."""

from datetime import date

from danish.i18n import Catalog
from danish.standings import seasons
from danish.storage import daily, upkeep
from danish.ui.core.screen import Screen
from danish.ui.routing.services import Services
from danish.ui.widgets.standings import Wording

from .screens import daily_screen, season_screen


async def draw_day(services: Services, guild_id: int, day: date, words: Catalog) -> Screen | None:
    board = await services.store.browse(daily.board, guild_id, day)
    unnamed = await services.store.browse(daily.unnamed_among, [row.user_id for row in board])
    return daily_screen(day, board, unnamed, words) if board else None


async def draw_season(
    services: Services, guild_id: int, season: int, wording: Wording
) -> Screen | None:
    """The last results and any void are counted first."""
    await services.standings.update(guild_id)
    await upkeep.finish_recount(services.store, guild_id)
    podium = await services.store.browse(seasons.podium, guild_id, season)
    return season_screen(season, podium, wording) if podium.best else None
