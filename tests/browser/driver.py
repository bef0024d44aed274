"""The demo as a process, and a phone to play it on.

with demo(folder) as running, phone(running.url) as screen:
    screen.tap("Start")
    screen.tap("Ready")
"""

import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.cli.processes import PYTHON, environment

from . import chromium

WIDTH, HEIGHT = 390, 844
_TOOLS = re.compile("Refresh|Hint|Rules|Back|More")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SETTLED = "() => window.simcordPreview?.ready && window.simcordPreview.awaitingRevision === null"


class Demo:
    def __init__(self, process, log):
        self.process, self._log = process, log
        found = next(
            filter(None, (re.search(r"http://\S+", line) for line in process.stdout)), None
        )
        assert found, f"the demo did not start:\n{self.log}"
        self.url = found[0]

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def interrupt(self):
        """Press Ctrl-C, and return the exit code."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


@contextmanager
def demo(folder, *options, pace=1, command=(PYTHON, "-m", "danish")):
    """`danish demo`, run in a folder."""
    log = folder / "demo.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*command, "demo", "--no-browser", *options],
            cwd=folder,
            env=environment(DANISH_PACE=str(pace)),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            yield Demo(process, log)
        finally:
            process.terminate()


@contextmanager
def phone(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=QUIET)
        size = {"width": WIDTH, "height": HEIGHT}
        page = browser.new_page(viewport=size, bypass_csp=True)
        page.goto(url)
        yield Phone(page)
        browser.close()


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article.channel-message")
        self.table = self.messages.filter(has_not_text="Only you can see this").filter(
            has=self.buttons(re.compile("Log|Add computer|Rematch"))
        )
        self.turn = self.messages.filter(has=page.get_by_text("Your turn", exact=True))
        self.menus = page.locator(".select-trigger")
        self.settle()

    def settle(self):
        """Wait until the last action is answered and its pictures are drawn."""
        self.page.wait_for_function(SETTLED)

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def pick_command(self, name):
        self.page.locator("#channel-composer-input").fill(f"/{name}")
        self.page.locator(".command-entry strong").get_by_text(f"/{name}", exact=True).click()

    def command(self, name):
        """Send a slash command, with no options."""
        self.pick_command(name)
        with self._action():
            self.page.locator("#send-message").click()

    def buttons(self, label=None):
        """The buttons that can be pressed, or those of them with this text or pattern."""
        return self.page.locator("button.component-button:enabled", has_text=label)

    def tap(self, button):
        """Press a button, or the lowest one with this text."""
        with self._action():
            (self.buttons(button).last if isinstance(button, str | re.Pattern) else button).click()

    def choose(self, option):
        """Pick this option from the first menu."""
        self.menus.first.click()
        with self._action():
            self.page.locator(".select-option", has_text=option).first.click()

    def moves(self):
        """The buttons of the hand that make a move, or lead to one."""
        return self.turn.locator("button.component-button").filter(has_not_text=_TOOLS)

    def turns(self, *people):
        """Become each of these people as their turn comes, until the game ends.

        It yields with the hand on screen, and then makes the first move offered.
        """
        result = self.table.filter(has=self.buttons("Rematch"))
        me = people[0]
        self.become(me)
        while True:
            awaited = result.or_(self.moves())
            for other in set(people) - {me}:
                awaited = awaited.or_(self.table.filter(has_text=f"{other} to play"))
            awaited.first.wait_for()
            self.settle()
            if result.count():
                return
            if self.moves().count():
                yield me
                self.tap(self.moves().first)
            else:
                me = people[(people.index(me) + 1) % len(people)]
                self.become(me)

    @contextmanager
    def _action(self):
        with self.page.expect_response("**/api/action") as answer:
            yield
        receipt = answer.value.json()
        assert receipt["settlement"] == "settled", receipt["diagnostics"]
        self.settle()
