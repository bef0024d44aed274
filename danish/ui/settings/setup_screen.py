"""The menus that change a Setup: a lobby's, or a server's defaults.

`scope` is the lobby's game id, or SERVER. A `page` is "rules" (the presets), "table", a question
of Customise, or the rank whose power is being chosen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from discord import ButtonStyle

from danish.engine import OPTIONS, PRESETS, RANKS, Power, Question, Rules, read_code, rule_code
from danish.games import Setup
from danish.i18n import LANGUAGES, Catalog
from danish.settings.rule_sets import RuleSet
from danish.settings.setup import CLOCKS
from danish.text.rules import option_text, options_of, power_name, summary
from danish.ui.core.screen import (
    DIVIDER,
    GREEN,
    Button,
    Menu,
    Option,
    Part,
    Screen,
    control_id,
    lines,
)
from danish.ui.widgets.names import escape

SERVER = 0
QUESTIONS: tuple[Question, ...] = get_args(Question)
_LONGEST_IN_MENU = 100


def setup_screen(
    scope: int,
    page: str,
    setup: Setup,
    words: Catalog,
    note: str = "",
    saved: Sequence[RuleSet] = (),
    *,
    manager: bool = False,
) -> Screen:
    form = _Form(scope, page, words)
    if page == "rules":
        body, tab = _presets(form, setup.rules, saved, manager), page
    elif page == "table":
        body, tab = _table(form, setup), page
    else:
        body, tab = _customise(form, setup), "house"
    title = lines(heading(scope, words, note), f"📖 {summary(setup.rules, words)}")
    return Screen([title, DIVIDER, *body, DIVIDER, tabs(scope, tab, words)], GREEN)


def saved_screen(scope: int, saved: Sequence[RuleSet], words: Catalog, note: str = "") -> Screen:
    """Where a server's managers save and delete its named rule sets."""
    listed = [f"⭐ **{escape(each.name)}** `{each.code}`" for each in saved]
    options = [Option(each.name, each.code, _about(each, words)) for each in saved]
    return Screen(
        [
            lines(note and f"> {note}", words("saved.title"), words("saved.about")),
            lines(*listed) or words("saved.none"),
            Menu(control_id("unsave", scope), words("saved.delete"), options) if saved else None,
            [
                Button(words("saved.add"), control_id("ask_save", scope), ButtonStyle.success),
                Button(words("saved.back"), control_id("setup", scope)),
            ],
        ],
        GREEN,
    )


def heading(scope: int, words: Catalog, note: str) -> str:
    return lines(note and f"> {note}", words("setup.server" if scope == SERVER else "setup.lobby"))


def tabs(scope: int, current: str, words: Catalog) -> list[Button]:
    names = ["rules", "house", "table", *["server"] * (scope == SERVER)]
    return [_tab(scope, name, current, words) for name in names]


def _tab(scope: int, name: str, current: str, words: Catalog) -> Button:
    style = ButtonStyle.primary if name == current else ButtonStyle.secondary
    target = control_id("setup", scope, name)
    return Button(words(f"setup.tab.{name}"), target, style, disabled=name == current)


@dataclass(frozen=True)
class _Form:
    """Makes the controls of one page."""

    scope: int
    page: str
    words: Catalog

    def menu(self, key: str, options: list[Option], placeholder: str = "") -> Menu:
        target = control_id("set", self.scope, self.page, key)
        return Menu(target, placeholder or self.words(f"setup.{key}"), options)

    def switch(self, key: str, on: bool) -> Button:
        """Its id holds the value wanted, so a double tap does not switch it back."""
        target = control_id("set", self.scope, self.page, key, "off" if on else "on")
        style = ButtonStyle.success if on else ButtonStyle.secondary
        return Button(self.words(f"setup.{key}"), target, style, "✅" if on else "⬜")


