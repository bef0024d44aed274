"""Changing rules, clock and language, in a lobby or for a server."""

from danish.engine import OPTIONS, RANKS, Power, Rules, rule_code
from danish.games import Refused, Setup, lobby
from danish.i18n import LANGUAGES
from danish.names import tidy
from danish.settings.rule_sets import LONGEST_NAME, keeping_quick, rules_of
from danish.settings.setup import CLOCKS
from danish.ui.core.forms import Field, text_form
from danish.ui.core.screen import control_id
from danish.ui.routing.context import Context
from danish.ui.widgets.names import escape
from danish.ui.widgets.rules_screen import rules_screen

from . import actions as settings
from .moving import move_to_thread
from .setup_screen import SERVER, saved_screen, setup_screen

_LONGEST_CODE = 100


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
        rules = ctx.table(scope).setup.rules
        await ctx.send(rules_screen(rules, ctx.emojis, ctx.words, private=True, game_id=scope))
        return
    await _show(ctx, scope, page, setup)


async def set_option(ctx: Context, scope: int, page: str, key: str, value: str) -> None:
    setup, note = await _current(ctx, scope), ""
    try:
        changes = _changes(setup, page, key, value)
        if scope == SERVER:
            setup = (await ctx.settings.change(ctx.guild_id, **changes)).setup
        else:
            if "clock" in changes:
                wanted = lobby.with_clock(setup, int(value))
                if wanted.slow and not ctx.place.suits_slow_games:
                    await move_to_thread(ctx, ctx.table(scope), wanted.clock)
                    return
                changes["rules"] = wanted.rules
            setup = (await ctx.games.amend(scope, ctx.actor, **changes)).setup
    except Refused as refused:
        # The menus have gone with the lobby.
        if refused.code in ("already_started", "dealt_before_move", "old_game"):
            raise
        note = "🚫 " + ctx.refusal(refused)
    await _show(ctx, scope, "cards" if page in RANKS and not note else page, setup, note)


async def ask_code(ctx: Context, scope: int) -> None:
    await _current(ctx, scope)
    target = control_id("set", scope, "rules", "code")
    await ctx.ask(text_form(ctx.words("setup.code"), target, _field(ctx, "code", _LONGEST_CODE)))


async def show_saved(ctx: Context, scope: int, note: str = "") -> None:
    settings.check_manager(ctx)
    saved = (await ctx.settings.of(ctx.guild_id)).rule_sets
    await ctx.show(saved_screen(scope, saved, ctx.words, note))


async def ask_save(ctx: Context, scope: int) -> None:
    settings.check_manager(ctx)
    code = _field(ctx, "code", _LONGEST_CODE, rule_code((await _current(ctx, scope)).rules))
    name = _field(ctx, "name", LONGEST_NAME)
    await ctx.ask(text_form(ctx.words("saved.add"), control_id("save", scope), name, code))


async def save_set(ctx: Context, scope: int, name: str, code: str) -> None:
    settings.check_manager(ctx)
    name = tidy(name, LONGEST_NAME)
    try:
        await ctx.settings.save_rules(ctx.guild_id, name, rules_of(code))
        note = ctx.words("saved.done", name=escape(name))
    except Refused as refused:
        note = "🚫 " + ctx.refusal(refused)
    await show_saved(ctx, scope, note)


async def delete_set(ctx: Context, scope: int, code: str) -> None:
    settings.check_manager(ctx)
    code = rule_code(rules_of(code))
    await ctx.settings.delete_rules(ctx.guild_id, code)
    await show_saved(ctx, scope, ctx.words("saved.deleted", code=code))


async def _current(ctx: Context, scope: int) -> Setup:
    """Checks the caller's right to change it, on every click."""
    if scope == SERVER:
        settings.check_manager(ctx)
        return (await ctx.settings.of(ctx.guild_id)).setup
    table = ctx.table(scope)
    lobby.check_in_charge(table, ctx.actor)
    return table.setup


async def _show(ctx: Context, scope: int, page: str, setup: Setup, note: str = "") -> None:
    saved = (await ctx.settings.of(ctx.server_id)).rule_sets
    manager = ctx.manager and ctx.server_id is not None  # In a DM, everyone has every permission.
    sent = await ctx.show(setup_screen(scope, page, setup, ctx.words, note, saved, manager=manager))
    if (table := ctx.games.at(ctx.place)) and table.id == scope:
        ctx.delivery.tidy_away(sent, table, lambda now: now.phase == "lobby")


def _field(ctx: Context, key: str, longest: int, value: str = "") -> Field:
    label, hint = (ctx.words(f"setup.field.{key}.{part}") for part in ("label", "help"))
    return Field(key, label, hint, longest, value)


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
    match key:
        case "preset" | "code":
            return keeping_quick(rules_of(value), rules)
        case "quick":
            return rules.with_quick(on)
        case "ace":
            return rules.with_power("A", Power.TARGET if on else None)
        case "nine":
            return rules.with_power("9", Power.REVERSE if on else None)
        case "power" if page in RANKS and value in ("none", *Power):
            return rules.with_power(page, None if value == "none" else Power(value))
    for known in OPTIONS[key].values if key in OPTIONS else ():
        if str(known).lower() == value:
            return rules.with_option(key, known)
    raise Refused("stale")
