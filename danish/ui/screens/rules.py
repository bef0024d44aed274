"""The rules in force, on one phone screen."""

from danish.engine import Rules
from danish.i18n import Words
from danish.text.rules import rules_name, rules_page

from ..deck import Deck
from ..screen import DIVIDER, GREEN, Button, Screen, control_id
from . import buttons


def rules_screen(
    rules: Rules, deck: Deck, words: Words, *, private: bool, seated: bool = False
) -> Screen:
    goal, turn, powers, end = rules_page(rules, words, deck.show)
    # These rules push a player's hand up the screen, so they carry the way back to it.
    row = [buttons.my_hand(words) if seated else buttons.learn(words)]
    if private:
        row.append(Button(words("rules.share"), control_id("share_rules")))
    title = words("rules.title", name=rules_name(rules, words))
    return Screen([f"{title}\n{goal}", turn, DIVIDER, powers, DIVIDER, end, row], GREEN)
