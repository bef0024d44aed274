"""Buttons that several screens share."""

from discord import ButtonStyle

from danish.games import Table
from danish.i18n import Catalog
from danish.ui.core.screen import Button, control_id


def my_hand(words: Catalog, *game_id: int) -> Button:
    """It opens the game with this id, or else whichever is in the channel."""
    return Button(words("button.hand"), control_id("hand", *game_id), ButtonStyle.primary, "🃏")


def log(game_id: int, words: Catalog) -> Button:
    return Button(words("button.log"), control_id("log", game_id))


def rules(words: Catalog) -> Button:
    return Button(words("button.rules"), control_id("rules"))


def learn(words: Catalog) -> Button:
    return Button(words("button.learn"), control_id("help"), emoji="🎓")


def back_again(game_id: int, words: Catalog) -> Button:
    return Button(words("button.back"), control_id("back", game_id), ButtonStyle.success, "👋")


def agree_to_stop(game_id: int, words: Catalog) -> Button:
    return Button(words("button.stop"), control_id("stop", game_id), ButtonStyle.danger)


def after_the_game(table: Table, words: Catalog) -> list[list[Button]]:
    """Rematch has a row above the buttons that look back."""
    rematch = control_id("rematch", table.id)
    again = [Button(words("button.rematch"), rematch, ButtonStyle.success)]
    return [again if table.origin.is_casual else [], looking_back(table.id, words)]


def looking_back(game_id: int, words: Catalog, *, replay: bool = True) -> list[Button]:
    actions = ("review", "replay", "log") if replay else ("review", "log")
    return [Button(words(f"button.{action}"), control_id(action, game_id)) for action in actions]
