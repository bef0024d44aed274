"""/help, and where the guided game leads."""

import re

import pytest

from danish.i18n import LANGUAGES
from danish.text.lessons import LESSONS
from tests.club import locale_of
from tests.ui.solo.helpers import saved


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_names_every_command(club, language):
    with club.speaking(locale_of(language)):
        screen = await club.say(club.person("ann"), "help")
    commands = {command.name for command in club.env.bot.tree.get_commands()}
    assert set(re.findall(r"/(\w+)", screen.text)) == commands - {"help", "rules"}


async def test_the_guided_game_leads_into_an_easy_solo_game(club):
    ann = club.person("ann")
    last = await club.tap_stale(ann, await club.say(ann, "help"), f"lesson:{len(LESSONS) - 1}")
    done = await club.tap(ann, last, "Flip #1")
    game = await club.tap(ann, done, "Play for real")
    assert game.id == done.id and "Ready" in game.labels and club.messages() == []
    assert {player.level for player in saved(club.config.database, ann).table.players} == {
        None,
        "easy",
    }
