"""The menus that change a Setup: a lobby's, or a server's defaults.

`scope` is the lobby's game id, or SERVER.
"""

from discord import ButtonStyle

from danish.engine import PRESETS, RANKS, Power, Rank, preset_name
from danish.games import Setup
from danish.games.setup import CLOCKS
from danish.i18n import LANGUAGES, Catalog
from danish.ui.core.phrases import house_rules
from danish.ui.core.screen import GREEN, Button, Menu, Option, Part, Screen, control_id, lines

SERVER = 0
JOKERS = ("eight", "eight_no_skip", "glass", "none")


def setup_screen(scope: int, page: str, setup: Setup, words: Catalog, note: str = "") -> Screen:
    """`page` is "rules", "table", "house", or the rank whose power is being chosen."""
    form = _Form(scope, page, words)
    if page == "rules":
        body = _variants(form, setup)
    elif page == "table":
        body = _table(form, setup)
    else:
        body = _house(form, setup, page if page in RANKS else None)
    changes = " · ".join(house_rules(setup, words)) or words("setup.no_changes")
    return Screen(
        [heading(scope, words, note), f"-# {changes}", *body, tabs(scope, page, words)], GREEN
    )


def heading(scope: int, words: Catalog, note: str) -> str:
    return lines(note and f"> {note}", words("setup.server" if scope == SERVER else "setup.lobby"))


def tabs(scope: int, page: str, words: Catalog) -> list[Button]:
    current = "house" if page in RANKS else page
    names = ["rules", "house", "table", *["server"] * (scope == SERVER)]
    return [
        Button(
            words(f"setup.tab.{name}"), control_id("setup", scope, name), disabled=name == current
        )
        for name in names
    ]


class _Form:
    def __init__(self, scope: int, page: str, words: Catalog) -> None:
        self.scope = scope
        self.page = page
        self.words = words

    def menu(self, key: str, options: list[Option]) -> Menu:
        return Menu(
            control_id("set", self.scope, self.page, key), self.words(f"setup.{key}"), options
        )

    def switch(self, key: str, on: bool) -> Button:
        """Its id holds the value wanted, so a double tap does not switch it back."""
        target = control_id("set", self.scope, self.page, key, "off" if on else "on")
        style = ButtonStyle.success if on else ButtonStyle.secondary
        return Button(self.words(f"setup.{key}"), target, style, "✅" if on else "⬜")


def _variants(form: _Form, setup: Setup) -> list[Part]:
    words, rules = form.words, setup.rules
    presets = [
        Option(
            words(f"preset.{name}.name"),
            name,
            words(f"preset.{name}.about"),
            name == preset_name(rules),
        )
        for name in PRESETS
    ]
    return [
        form.menu("preset", presets),
        [
            form.switch("ace", rules.power.get("A") is Power.TARGET),
            form.switch("nine", rules.power.get("9") is Power.REVERSE),
        ],
        [
            form.switch("no_jokers", rules.jokers == "none"),
            form.switch("winner_shuffles", setup.winner_shuffles),
        ],
        []
        if form.scope == SERVER
        else [Button(words("setup.read"), control_id("rules"), emoji="📖")],
    ]


def _table(form: _Form, setup: Setup) -> list[Part]:
    words = form.words
    clocks = [
        Option(f"⏱️ {words(f'clock.{clock}')}", str(clock), chosen=clock == setup.clock)
        for clock in CLOCKS
    ]
    languages = [
        Option(each("language"), code, chosen=code == setup.language)
        for code, each in LANGUAGES.items()
    ]
    if form.scope == SERVER:
        languages.insert(0, Option(words("setup.openers"), "-", chosen=not setup.language))
    return [
        form.menu("clock", clocks),
        form.menu("language", languages),
        [form.switch("pictures", setup.pictures), form.switch("hints", setup.hints)],
    ]


def _house(form: _Form, setup: Setup, chosen: Rank | None) -> list[Part]:
    words, rules = form.words, setup.rules

    def power_of(rank: Rank) -> str:
        return rules.power.get(rank, "none")

    def named(rank: Rank, power: str) -> str:
        return words("differs.power", rank=rank, power=words(f"power.{power}.name"))

    ranks = [Option(named(rank, power_of(rank)), rank, chosen=rank == chosen) for rank in RANKS]
    powers = chosen and [
        Option(named(chosen, power), power, words(f"power.{power}.does"))
        for power in ("none", *Power)
    ]
    jokers = [
        Option(f"🃏 {words(f'jokers.{kind}.name')}", kind, chosen=kind == rules.jokers)
        for kind in JOKERS
    ]
    return [
        Menu(control_id("setup", form.scope), words("setup.rank"), ranks),
        form.menu("power", powers) if powers else None,
        form.menu("jokers", jokers),
        [
            form.switch("match_count", rules.match_count),
            form.switch("attacker_leads", rules.after_pickup == "attacker"),
            form.switch("free_pickup", rules.free_pickup),
        ],
    ]
