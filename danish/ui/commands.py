"""What a command in a channel refers to: its table, its tournament, or a private game."""

from discord import User

from danish.games import Table
from danish.storage import private_games
from danish.storage.tournaments import person_of
from danish.tournaments.tournament import Tournament

from .alone import solo
from .core.screen import Screen
from .lobby import actions as lobby
from .lobby import inviting, leaving
from .play import actions as moves
from .play import needed, typed
from .routing.context import Context
from .routing.services import Action
from .rules import actions as rules
from .tournament import actions as night
from .tournament import organising


def tournament_here(ctx: Context) -> Tournament | None:
    """The one that has this channel or thread, unless a casual game is being played in it."""
    table = ctx.games.at(ctx.place)
    return None if table and table.origin.is_casual else ctx.services.tournaments.at(ctx.place.id)


async def subject(ctx: Context) -> Table | Tournament | None:
    """A private game comes first only for someone with no stake in what else is here.

    It must have been last opened here, after any table that is here now was. Taking a seat or
    opening another private game clears its channel.
    """
    here, tournament = ctx.games.at(ctx.place), tournament_here(ctx)
    entered = tournament and (
        await ctx.store.read(person_of, tournament.guild_id, ctx.user_id) in tournament.playing
    )
    if not (ctx.sits_at(here) or entered or ctx.interaction.message):
        for game in await ctx.store.read(private_games.of_person, ctx.user_id):
            if game.channel_id == ctx.place.id and not (here and here.opened_at > game.opened_at):
                return await ctx.games.resume(ctx.user_id, game.game_id) or here or tournament
    return here or tournament


async def in_game(ctx: Context, action: Action, *values: object) -> None:
    """Run an action whose first value is a private game's id, or None for the channel's."""
    meant = await subject(ctx)
    if isinstance(meant, Tournament):
        await night.my_table(ctx, meant.id)
    elif meant and meant.queued(ctx.user_id):
        await lobby.show_queued(ctx, meant)
    else:
        await action(ctx, _private_id(meant), *values)


async def hand(ctx: Context, game_id: int | None = None) -> None:
    if game_id:
        await moves.show_hand(ctx, game_id)
        return
    if not ctx.interaction.message and await _answers_without_a_list(ctx):
        await ctx.send(Screen([needed.other_tables(ctx)]))
    await in_game(ctx, moves.show_hand)


async def suggest_moves(ctx: Context, text: str) -> list[tuple[str, str]]:
    meant = await subject(ctx)
    return await typed.suggestions(ctx, meant, text) if isinstance(meant, Table) else []


async def show_rules(ctx: Context) -> None:
    await rules.show_rules(ctx, _private_id(await subject(ctx)))


async def join(ctx: Context, invite: User | None) -> None:
    if (tournament := tournament_here(ctx)) and not ctx.sits_at(ctx.games.at(ctx.place)):
        await night.join(ctx, tournament.id)
    else:
        await (inviting.join_and_invite(ctx, invite) if invite else lobby.join(ctx))


async def start(
    ctx: Context, level: str | None, preset: str | None, code: str | None, quick: bool | None
) -> None:
    if tournament := _between_games(ctx):
        await organising.start(ctx, tournament.id)
    else:
        await lobby.start(ctx, None, level, preset, code, quick)


async def table(ctx: Context) -> None:
    tournament = _between_games(ctx)
    await (night.my_table(ctx, tournament.id) if tournament else lobby.bring_table_down(ctx))


async def leave(ctx: Context) -> None:
    here = ctx.games.at(ctx.place)
    expected = here and (here.queued(ctx.user_id) or here.waits_for(ctx.user_id))
    if not expected and (game_id := _private_id(await subject(ctx))):
        await solo.ask_to_give_up(ctx, game_id)
    elif tournament := tournament_here(ctx):
        await night.leave(ctx, tournament.id)
    else:
        await leaving.leave(ctx)


async def stop(ctx: Context) -> None:
    here, tournament = ctx.games.at(ctx.place), tournament_here(ctx)
    if tournament and not here:
        await organising.ask_to_stop(ctx, tournament.id)
    elif tournament and here and await organising.in_charge(ctx, tournament.id):
        await organising.ask_what_to_stop(ctx, here, tournament.id)
    else:
        await leaving.stop(ctx)


async def _answers_without_a_list(ctx: Context) -> bool:
    """Whether the caller has no seat here, and /hand would keep quiet about their casual tables."""
    others = (table for table in ctx.games.tables_of(ctx.user_id) if table.place != ctx.place)
    if ctx.sits_at(ctx.games.at(ctx.place)) or not any(t.origin.is_casual for t in others):
        return False
    meant = await subject(ctx)
    if isinstance(meant, Table):
        return meant.queued(ctx.user_id) or meant.seat_of(ctx.user_id) is not None
    return meant is not None


def _between_games(ctx: Context) -> Tournament | None:
    return None if ctx.games.at(ctx.place) else tournament_here(ctx)


def _private_id(meant: Table | Tournament | None) -> int | None:
    return meant.id if isinstance(meant, Table) and meant.private else None


CONTROLS: dict[str, Action] = {"hand": hand, "refresh": hand}
