"""A challenge's one message, from the asking to the table."""

import json

from discord import ButtonStyle

from danish.games import Setup
from danish.i18n import Catalog, catalog_for
from danish.storage.challenges import Challenge
from danish.text.rules import rules_name
from danish.ui.core.screen import Button, Notice, control_id, lines
from danish.ui.widgets.phrases import dotted, house_rules, small


def setup_of(challenge: Challenge) -> Setup:
    return Setup.from_json(json.loads(challenge.setup))


def words_of(challenge: Challenge) -> Catalog:
    return catalog_for(setup_of(challenge).language)


def asking(challenge: Challenge, *, ping: bool = False, trouble: str = "") -> Notice:
    """`trouble` says why the last acceptance came to nothing."""
    setup, words, opponent = setup_of(challenge), words_of(challenge), challenge.opponent
    key = "challenge.named" if opponent else "challenge.open"
    text = lines(
        words(key, challenger=challenge.challenger, opponent=opponent),
        dotted(f"📖 **{rules_name(setup.rules, words)}**", f"⏱️ {words(f'clock.{setup.clock}')}"),
        small(dotted(*house_rules(setup, words))),
        small(words("challenge.slow")) * setup.slow,
        small(words("challenge.expires", time=int(challenge.expires_at))),
        trouble and f"⚠️ {trouble}",
    )
    accept = control_id("accept", challenge.id)
    decline = Button(words("challenge.decline"), control_id("decline_challenge", challenge.id))
    buttons = [
        Button(words("challenge.accept"), accept, ButtonStyle.success),
        *[decline] * bool(opponent),
        Button(words("challenge.withdraw"), control_id("withdraw_challenge", challenge.id)),
    ]
    return Notice(text, buttons, pings=[opponent] if ping and opponent else [])


def outcome(challenge: Challenge, key: str, **values: object) -> Notice:
    """What has become of it, with no buttons left."""
    people = {
        "challenger": challenge.challenger,
        "opponent": challenge.accepted_by or challenge.opponent,
    }
    return Notice(words_of(challenge)(f"challenge.{key}", **people, **values))
