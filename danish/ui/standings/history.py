"""/history: past games, each one a tap from its replay."""

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.storage import History, Summary, history
from danish.ui.core.context import Context, control
from danish.ui.core.names import in_bold
from danish.ui.core.screen import GREY, Button, Menu, Option, Screen, control_id, lines

from .phrases import bold_name, names_in, outcome, pager

#: In place of a user id.
EVERYONE = 0

_LONGEST_LABEL = 100


@control("history")
async def show_history(ctx: Context, user_id: int, page: int = 0) -> None:
    found = await ctx.store.browse(history.history, ctx.guild_id, user_id or None, page)
    await ctx.show(history_screen(found, user_id, ctx.user_id, ctx.moderator, ctx.words))


def history_screen(
    history: History, user_id: int, viewer: int, moderator: bool, words: Catalog
) -> Screen:
    def tab(key: str, whose: int) -> Button:
        style = ButtonStyle.primary if whose == user_id else ButtonStyle.secondary
        return Button(words(key), control_id("history", whose), style)

    tabs = [tab("history.everyone", EVERYONE), tab("history.mine", viewer)]
    if not history.games:
        key = {EVERYONE: "history.empty", viewer: "history.none_yet"}.get(user_id, "history.none")
        return Screen([lines(words("history.title"), words(key)), tabs], GREY)

    title = words("history.title")
    for seat in history.games[0].placings:
        if seat.user_id == user_id:
            title = words("history.title_of", name=bold_name(seat.name or "", words))
    options = [Option(game_label(game, words), str(game.id)) for game in history.games]
    return Screen(
        [
            title,
            lines(*(_entry(game, user_id, words) for game in history.games)),
            words("history.moderators") if moderator else None,
            Menu(control_id("history_pick"), words("history.pick"), options),
            pager(
                history.page,
                history.pages,
                lambda page: control_id("history", user_id, page),
                words,
            ),
            tabs,
        ],
        GREY,
    )


def game_label(game: Summary, words: Catalog) -> str:
    """For a menu or an autocomplete list."""
    label = f"#{game.id} · {_outcome(game, names_in(game, words), words)}"
    return label.encode("utf-16-le")[: 2 * _LONGEST_LABEL].decode("utf-16-le", "ignore")


def _outcome(game: Summary, names: tuple[str, ...], words: Catalog) -> str:
    seats = zip(game.placings, names, strict=True)
    return outcome([(seat.place, seat.shithead, name) for seat, name in seats], words)


def _entry(game: Summary, user_id: int, words: Catalog) -> str:
    size = len(game.placings)
    places = [seat.place for seat in game.placings if seat.user_id == user_id]
    facts = [
        f"<t:{int(game.ended_at)}:R>",
        words("history.place", place=places[0], n=size)
        if places
        else words("history.size", n=size),
    ]
    if game.ending != "played_out":
        facts.append(words(f"history.{game.ending}"))
    if game.voided:
        facts.append(words("history.voided"))
    result = _outcome(game, in_bold(names_in(game, words)), words)
    return lines(f"`#{game.id}` {result}", f"-# {' · '.join(facts)}")
