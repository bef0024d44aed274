"""Set positions shown in a browser, for measuring and for screenshots.

The bot runs in this process, so that a game can be rigged and played without the page's help.
"""

from contextlib import asynccontextmanager
from io import BytesIO

from PIL import Image
from playwright.async_api import async_playwright
from simcord.backend.cdn import CDN_BASE

from danish.cli.demo.live import InProcessMediaWorker
from danish.engine import DANISH
from danish.games import Actor
from danish.render.cards import card_emojis
from tests.club import open_club

from . import chromium
from .driver import QUIET, SETTLED, WIDTH

_NAMES = ("Anna", "Marco", "Giulia 🌸", "Tom", "Alessandro")
_UP = ["2H QS KC", "JK JC AD", "2D 3D AS", "10C KH QD", "3C AH 8S"]
_STOCK = "8C KD 2C 3S 8D 8H 2S 3H 10S 10D 4S 5S"
_REVISION = "window.simcordPreview.publishedRevision"
_SHOWING = """ids => {
    const all = [...document.querySelectorAll("article.channel-message")];
    return all.map(message => message.dataset.messageId).join() === ids.join()
        && [...document.querySelectorAll("article img")].every(image => image.naturalWidth);
}"""
_EXTENT = """all => {
    const y = all[0].getBoundingClientRect().top;
    return {y, height: all.at(-1).getBoundingClientRect().bottom - y};
}"""


class Stage:
    def __init__(self, club, people, preview, page):
        self.club, self.people, self._preview, self._page = club, people, preview, page
        self._messages = page.locator("article.channel-message")

    async def seat(self, hands, *, rules=DANISH, stock=_STOCK):
        """Begin a new game between as many people as there are hands, and give those people."""
        club, people = self.club, self.people[: len(hands)]
        if table := club.live():
            await club.as_bot(club.games.stop(table.id, Actor(people[0].id, moderator=True)))
        up, down = _UP[: len(hands)], ["4H 5C 6H"] * len(hands)
        await club.rig(people, hands, up=up, down=down, stock=stock, rules=rules)
        return people

    async def look(self, person, *messages):
        """Show a person only these messages, as if the rest were gone. Gives their height."""
        club, page, wanted = self.club, self._page, {message.id for message in messages}
        stored = club.env.backend.messages
        everything = stored[club.channel.id]
        stored[club.channel.id] = {key: m for key, m in everything.items() if key in wanted}
        await self._refresh()
        if await page.evaluate("window.simcordPreview.viewerId") != str(person.id):
            await page.locator("#viewer-picker").select_option(str(person.id))
        await page.wait_for_function(f"() => window.simcordPreview.viewerId === '{person.id}'")
        await page.wait_for_function(SETTLED)
        await page.wait_for_function(_SHOWING, arg=sorted(map(str, wanted)))
        stored[club.channel.id] = everything
        return (await self._messages.evaluate_all(_EXTENT))["height"]

    async def evaluate(self, script, argument):
        return await self._page.evaluate(script, argument)

    async def screenshot(self):
        """The messages last looked at."""
        clip = await self._messages.evaluate_all(_EXTENT) | {"x": 0, "width": WIDTH}
        return Image.open(BytesIO(await self._page.screenshot(clip=clip))).convert("RGB")

    async def _refresh(self):
        """Redraw the page and wait for it, since it refuses an action while it is behind."""
        before = await self._page.evaluate(_REVISION)
        await self._preview.refresh()
        await self._page.wait_for_function(f"() => {_REVISION} > {before}")
        await self._page.wait_for_function(SETTLED)


@asynccontextmanager
async def stage(database, scale=1, emojis=()):
    """`emojis` are those of another bot, whose messages are to be shown."""
    async with open_club(database) as club, async_playwright() as playwright:
        backend, pictures = club.env.backend, dict(card_emojis())
        backend.bot_user.name = "Danish"
        backend.application_emojis.update(emojis)
        people = [club.person(name, manage_messages=True) for name in _NAMES]
        assets = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", pictures[emoji.name])
            for emoji in backend.application_emojis.values()
        }
        options = {"viewers": people, "layout": "channel", "assets": assets}
        async with club.env.preview(club.channel, **options) as preview:
            preview._media_worker = InProcessMediaWorker()
            browser = await playwright.chromium.launch(executable_path=chromium.find(), args=QUIET)
            size = {"width": WIDTH, "height": 1200}
            page = await browser.new_page(viewport=size, device_scale_factor=scale, bypass_csp=True)
            await page.goto(preview.url)
            await page.wait_for_function(SETTLED)
            # The preview's closed drawer casts a shadow over the channel.
            await page.add_style_tag(content="#messages-sidebar { display: none }")
            yield Stage(club, people, preview, page)
            await browser.close()
