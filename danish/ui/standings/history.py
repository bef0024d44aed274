"""/history: past games, each one a tap from its replay."""

from danish.games import Refused
from danish.i18n import Catalog
from danish.storage import Viewer, history
from danish.storage.history import History, Summary
from danish.ui.core.screen import GREY, Menu, Option, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.access import viewer_of
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.standings import bold_name, game_label, latest_game, outcome, pager, tab

#: This stands for a user id where the whole server's games are meant.
EVERYONE = 0


async def open_history(ctx: Context, player: int | None) -> None:
    """With no player, the server's games, or the caller's own if only they have any."""
    if player is None:
        viewer, player = await viewer_of(ctx), EVERYONE
        if not await latest_game(ctx, viewer, None) and await latest_game(ctx, viewer, ctx.user_id):
            player = ctx.user_id
    await show_history(ctx, player)


async def show_history(ctx: Context, player: int, page: int = 0) -> None:
    if ctx.server_id is None:
        if player not in (EVERYONE, ctx.user_id):
            raise Refused("own_games_only")
        player = ctx.user_id
    viewer = await viewer_of(ctx)
    found = await ctx.store.browse(history.history, viewer, player or None, page)
    await ctx.show(history_screen(found, player, viewer, ctx.moderator, ctx.words))


def history_screen(
    found: History, player: int, viewer: Viewer, moderator: bool, words: Catalog
) -> Screen:
    lists = {"history.everyone": EVERYONE, "history.mine": viewer.user_id}
    tabs = [
        tab(words(key), control_id("history", who), who == player) for key, who in lists.items()
    ]
    if viewer.guild_id is None:
        tabs, moderator = [], False
    if not found.games:
        return Screen([lines(words("history.title"), no_games(viewer, player, words)), tabs], GREY)

    title = words("history.title")
    for seat in found.games[0].seats:
        if seat.user_id == player:
            title = words("history.title_of", name=bold_name(seat.name, words))
    options = [Option(game_label(game, words), str(game.id)) for game in found.games]
    return Screen(
        [
            title,
            lines(*(_entry(game, player, viewer, words) for game in found.games)),
            words("history.moderators") if moderator else None,
            Menu(control_id("history_open", player, found.page), words("history.pick"), options),
            pager(found.page, found.pages, lambda page: control_id("history", player, page), words),
            tabs,
        ],
        GREY,
    )


def no_games(viewer: Viewer, player: int, words: Catalog) -> str:
    """Why a list is empty. It must not deny games that are only out of sight."""
    if viewer.guild_id is None:
        return words("history.empty.anywhere")
    if player == viewer.user_id:
        return words("history.empty.mine")
    whose = "everyone" if player == EVERYONE else "player"
    return words(f"history.empty.{whose}{'_in_sight' if viewer.hidden_channels else ''}")


def _entry(game: Summary, player: int, viewer: Viewer, words: Catalog) -> str:
    place = next((seat.place for seat in game.seats if seat.user_id == player), None)
    size = words("history.place" if place else "history.size", place=place, n=len(game.seats))
    facts = [f"<t:{int(game.ended_at)}:R>", size]
    if game.ending != "played_out":
        facts.append(words(f"history.{game.ending}"))
    if game.finished_by_stand_ins:
        facts.append(words("history.stand_ins"))
    if game.voided:
        facts.append(words("history.voided"))
    if game.private:
        facts.append(words("history.private"))
    elif viewer.guild_id and game.guild_id != viewer.guild_id:
        facts.append(words("history.elsewhere"))
    result = outcome(game.seats, in_bold(names_of(game.seats, words)), words)
    return lines(f"`#{game.id}` {result}", f"-# {' · '.join(facts)}")
