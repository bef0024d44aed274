"""Every message of a game, as delivery asks for them."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from danish.games import Changed, Channel, Private, Table
from danish.games.result import has_result
from danish.i18n import Catalog, catalog_for
from danish.render import draw_table, forget_name
from danish.series import series_of
from danish.standings import Standings
from danish.ui.core import buttons
from danish.ui.core.names import names_of
from danish.ui.core.phrases import until
from danish.ui.core.screen import Notice, Screen
from danish.ui.core.services import Services
from danish.ui.delivery import Focus
from danish.ui.lobby.lobby_screen import lobby_screen
from danish.ui.series.lines import evening_lines

from .hand_screen import hand_key, hand_screen
from .private_screen import private_screen
from .result_screen import result_screen
from .seat_labels import seat_labels
from .table_screen import table_screen


class GameScreens:
    def __init__(self, bot: discord.Client, services: Services) -> None:
        self._bot = bot
        self._services = services
        self._emojis = services.emojis

    async def table(self, news: Changed, png: bytes | None, *, locked: bool) -> Screen:
        table, words = news.table, catalog_for(news.table.setup.language)
        if table.ending:
            _forget_names(table, words)
            screen = await self._result(table, words)
        elif table.phase == "lobby":
            settings = await self._services.games.settings.of(table.place.server_id)
            screen = lobby_screen(table, words, can_call=settings.call_role is not None)
        else:
            screen = table_screen(
                table, news.deadline, png, self._emojis, words, locked=locked, stopped=news.stopped
            )
        extras = [part for extra in self._services.table_extras for part in extra(table, words)]
        return replace(screen, parts=[*screen.parts, *extras]) if extras else screen

    async def private(
        self, news: Changed, png: bytes | None, words: Catalog, focus: Focus, server_id: int | None
    ) -> Screen:
        table, place = news.table, news.table.place
        assert isinstance(place, Private)
        if table.ending:
            _forget_names(table, words)
            return await self._services.private_results[place.kind](table, words, server_id)
        return private_screen(news, png, self._emojis, words, focus)

    def picture(self, table: Table, words: Catalog) -> bytes:
        return draw_table(table.public, seat_labels(table, words), words)

    def hand(self, news: Changed, user_id: int, words: Catalog, focus: Focus) -> Screen:
        return hand_screen(news, user_id, self._emojis, words, focus)

    def hand_key(self, news: Changed, user_id: int) -> object:
        return hand_key(news, user_id)

    @staticmethod
    def alert(news: Changed, people: Sequence[int]) -> Notice:
        words, phase = catalog_for(news.table.setup.language), news.table.phase
        text = words(f"alert.{phase}", mentions=" ".join(f"<@{p}>" for p in people), n=len(people))
        if phase != "lobby":
            text += " " + until(news.deadline, words)
        return Notice(text, [buttons.my_hand(words)], people)

    async def _result(self, table: Table, words: Catalog) -> Screen:
        services, place = self._services, table.place
        assert isinstance(place, Channel)
        changes = await services[Standings].rating_changes(table.id)
        extra = None
        if has_result(table) and not table.organised:
            series = await series_of(services.store, place.id, table.id)
            settings = await services.games.settings.of(place.server_id)
            guild = self._bot.get_guild(place.server_id or 0)
            extra = evening_lines(table, series, settings, guild, words)
        return result_screen(table, changes, self._emojis, words, extra)


def _forget_names(table: Table, words: Catalog) -> None:
    for name in names_of(table.players, words):
        forget_name(name)