def _presets(form: _Form, rules: Rules, saved: Sequence[RuleSet], manager: bool) -> list[Part]:
    words = form.words
    # One entry is ticked: the set saved with this very pace, or else the rules under it.
    ticked = rules if any(each.code == rule_code(rules) for each in saved) else rules.without_quick
    code = rule_code(ticked)
    options = [
        Option(words(f"preset.{name}.name"), name, words(f"preset.{name}.about"), preset == ticked)
        for name, preset in PRESETS.items()
    ]
    options += [
        Option(f"⭐ {each.name}", each.code, _about(each, words), each.code == code)
        for each in saved
    ]
    listed = [
        f"**{escape(each.label)}**{' ✅' * each.chosen}\n-# {each.description}" for each in options
    ]
    row = [Button(words("setup.code"), control_id("ask_code", form.scope))]
    if form.scope != SERVER:
        row.append(Button(words("setup.read"), control_id("rules")))
    if manager:
        row.append(Button(words("setup.saved"), control_id("saved", form.scope)))
    # A lobby has this switch on its own message.
    quick: list[Part] = []
    if form.scope == SERVER:
        quick = [[form.switch("quick", rules.quick)], words("setup.quick_about")]
    return [lines(*listed), form.menu("preset", options), row, *quick]


def _about(saved: RuleSet, words: Catalog) -> str:
    return _for_menu(summary(read_code(saved.code), words))


def _customise(form: _Form, setup: Setup) -> list[Part]:
    words, rules = form.words, setup.rules
    question: Question = next((each for each in QUESTIONS if each == form.page), QUESTIONS[0])
    return [
        [_tab(form.scope, each, question, words) for each in QUESTIONS],
        f"**{words(f'setup.question.{question}')}**",
        *(_powers(form, rules) if question == "cards" else []),
        *(_option_menu(form, rules, name) for name in options_of(question, rules)),
        [form.switch("winner_shuffles", setup.winner_shuffles)] if question == "deal" else None,
        words("rules.code", code=rule_code(rules)),
    ]


def _powers(form: _Form, rules: Rules) -> list[Part]:
    words, rank = form.words, form.page
    ranks = [
        Option(power_name(each, rules.power.get(each), words), each, chosen=each == rank)
        for each in RANKS
    ]
    pick = Menu(control_id("setup", form.scope), words("setup.rank"), ranks)
    if rank in RANKS:
        powers = [
            Option(power_name(rank, power, words), key, words(f"power.{key}.does"))
            for power, key in [(None, "none"), *((power, power.value) for power in Power)]
        ]
        return [pick, form.menu("power", powers)]
    traditional = [
        form.switch("ace", rules.power.get("A") is Power.TARGET),
        form.switch("nine", rules.power.get("9") is Power.REVERSE),
    ]
    powered = (power_name(each, power, words) for each, power in rules.powers)
    return [
        " · ".join(line.replace(" ", "\N{NO-BREAK SPACE}") for line in powered),
        traditional,
        pick,
    ]


def _option_menu(form: _Form, rules: Rules, name: str) -> Menu:
    options = []
    for value in OPTIONS[name].values:
        label, does = (
            _for_menu(option_text(rules, name, value, part, form.words))
            for part in ("name", "does")
        )
        chosen = value == getattr(rules, name)
        options.append(Option(label[0].upper() + label[1:], str(value).lower(), does, chosen))
    return form.menu(name, options, options[0].label)


def _for_menu(text: str) -> str:
    """A menu shows no markdown, and only so many characters."""
    text = text.replace("**", "")
    return text if len(text) <= _LONGEST_IN_MENU else text[: _LONGEST_IN_MENU - 1] + "…"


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
        words("setup.slow_default", clock=words(f"clock.{setup.fitted(thread=False).clock}"))
        * (setup.slow and form.scope == SERVER),
        form.menu("language", languages),
        [form.switch("pictures", setup.pictures), form.switch("hints", setup.hints)],
    ]
