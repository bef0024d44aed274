"""Every message of a game, put together from the features' screens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord

from danish.daily import DailyDeals
from danish.games import Changed, Channel, Table
from danish.games.result import has_result
from danish.i18n import Catalog, catalog_for
from danish.origin import Daily, Round
from danish.render.table import draw_table
from danish.render.text import forget_name
from danish.series import series_of
from danish.settings import Settings
from danish.standings import Standings
from danish.storage import Store, solo_records, tournaments
from danish.tournaments.service import Tournaments
from danish.tournaments.tournament import Tournament
from danish.ui.alone.daily import daily_result
from danish.ui.alone.solo_screens import solo_result
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import Notice, Screen
from danish.ui.delivery import HandOverlay
from danish.ui.guide.first_deal import first_deal_tip
from danish.ui.lobby.lobby_screen import lobby_screen
from danish.ui.play.evening import Evening, evening_lines
from danish.ui.play.hand_screen import hand_key, hand_screen
from danish.ui.play.ping import ping
from danish.ui.play.private_screen import private_screen
from danish.ui.play.result_screen import result_screen
from danish.ui.play.table_screen import table_screen
from danish.ui.tournament.phrases import standings_button
from danish.ui.tournament.screens import points_won, table_footer
from danish.ui.widgets.names import names_of
from danish.ui.widgets.position import seat_labels


@dataclass(frozen=True)
class GameScreens:
    bot: discord.Client
    store: Store
    settings: Settings
    standings: Standings
    tournaments: Tournaments
    daily: DailyDeals
    emojis: CardEmojis

    async def table(self, news: Changed, png: bytes | None) -> Screen:
        table, words = news.table, catalog_for(news.table.setup.language)
        if table.ending:
            _forget_names(table, words)
            screen = await self._result(table, words)
        elif table.phase == "lobby":
            settings = await self.settings.of(table.place.server_id)
            screen = lobby_screen(table, words, can_call=settings.call_role is not None)
        else:
            screen = table_screen(table, news.deadline, png, self.emojis, words, news.pauses)
        footer = table_footer(self.tournaments, table, words)
        return replace(screen, parts=[*screen.parts, footer]) if footer else screen

    async def private(
        self,
        news: Changed,
        png: bytes | None,
        words: Catalog,
        overlay: HandOverlay,
        server_id: int | None,
    ) -> Screen:
        table, emojis = news.table, self.emojis.read_in(words)
        user_id = table.opener.user_id or 0
        if not table.ending:
            screen = private_screen(news, png, emojis, words, overlay)
            return await self._with_tip(screen, table, user_id, words)
        _forget_names(table, words)
        if isinstance(table.origin, Daily) and user_id:
            day, today = table.origin.day, self.daily.today()
            return await daily_result(self.store, user_id, day, today, words, server_id)
        records = await self.store.read(solo_records.of_person, user_id)
        return solo_result(table, records, emojis, words)

    def picture(self, table: Table, words: Catalog) -> bytes:
        return draw_table(table.public, seat_labels(table, words), words)

    async def hand(
        self, news: Changed, user_id: int, words: Catalog, overlay: HandOverlay
    ) -> Screen:
        screen = hand_screen(news, user_id, self.emojis.read_in(words), words, overlay)
        return await self._with_tip(screen, news.table, user_id, words)

    def hand_key(self, news: Changed, user_id: int) -> object:
        return hand_key(news, user_id)

    @staticmethod
    def alert(news: Changed, people: Sequence[int]) -> Notice:
        return ping(news, people)

    async def _with_tip(self, screen: Screen, table: Table, user_id: int, words: Catalog) -> Screen:
        tip = await first_deal_tip(self.store, table, user_id, words)
        # The first part has the answer to a tap, such as a hint, which stays on top.
        notes, *rest = screen.parts
        return replace(screen, parts=[notes, tip, *rest]) if tip else screen

    async def _result(self, table: Table, words: Catalog) -> Screen:
        place = table.place
        assert isinstance(place, Channel)
        changes = await self.standings.rating_changes(table.id)
        extra = Evening()
        if isinstance(origin := table.origin, Round):
            extra = Evening(onward=[standings_button(origin.tournament, words)])
            saved = await self.store.read(tournaments.find, place.guild_id or 0, origin.tournament)
            if saved and has_result(table):
                points = points_won(Tournament.from_document(saved), table, words)
                extra = extra._replace(scores=points)
        elif has_result(table) and origin.is_casual:
            series = await series_of(self.store, place.id, table.id)
            settings = await self.settings.of(place.server_id)
            guild = self.bot.get_guild(place.server_id or 0)
            extra = evening_lines(table, series, settings, guild, words)
        return result_screen(table, changes, self.emojis, words, extra)


def _forget_names(table: Table, words: Catalog) -> None:
    for name in names_of(table.players, words):
        forget_name(name)
