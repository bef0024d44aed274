"""What a newcomer is shown fits a phone, and the page draws the commands that it names."""

from danish.i18n import LANGUAGES
from tests.club import locale_of

from .staged import stage

SCREEN = 680


async def test_a_first_deal_fits_in_every_language_and_help_has_its_commands(tmp_path):
    heights = {}
    async with stage(tmp_path / "d.db") as shown:
        club, anna = shown.club, shown.people[0]
        await club.lobby(shown.people)
        await club.say(anna, "start", quick=True)
        for language in LANGUAGES:
            with club.speaking(locale_of(language)):
                hand = await club.say(anna, "hand")
            assert hand.text.startswith("💡")
            heights[language] = await shown.look(anna, club.table(), hand)

        await shown.look(anna, await club.say(anna, "help"))
        page = shown._page.locator("article.channel-message")
        assert "/join" in await page.locator(".command-mention").all_inner_texts()
        text = await page.inner_text()
        assert "/settings" in text and "</" not in text and "unavailable" not in text
    assert max(heights.values()) <= SCREEN, heights
