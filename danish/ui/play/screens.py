"""Every message of a game, as delivery asks for them."""

from collections.abc import Sequence

from danish.games import Changed, Table
from danish.i18n import Catalog, catalog_for
from danish.render import Label, draw_table
from danish.storage import Store
from danish.ui.core import buttons
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.names import names_of
from danish.ui.core.phrases import until
from danish.ui.core.screen import Notice, Screen
from danish.ui.delivery import Focus
from danish.ui.lobby.lobby_screen import lobby_screen

from .hand_screen import hand_key, hand_screen
from .result_screen import result_screen
from .table_screen import table_screen


class GameScreens:
    def __init__(self, store: Store, emojis: CardEmojis) -> None:
        self._store = store
        self._emojis = emojis

    async def table(self, news: Changed, png: bytes | None, *, locked: bool) -> Screen:
        table, words = news.table, catalog_for(news.table.setup.language)
        if table.ending:
            changes = await self._store.rating_changes(table.id)
            return result_screen(table, changes, self._emojis, words)
        if table.phase == "lobby":
            return lobby_screen(table, words)
        return table_screen(table, news.deadline, png, self._emojis, words, locked=locked)

    def picture(self, table: Table) -> bytes:
        words = catalog_for(table.setup.language)
        labels = [
            Label(name, player.username or name, bool(player.level), player.presence != "here")
            for name, player in zip(names_of(table.players, words), table.players, strict=True)
        ]
        return draw_table(table.public, labels, words)

    def hand(self, news: Changed, user_id: int, words: Catalog, focus: Focus) -> Screen:
        return hand_screen(news, user_id, self._emojis, words, focus)

    def hand_key(self, news: Changed, user_id: int) -> object:
        return hand_key(news, user_id)

    def alert(self, news: Changed, people: Sequence[int]) -> Notice:
        words, phase = catalog_for(news.table.setup.language), news.table.phase
        text = words(f"alert.{phase}", mentions=" ".join(f"<@{p}>" for p in people), n=len(people))
        if phase != "lobby":
            text += " " + until(news.deadline, words)
        return Notice(text, [buttons.my_hand(words)], people)
