"""What the organiser can do with a tournament that is open: start it, stop it, remove someone."""

from discord import ButtonStyle

from danish.games import Refused, Table
from danish.tournaments import overview
from danish.tournaments.overview import Overview
from danish.ui.core.screen import GREY, Button, Menu, Option, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.names import person_name
from danish.ui.widgets.questions import stop_question

from .phrases import name_of, repeat_line

_MENU = 25


async def show_panel(ctx: Context, tournament_id: int) -> None:
    current, words = await _as_organiser(ctx, tournament_id), ctx.words
    tournament = current.tournament
    offered = {
        ("tournament.organise.start", "tournament_start"): tournament.signing_up
        or tournament.phase == "break",
        ("button.call_off", "tournament_ask_stop"): True,
        ("tournament.organise.no_repeat", "tournament_no_repeat"): tournament.repeat,
    }
    buttons = [
        Button(words(key), control_id(action, tournament_id))
        for (key, action), wanted in offered.items()
        if wanted
    ]
    entrants = sorted(
        (
            Option(person_name(current.people[each.person].name, words), str(each.person))
            for each in tournament.entrants
            if each.person not in tournament.removed
        ),
        key=lambda option: option.label.casefold(),
    )
    menus = []
    for first in range(0, len(entrants), _MENU):
        some = entrants[first : first + _MENU]
        span = f" {some[0].label[:3]} – {some[-1].label[:3]}" * (len(entrants) > _MENU)
        target = control_id("tournament_ask_remove", tournament_id, first)
        menus.append(Menu(target, words("tournament.organise.pick") + span, some))
    title = lines(words("tournament.organise.title"), repeat_line(tournament, words))
    await ctx.show(Screen([title, buttons, *menus], GREY))


async def start(ctx: Context, tournament_id: int) -> None:
    await _as_organiser(ctx, tournament_id)
    await ctx.services.tournaments.start(tournament_id)
    await _say(ctx, ctx.words("tournament.started"))


async def ask_to_stop(ctx: Context, tournament_id: int) -> None:
    tournament, words = (await _as_organiser(ctx, tournament_id)).tournament, ctx.words
    choices = {"button.call_off": "tournament_stop"}
    if tournament.repeat:
        choices = {
            "tournament.organise.stop_one": "tournament_stop",
            "tournament.organise.stop_all": "tournament_stop_all",
        }
    buttons = [
        Button(words(key), control_id(action, tournament_id), ButtonStyle.danger)
        for key, action in choices.items()
    ]
    buttons.append(Button(words("button.carry_on"), control_id("tournament_rows", tournament_id)))
    question = words("tournament.ask_stop")
    if tournament.phase == "announced":
        question = words("tournament.organise.ask_stop", time=int(tournament.deadline))
    await ctx.show(Screen([question, buttons], GREY))


async def ask_what_to_stop(ctx: Context, table: Table, tournament_id: int) -> None:
    whole = Button(ctx.words("stop.tournament"), control_id("tournament_ask_stop", tournament_id))
    await ctx.send(stop_question(ctx, table, whole))


async def stop(ctx: Context, tournament_id: int) -> None:
    await _as_organiser(ctx, tournament_id)
    await ctx.services.tournaments.end(tournament_id, "called_off")
    await _say(ctx, ctx.words("tournament.stopped"))


async def stop_for_good(ctx: Context, tournament_id: int) -> None:
    await _as_organiser(ctx, tournament_id)
    await ctx.services.tournaments.end(tournament_id, "called_off", last=True)
    await _say(ctx, lines(ctx.words("tournament.stopped"), ctx.words("tournament.repeat.stopped")))


async def stop_repeating(ctx: Context, tournament_id: int) -> None:
    await _as_organiser(ctx, tournament_id)
    await ctx.services.tournaments.stop_repeating(tournament_id)
    await _say(ctx, ctx.words("tournament.repeat.stopped"))


async def ask_to_remove(ctx: Context, tournament_id: int, _menu: int, person: int) -> None:
    current, words = await _as_organiser(ctx, tournament_id), ctx.words
    if not current.tournament.entrant(person):
        raise Refused("tournament_not_an_entrant")
    target = control_id("tournament_remove", tournament_id, person)
    buttons = [
        Button(words("tournament.remove.button"), target, ButtonStyle.danger),
        Button(words("button.carry_on"), control_id("tournament_organise", tournament_id)),
    ]
    question = words("tournament.remove.ask", name=name_of(current, person, words))
    await ctx.show(Screen([question, buttons], GREY))


async def remove(ctx: Context, tournament_id: int, person: int) -> None:
    current = await _as_organiser(ctx, tournament_id)
    if not current.tournament.entrant(person):
        raise Refused("tournament_not_an_entrant")
    user_id = current.people[person].user_id
    await ctx.services.tournaments.remove(tournament_id, person, user_id)
    await _say(ctx, ctx.words("tournament.remove.done", name=name_of(current, person, ctx.words)))


async def in_charge(ctx: Context, tournament_id: int) -> bool:
    return _in_charge(ctx, await find(ctx, tournament_id))


def manages_events(ctx: Context) -> bool:
    permissions = ctx.interaction.permissions
    return permissions.manage_events or permissions.administrator


async def find(ctx: Context, tournament_id: int) -> Overview:
    current = await ctx.store.read(overview.find, ctx.guild_id, tournament_id)
    if current is None:
        raise Refused("tournament_over")
    return current


def _in_charge(ctx: Context, current: Overview) -> bool:
    return current.person_of(ctx.user_id) == current.tournament.organiser or manages_events(ctx)


async def _as_organiser(ctx: Context, tournament_id: int) -> Overview:
    """Raises Refused for anyone else, or if the tournament is over."""
    current = await find(ctx, tournament_id)
    if not _in_charge(ctx, current):
        raise Refused("tournament_not_in_charge")
    if current.tournament.ending:
        raise Refused("tournament_over")
    return current


async def _say(ctx: Context, text: str) -> None:
    await ctx.show(Screen([text], GREY))
