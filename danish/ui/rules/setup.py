"""Changing rules, clock and language, in a lobby or for a server."""

from danish.engine import PRESETS, RANKS, Power, Rules
from danish.games import Refused, Setup, lobby
from danish.games.setup import CLOCKS
from danish.i18n import LANGUAGES
from danish.ui.core.context import Context, control
from danish.ui.settings import actions as settings

from . import actions as rules
from .setup_screen import JOKERS, SERVER, setup_screen


@control("setup")
async def show_setup(ctx: Context, scope: int, page: str = "rules") -> None:
    if scope == SERVER and page == "server":
        await settings.show_server(ctx)
        return
    try:
        setup = await _current(ctx, scope)
    except Refused as refused:
        # The lobby's Rules button is everyone's: those who may not change them can read them.
        if refused.code != "not_in_charge" or ctx.on_private_screen:
            raise
        await rules.show_rules(ctx)
        return
    await ctx.show(setup_screen(scope, page, setup, ctx.words))


@control("set")
async def set_option(ctx: Context, scope: int, page: str, key: str, value: str) -> None:
    setup, note = await _current(ctx, scope), ""
    try:
        changes = _changes(setup, page, key, value)
        if scope == SERVER:
            setup = (await ctx.games.settings.change(ctx.guild_id, **changes)).setup
        else:
            setup = (await ctx.games.amend(scope, ctx.actor, **changes)).setup
    except Refused as refused:
        note = "🚫 " + ctx.refusal(refused)
    page = "house" if page in RANKS and not note else page
    await ctx.show(setup_screen(scope, page, setup, ctx.words, note))


async def _current(ctx: Context, scope: int) -> Setup:
    """Checks the caller's right to change it, on every click."""
    if scope == SERVER:
        settings.check_manager(ctx)
        return (await ctx.games.settings.of(ctx.guild_id)).setup
    table = ctx.table(scope)
    lobby.check_in_charge(table, ctx.actor)
    return table.setup


def _changes(setup: Setup, page: str, key: str, value: str) -> dict[str, object]:
    """The fields of the Setup that a menu or a switch changes."""
    match key:
        case "clock" if value in map(str, CLOCKS):
            return {key: int(value)}
        case "language":
            return {key: value if value in LANGUAGES else ""}
        case "pictures" | "hints" | "winner_shuffles":
            return {key: value == "on"}
    return {"rules": _changed_rules(setup.rules, page, key, value)}


def _changed_rules(rules: Rules, page: str, key: str, value: str) -> Rules:
    on = value == "on"
    option: dict[str, object]
    match key:
        case "preset" if value in PRESETS:
            return PRESETS[value]
        case "ace":
            return rules.with_power("A", Power.TARGET if on else None)
        case "nine":
            return rules.with_power("9", Power.REVERSE if on else None)
        case "power" if page in RANKS and value in ("none", *Power):
            return rules.with_power(page, None if value == "none" else Power(value))
        case "no_jokers":
            option = {"jokers": "none" if on else "eight"}
        case "jokers" if value in JOKERS:
            option = {"jokers": value}
        case "attacker_leads":
            option = {"after_pickup": "attacker" if on else "next"}
        case "match_count" | "free_pickup":
            option = {key: on}
        case _:
            raise Refused("stale")
    return Rules.from_json(rules.to_json() | option)
