"""How a private game ends."""

from collections.abc import Mapping

from discord import ButtonStyle

from danish.games import Table
from danish.i18n import Catalog
from danish.origin import Solo
from danish.storage import FinishedGame
from danish.storage.solo_records import SoloRecord
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import DIVIDER, GOLD, Button, Notice, Part, Screen, control_id, lines
from danish.ui.widgets import buttons
from danish.ui.widgets.result import award_lines, last_move, outcome, places
from danish.ui.widgets.standings import bold_name, solo_lines

from .ladder import step_up


def solo_result(
    table: Table, records: Mapping[str, SoloRecord], emojis: CardEmojis, words: Catalog
) -> Screen:
    again = Button(words("solo.again"), control_id("solo_again", table.id), ButtonStyle.success)
    share = Button(words("solo.share"), control_id("share_solo", table.id))
    # A second try starts partway through a finished game, so it has no awards, record or Share.
    whole_game = isinstance(table.origin, Solo)
    if table.leavers:
        story: list[Part] = [words("solo.gave_up")]
    else:
        story = [
            outcome(table, words),
            DIVIDER,
            places(table, {}, words),
            lines(last_move(table, emojis, words), award_lines(table, words) * whole_game),
        ]
    levels = {player.level for player in table.players if player.level}
    offer: list[Part] = []
    if whole_game and not table.leavers and (step := step_up(records, levels)):
        beaten, harder = (words(f"level.{level}.name") for level in step)
        target = control_id("solo_again", table.id, step[1])
        move_up = Button(words("solo.try_level", level=harder), target, ButtonStyle.primary)
        offer = [words("solo.offer", level=beaten, next=harder), [move_up]]
    return Screen(
        [
            *story,
            lines(solo_lines(records, levels, words) * whole_game, words("solo.unrated")),
            *offer,
            [again, *[share] * (whole_game and not table.leavers)],
            buttons.looking_back(table.id, words),
        ],
        GOLD,
    )


def shared_result(game: FinishedGame, name: str, words: Catalog) -> Notice:
    (mine,) = (seat for seat in game.seats if not seat.level)
    level = next(seat.level for seat in game.seats if seat.level)
    alone = sum(seat.place == mine.place for seat in game.seats) == 1
    how = "won" if mine.place == 1 and alone else "lost" if mine.shithead else "survived"
    computers = words("solo.computers", n=len(game.seats) - 1, level=words(f"level.{level}.name"))
    facts = {"name": bold_name(name, words), "computers": computers}
    if how == "survived":
        how = "placed" if alone else "tied"
        facts |= {"place": words.ordinal(mine.place), "of": str(len(game.seats))}
    text = words(f"solo.{how}", **facts)
    return Notice(text, [Button(words("solo.try_it"), control_id("solo"))])
