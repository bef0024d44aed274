"""What is asked before a game is thrown away."""

from discord import ButtonStyle

from danish.games import Table
from danish.i18n import Catalog
from danish.origin import Daily, Retry
from danish.ui.core.screen import GREY, Button, Screen, control_id, lines
from danish.ui.routing.context import Context


def private_title(table: Table, words: Catalog) -> str:
    """Tells a person's private games apart."""
    match table.origin:
        case Daily(day):
            return words("daily.title", day=day)
        case Retry(game, move):
            return words("solo.title_retry", id=game, n=move + 1)
    return words("solo.title", n=len(table.players) - 1)


def give_up_question(table: Table, words: Catalog) -> Screen:
    cost = "solo.give_up_daily" if isinstance(table.origin, Daily) else "solo.give_up_loses"
    sure = Button(words("solo.give_up"), control_id("gave_up", table.id), ButtonStyle.danger)
    carry_on = Button(words("button.carry_on"), control_id("hand", table.id))
    text = lines(words("solo.ask_give_up"), private_title(table, words), words(cost))
    return Screen([text, [sure, carry_on]], GREY)


def stop_question(ctx: Context, table: Table, *more: Button) -> Screen:
    """Offers each way in which the caller may stop this table, with `more`."""
    words, seat = ctx.words, table.seat_of(ctx.user_id)
    may_vote = seat is not None and not table.players[seat].has_left
    vote = Button(words("stop.vote"), control_id("ask_stop", table.id), ButtonStyle.primary)
    overrule = Button(words("stop.overrule"), control_id("overrule", table.id), ButtonStyle.danger)
    ways = [*[vote] * may_vote, *[overrule] * ctx.moderator, *more]
    carry_on = Button(words("button.carry_on"), control_id("carry_on"))
    text = words("stop.question" if table.origin.is_casual else "stop.question_tournament")
    return Screen([text, *([way] for way in ways), [carry_on]], GREY)
