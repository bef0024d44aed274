"""The rules in force, on one phone screen."""

from danish.engine import Rules
from danish.i18n import Words
from danish.text.rules import rules_name, rules_page

from ..deck import Deck
from ..screen import DIVIDER, GREEN, Button, Screen, control_id


def rules_screen(rules: Rules, deck: Deck, words: Words, *, private: bool) -> Screen:
    goal, turn, powers, end = rules_page(rules, words, deck.show)
    row = [Button(words("button.learn"), control_id("help"), emoji="🎓")]
    if private:
        row.append(Button(words("rules.share"), control_id("share_rules")))
    title = words("rules.title", name=rules_name(rules, words))
    return Screen([f"{title}\n{goal}", turn, DIVIDER, powers, DIVIDER, end, row], GREEN)
