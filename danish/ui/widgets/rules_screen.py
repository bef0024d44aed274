"""The rules in force, on one phone screen."""

from danish.engine import Rules, preset_name, rule_code
from danish.i18n import Catalog
from danish.text.rules import rules_name, rules_page, summary
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import DIVIDER, Button, Part, Screen, control_id, lines
from danish.ui.widgets import buttons


def rules_screen(
    rules: Rules,
    emojis: CardEmojis,
    words: Catalog,
    *,
    private: bool,
    seated: bool = False,
    game_id: int | None = None,
    keeps_stalemate: bool = False,
    slow: bool = False,
) -> Screen:
    goal, turn, powers, end = rules_page(rules, words, emojis.show, keeps_stalemate=keeps_stalemate)
    game = () if game_id is None else (game_id,)
    # These rules push a player's hand up the screen, so they carry the way back to it.
    row = [buttons.my_hand(words, *game) if seated else buttons.learn(words)]
    if private:
        row.append(Button(words("rules.share"), control_id("share_rules", *game)))
    row.append(Button(words("rules.show_code"), control_id("rule_code", rule_code(rules))))
    title = words("rules.title", name=rules_name(rules, words))
    nearest = (
        "" if preset_name(rules.without_quick) else f"-# {summary(rules.without_quick, words)}"
    )
    end = lines(end, words("rules.slow") * slow)
    parts: list[Part] = [lines(title, nearest, goal), turn, DIVIDER, powers, DIVIDER, end, row]
    return Screen(parts, boxed=False)  # The box would cost a phone several lines.
