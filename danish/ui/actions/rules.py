"""/rules: those of this channel's table, or else the server's."""

from danish.i18n import words_for
from danish.rooms import Setup

from ..call import Call, control
from ..screens.rules import rules_screen


@control("rules")
async def show_rules(call: Call) -> None:
    rules, table = (await _in_force(call)).rules, call.room.table
    seated = bool(table and table.start and table.seat_of(call.user_id) is not None)
    await call.send(rules_screen(rules, call.host.deck, call.words, private=True, seated=seated))


@control("share_rules")
async def share_rules(call: Call) -> None:
    setup = await _in_force(call)
    words = words_for(setup.language) if setup.language else call.words
    await call.send(rules_screen(setup.rules, call.host.deck, words, private=False), public=True)


async def _in_force(call: Call) -> Setup:
    return (call.room.table or await call.host.settings(call.guild_id)).setup
