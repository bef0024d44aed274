"""Games and screens in every language. SimCord refuses whatever passes Discord's limits."""

import re

import pytest

from danish.i18n import LANGUAGES
from danish.text.lessons import LESSONS
from tests.club import locale_of
from tests.ui.solo.helpers import LOSING, WINNING, play_out, rigged

#: English sentences, and pieces of them between placeholders, that no other language would have.
ENGLISH = {
    piece.strip()
    for entry in LANGUAGES["en"].entries.values()
    for form in ([entry] if isinstance(entry, str) else entry.values())
    for piece in re.split(r"{\w+}", form)
    if len(re.findall(r"[a-z]{2,} ", piece)) >= 3
}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_game_and_every_screen(club, language):
    words, seen = LANGUAGES[language], []
    ann = club.person("ann", administrator=True)
    people = [ann, club.person("bob")]

    async def say(command, **options):
        await club.env.advance_time(0.5)
        seen.append(await club.say(ann, command, **options))
        return seen[-1]

    async def tap(screen, *keys):
        for key in keys:
            await club.env.advance_time(0.5)
            seen.append(screen := await club.tap(ann, screen, words(key)))
        return screen

    with club.speaking(locale_of(language)):
        for number in range(len(LESSONS)):
            seen.append(await club.tap_stale(ann, await say("help"), f"lesson:{number}"))
        await tap(await say("settings"), "setup.tab.table", "setup.tab.server")
        await club.lobby(people)
        seen.append(club.table())
        await tap(club.table(), "button.seats")
        questions = [f"setup.tab.{tab}" for tab in ("house", "play", "pickup", "deal")]
        await tap(club.table(), "button.setup", *questions)
        await say("start")
        for person in people:
            await club.tap(person, club.hand(person), "ready")
        await club.rig(people, ["9C 9D 4C", "KC 5D 6H"], down=["AC", "5C"])
        for command in ("table", "rules", "hint", "hand"):
            await say(command)
        assert words("hand.turn") in seen[-1].text
        await say("play", move="K")
        await club.finish(people, sensibly=True)
        seen += [club.table(), club.hand(ann)]
        await tap(club.table(), "button.log")
        for command in ("leaderboard", "stats", "history", "replay", "privacy", "tournaments"):
            await say(command)
        for hands in (WINNING, LOSING):
            seen += [await rigged(club, ann, hands), await play_out(club, ann)]
        await say("tournament")
        await say("join")
        await say("stop")

    shown = "\n".join(screen.text for screen in filter(None, seen))
    assert words("unexpected") not in shown and not re.search(r"{\w+}", shown)
    english = [piece for piece in ENGLISH if piece in shown]
    assert len(english) > 30 if language == "en" else english == []


async def test_a_french_player_at_a_german_table(club):
    french, german = LANGUAGES["fr"], LANGUAGES["de"]
    jonas, amelie = club.person("jonas"), club.person("amelie")
    with club.speaking("de"):
        await club.begin([jonas, amelie])
    with club.speaking("fr"):
        await club.rig([amelie, jonas], ["KC KD 4H", "AC AD 5C"])
        assert french("hand.turn") in club.hand(amelie).text
        rules = await club.say(amelie, "rules")
        await club.say(amelie, "play", move="deux rois")
    assert french("rules.goal") in rules.text and german("rules.goal") not in rules.text
    assert club.live().public.pile == ("KC", "KD")
    assert french("hand.waiting") in club.hand(amelie).text
    assert german("table.turn", name="**jonas**") in club.table().text
