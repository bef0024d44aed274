"""/rules."""

from danish.ui.routing.services import Action

from . import actions

CONTROLS: dict[str, Action] = {
    "rules": actions.show_rules,
    "rule_code": actions.show_code,
    "share_rules": actions.share_rules,
}
