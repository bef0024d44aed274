"""/rules: those of this channel's table, or else the server's."""

from danish.i18n import words_for
from danish.rooms import Setup

from ..call import Call, control
from ..screens.rules import rules_screen


@control("rules")
async def show_rules(call: Call) -> None:
    setup = await _in_force(call)
    await call.send(rules_screen(setup.rules, call.host.deck, call.words, private=True))


@control("share_rules")
async def share_rules(call: Call) -> None:
    setup = await _in_force(call)
    words = words_for(setup.language) if setup.language else call.words
    await call.send(rules_screen(setup.rules, call.host.deck, words, private=False), public=True)


async def _in_force(call: Call) -> Setup:
    return (call.room.table or await call.host.settings(call.guild_id)).setup
