"""The commands that messages name can be tapped."""

import re
from dataclasses import replace

import pytest

from danish.app import command_names
from danish.i18n import LANGUAGES
from danish.ui.core import mentions
from danish.ui.core.screen import MOST_NOTICE, MOST_TEXT, Notice, Screen
from tests.club import locale_of
from tests.sent import fail
from tests.test_catalogues import forms

NEED_A_PERMISSION = {"remove", "settings", "tournament"}


@pytest.fixture(autouse=True)
def fresh_process():
    mentions.learn_commands([])


def ids(club):
    return {each["name"]: each["id"] for each in club.env.backend.commands[None].values()}


async def test_screens_and_refusals_mention_commands_by_their_ids(club):
    ann = club.person("ann")
    for language in LANGUAGES:
        with club.speaking(locale_of(language)):
            screen, refusal = await club.say(ann, "help"), await club.say(ann, "stop")
        named = dict(re.findall(r"</(\w+):(\d+)>", screen.markup))
        shown = set(re.findall(r"/(\w+)", screen.text))
        assert named == {name: ids(club)[name] for name in shown - NEED_A_PERMISSION}
        assert len(named) > 15
        assert f"</join:{ids(club)['join']}>" in refusal.markup


async def test_no_sentence_names_a_command_in_a_way_that_is_missed(club):
    named = re.compile(rf"(?<!<)/({'|'.join(command_names() - NEED_A_PERMISSION)})\b")
    texts = [text for w in LANGUAGES.values() for e in w.entries.values() for text in forms(e)]
    assert sum(bool(named.search(text)) for text in texts) > 400
    assert [text for text in texts if named.search(mentions.with_mentions(text))] == []


async def test_a_players_text_stays_text(club):
    names = ["/join", "a /stop", "\\ /leave `", f"</stop:{ids(club)['stop']}>"]
    await club.lobby([club.person(f"p{n}", nick=name) for n, name in enumerate(names)])
    lobby = club.table().markup
    assert "</" not in lobby
    assert all(name in re.sub(r"\\(.)", r"\1", lobby) for name in names)


async def test_links_code_and_forms_are_left_alone(club):
    text = "https://example.org/help `a /join` 1/8 and/or /nothing"
    assert Notice(text).fields(editing=False)["content"] == text
    assert "</" not in str(list(club.env.backend.commands[None].values()))


async def test_a_full_message_keeps_its_words_and_goes_without_mentions(club):
    notice, screen = "/join ".ljust(MOST_NOTICE, "x"), "/join ".ljust(MOST_TEXT, "x")
    assert Notice(notice).fields(editing=False)["content"] == notice
    assert Screen([screen]).tappable().parts == [screen]


async def test_mentions_follow_a_registration_that_an_outage_delayed(club):
    ann = club.person("ann")
    fail(club, ("PUT", "/applications/*/commands"), 0, 503)
    await club.restart(lambda: mentions.learn_commands([]))
    assert " /join" in (await club.say(ann, "help")).markup
    await club.env.advance_time(61)
    assert "</join:" in (await club.say(ann, "help")).markup


async def test_a_process_that_registers_nothing_asks_until_the_commands_are_there(club):
    registered = club.env.backend.commands.pop(None)
    club.config = replace(club.config, shard_ids=(1,), shard_count=2)
    await club.restart()
    assert mentions.with_mentions("/join") == "/join"
    club.env.backend.commands[None] = registered
    await club.env.advance_time(61)
    assert mentions.with_mentions("/join") == f"</join:{ids(club)['join']}>"
