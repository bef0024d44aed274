"""The demo in a real browser, at the width of a phone."""

import re
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from danish.i18n import catalog_for
from danish.storage import every_game
from tests.cli.processes import PYTHON, environment

from .driver import WIDTH, demo, phone

# The elements that reach past the right-hand edge of the screen.
OVERFLOWING = f"""all => all.filter(e => e.getBoundingClientRect().right > {WIDTH} + 0.5)
    .map(e => e.outerHTML.slice(0, 200))"""
DRAWN = "all => all.filter(e => e.naturalWidth).map(e => e.naturalWidth)"

expect.set_options(timeout=30_000)


def quiet(log):
    return all(" INFO " in line for line in log.splitlines())


def test_a_whole_game_by_clicking(tmp_path):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        screen.tap("Start")
        screen.tap("Ready")
        taps = 0
        for _ in screen.turns("Anna"):
            taps += 1
            assert not screen.messages.locator("button, img").evaluate_all(OVERFLOWING)
        verdict = screen.table.inner_text()
        assert running.interrupt() == 0 and quiet(running.log), running.log

    (saved,) = every_game(tmp_path / "data" / "demo.db")
    record = saved.record
    end, anna = record.end().public, record.names.index("Anna")
    assert end.turn is None and taps >= sum(e.seat == anna and bool(e.cards) for e in end.history)
    assert (
        "A draw" if end.stalled else "Anna wins" if end.places[0] == anna else "🤖 wins"
    ) in verdict


@pytest.mark.installed
def test_a_computer_moves_by_itself_and_the_game_outlasts_the_demo(tmp_path):
    with demo(tmp_path) as running, phone(running.url) as screen:
        screen.command("start")
        screen.tap("Ready")
        for _ in screen.turns("Anna"):
            if re.search(r"🤖 (plays|picks up)", screen.table.inner_text()):
                break
        moves = screen.moves().all_inner_texts()
        expect(screen.table).to_contain_text("Anna to play")
        screen.settle()
        assert max(screen.table.locator("img").evaluate_all(DRAWN)) > WIDTH, "no table picture"
        assert screen.turn.locator("img").evaluate_all(DRAWN), "no card emojis"
        assert running.interrupt() == 0 and quiet(running.log), running.log

    # The channel starts empty, so the bot warns that its table is gone and posts another.
    with demo(tmp_path) as running, phone(running.url) as screen:
        expect(screen.table).to_contain_text("Anna to play")
        screen.tap("My hand")
        assert screen.moves().all_inner_texts() == moves
        assert running.interrupt() == 0 and "ERROR" not in running.log, running.log


def test_each_person_has_their_own_view_and_rights(tmp_path):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        screen.become("Marco")
        screen.tap("Join")
        expect(screen.table).to_contain_text("Marco")
        screen.become("Anna")
        screen.tap("Start")
        expect(screen.buttons("Ready")).to_have_count(1)
        screen.command("settings")
        expect(screen.messages.last).to_contain_text(re.compile("settings", re.IGNORECASE))
        screen.become("Giulia")
        expect(screen.table).to_have_count(1)
        expect(screen.messages.filter(has_text="Only you can see this")).to_have_count(0)


def test_people_are_seated_and_speak_the_language_asked_for(tmp_path):
    options = "--people", "5", "--language", "it"
    with demo(tmp_path, *options, pace=0) as running, phone(running.url) as screen:
        screen.become("Sara")
        expect(screen.messages.first).to_contain_text(re.compile("Anna.*Marco.*Sara", re.DOTALL))
        expect(screen.messages.last).to_contain_text("Hai un posto")


def test_a_menu_shows_what_its_message_says_after_an_edit(tmp_path):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        screen.tap("Rules")
        screen.choose("Pub rules")
        expect(screen.menus.first).to_contain_text("Pub rules")
        # Another page has another menu in the same place.
        screen.tap("Customise")
        screen.tap("Stuck")
        expect(screen.menus.first).to_contain_text("Pick up at will")
        screen.tap("Play")
        expect(screen.menus.first).to_contain_text(re.compile("any number", re.IGNORECASE))
        screen.tap("Cards")
        screen.tap("9 reverses")
        screen.tap("Presets")
        expect(screen.menus.first).not_to_contain_text("Pub rules")


def test_send_stays_on_screen_beside_a_long_description(tmp_path):
    with demo(tmp_path, pace=0) as running, phone(running.url) as screen:
        for name in ("play", "solo", "daily"):
            screen.pick_command(name)
            assert not screen.page.locator("#channel-composer button").evaluate_all(OVERFLOWING)
            expect(screen.page.locator("#send-message")).to_be_in_viewport(ratio=1)
            screen.page.locator(".command-context-close").click()


@pytest.mark.parametrize("options", [(), ("--database", "both.db")])
def test_a_tournament_opens_after_the_other_demo_and_leaves_its_lobby(tmp_path, options):
    for scene, text in ((["--people", "2"], "Marco"), (["--tournament"], "Nils"), ([], "Marco")):
        with demo(tmp_path, *options, *scene, pace=0) as running, phone(running.url) as screen:
            public = screen.messages.filter(has=screen.buttons("Join"))
            expect(public).to_contain_text(text)
            assert ("tournament" in public.inner_text().lower()) == ("--tournament" in scene)
            assert running.interrupt() == 0 and "ERROR" not in running.log, running.log


def test_a_tournaments_round_outlasts_the_demo(tmp_path):
    my_hand, ready = map(catalog_for("it"), ("button.hand", "button.ready"))
    options = "--tournament", "--language", "it"
    with demo(tmp_path, *options, pace=0.2) as running, phone(running.url) as screen:
        expect(screen.messages.filter(has_text="Pablo")).to_have_count(1)
        screen.command("join")
        screen.command("start")
        screen.tap(my_hand)
        expect(screen.buttons(ready)).to_have_count(1)
        hand = screen.messages.last.locator("button.component-button").all_text_contents()
        assert running.interrupt() == 0

    with demo(tmp_path, *options, pace=0.2) as running, phone(running.url) as screen:
        screen.tap(my_hand)
        expect(screen.messages.last.locator("button.component-button")).to_have_text(hand)
        assert running.interrupt() == 0 and "ERROR" not in running.log, running.log


def test_a_port_that_is_taken_is_named_and_the_real_database_is_not_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [PYTHON, "-m", "danish", "demo", "--no-browser", "--port", port],
            cwd=tmp_path,
            env=environment(DANISH_DB="real.db"),
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert done.returncode == 1 and f"Port {port} is in use" in done.stderr
    assert [path.name for path in tmp_path.rglob("*.db")] == ["demo.db"]
