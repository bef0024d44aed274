"""/replay: a finished game move by move, with every card showing."""

import asyncio
import json
from typing import NamedTuple

from discord import ButtonStyle

from danish.engine import in_order
from danish.engine.state import State
from danish.i18n import Catalog
from danish.names import name_key, split_label
from danish.players import LEVELS
from danish.storage import FinishedGame, history
from danish.text.narrator import Narrator
from danish.text.rules import summary
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import (
    GREY,
    Button,
    Download,
    Menu,
    Option,
    Screen,
    control_id,
    lines,
)
from danish.ui.routing.context import Context
from danish.ui.widgets.access import find_game, viewer_of
from danish.ui.widgets.buttons import looking_back
from danish.ui.widgets.names import in_bold, seat_names
from danish.ui.widgets.phrases import countdown, pile_top
from danish.ui.widgets.position import past_board, piles
from danish.ui.widgets.result import absence
from danish.ui.widgets.spoilers import held_back, without_held_back
from danish.ui.widgets.standings import game_label, game_number, latest_game, outcome

from .history import EVERYONE, no_games
from .moments import big_moments

_MOST_OPTIONS = 25
_NAME_IN_MENU = 20
_MOST_ABSENT = 4
_ENDINGS = {"stalemate": "result.stalemate", "lapsed": "result.lapsed", "forfeit": "replay.forfeit"}


class Origin(NamedTuple):
    """The page of /history that a replay goes back to."""

    player: int = EVERYONE
    page: int = 0


async def replay_typed(ctx: Context, typed: str) -> None:
    """The game with this number, or else the caller's last, or else the server's."""
    if typed.strip():
        await open_replay(ctx, game_number(typed))
        return
    viewer = await viewer_of(ctx)
    if game := await latest_game(ctx, viewer, ctx.user_id) or await latest_game(ctx, viewer, None):
        await open_replay(ctx, game.id)
    else:
        await ctx.send(no_games(viewer, EVERYONE, ctx.words))


async def suggestions(ctx: Context, typed: str) -> list[tuple[str, int]]:
    """Labels and ids of the latest games with this number or name, for autocomplete."""
    words, key = ctx.words, name_key(typed)
    levels = [level for level in LEVELS if key in name_key(words(f"level.{level}.seat"))]
    games = await ctx.store.browse(history.search, await viewer_of(ctx), key, levels, _MOST_OPTIONS)
    return await without_held_back(ctx, [(game_label(game, words), game.id) for game in games])


async def open_replay(ctx: Context, game_id: int) -> None:
    """Always a new message: the screen that was clicked may hold Rematch."""
    await ctx.send(await _load(ctx, game_id, 0, Origin()))


async def pick_game(ctx: Context, player: int, page: int, game_id: int) -> None:
    await ctx.show(await _load(ctx, game_id, 0, Origin(player, page)))


async def step(ctx: Context, game_id: int, player: int, page: int, button: str, move: int) -> None:
    """`button` is unused: it keeps the ids of two buttons distinct when they lead to one move."""
    await ctx.show(await _load(ctx, game_id, move, Origin(player, page)))


async def send_record(ctx: Context, game_id: int) -> None:
    game = await find_game(ctx, game_id)
    if note := held_back(ctx, game):
        await ctx.send(note)
        return
    record = game.to_json()
    # Whoever is sent this file has no need of anyone's Discord id.
    del record["guild_id"], record["channel_id"]
    for seat in record["seats"]:
        del seat["user_id"]
    file = Download(f"{json.dumps(record)}\n".encode(), f"danish-{game_id}.json")
    await ctx.send(Screen([ctx.words("replay.record_sent", id=game_id), file], GREY))


async def _load(ctx: Context, game_id: int, move: int, origin: Origin) -> Screen:
    game, words = await find_game(ctx, game_id), ctx.words
    if note := held_back(ctx, game):
        heading = lines(words("replay.title", id=game_id), result_line(game, words))
        back = Button(words("replay.games"), control_id("history", *origin))
        return Screen([heading, note, [*looking_back(game_id, words, replay=False), back]], GREY)
    pictures = (await ctx.settings.of(ctx.server_id)).setup.pictures
    extras = _extras(ctx, game, origin)
    return await asyncio.to_thread(
        replay_screen, game, move, pictures, origin, extras, ctx.emojis, words
    )


def replay_screen(
    game: FinishedGame,
    move: int,
    pictures: bool,
    origin: Origin,
    extras: list[Button],
    emojis: CardEmojis,
    words: Catalog,
) -> Screen:
    """The position after this many moves. Slow enough to belong off the event loop."""
    last = len(game.record.moves)
    move = min(max(move, 0), last)
    for number, end in enumerate(game.record.replay()):
        if number == move:
            state = end
    if move == last:  # after a forfeit or a lapse, the record would go on
        state = state._replace(public=state.public._replace(turn=None))
    names = seat_names(game, words)
    narrator = Narrator(in_bold(names), words, state.public.rules, emojis.show)

    # Without a picture, the rows below name each seat's cards.
    top = piles(state.public, emojis.show(pile_top(state.public)), words)
    picture = past_board(game, state.public, True, emojis, words) if pictures else top
    short_names = [name[:_NAME_IN_MENU] + number for name, number in map(split_label, names)]
    moments = [
        Option(label, str(number), chosen=number == move)
        for number, label in big_moments(end.public.history, short_names, _MOST_OPTIONS, words)
    ]
    menu = Menu(control_id("replay_at", game.id, *origin, "jump"), words("replay.moments"), moments)
    return Screen(
        [
            _heading(game, narrator),
            picture,
            lines(*(_seat(state, seat, pictures, narrator) for seat in range(len(names)))),
            _what_happened(game, state, narrator),
            _steps(game.id, origin, move, last, words),
            menu if moments else None,
            extras,
        ],
        boxed=False,  # In a box, the four steps would not share a row of a phone.
    )


def result_line(game: FinishedGame, words: Catalog) -> str:
    return outcome(game.seats, in_bold(seat_names(game, words)), words)


def can_void(ctx: Context, game: FinishedGame) -> bool:
    return ctx.moderator and game.counts and game.guild_id == ctx.server_id


def _heading(game: FinishedGame, narrator: Narrator) -> str:
    words = narrator.words
    facts = [f"<t:{int(game.ended_at)}:f>"]
    if game.voided:
        facts.append(words("history.voided"))
    if game.finished_by_stand_ins:
        facts.append(words("history.stand_ins"))
    facts += [
        f"{name} {absence(seat, words)}"
        for name, seat in zip(narrator.names, game.seats, strict=True)
        if seat.status != "played"
    ][:_MOST_ABSENT]
    facts.append(summary(narrator.rules, words))
    return lines(
        words("replay.title", id=game.id), result_line(game, words), f"-# {' · '.join(facts)}"
    )


def _seat(state: State, number: int, pictured: bool, narrator: Narrator) -> str:
    """A picture already shows the face-up cards, until it shows the places instead."""
    public, words = state.public, narrator.words
    seat, name = public.seats[number], narrator.names[number]
    mark = "▶️" if number == public.turn else "▫️"
    if not seat.cards:
        return f"{mark} {name} {words('replay.out')}"
    up = () if pictured and public.turn is not None else in_order(seat.up)
    down = [state.down[number][slot] for slot in seat.down]
    table = [
        words(key, cards=narrator.show(cards))
        for key, cards in (("replay.up", up), ("replay.down", down))
        if cards
    ]
    hand = narrator.show(in_order(state.hands[number]))
    return lines(f"{mark} {name} {hand}", f"-# {' · '.join(table)}" if table else "")


def _what_happened(game: FinishedGame, state: State, narrator: Narrator) -> str:
    words, history, last = narrator.words, state.public.history, len(game.record.moves)
    count = words("replay.move", n=len(history), last=last) if last else words("replay.no_moves")
    if history:
        ruling = narrator.ruling(history[-1])
        told = narrator.move(history[-1], stand_in=len(history) - 1 in game.stand_in)
        told = lines(told, ruling and f"-# {ruling}")
    else:
        turn = state.public.turn
        told = "" if turn is None else words("table.opens", name=narrator.names[turn])
    ended = len(history) == last and game.ending != "played_out"
    ending = words(_ENDINGS[game.ending]) if ended else ""
    return lines(count, told, countdown(state.public, words), ending)


def _steps(game_id: int, origin: Origin, move: int, last: int, words: Catalog) -> list[Button]:
    def to(name: str, target: int) -> Button:
        style = ButtonStyle.primary if name == "next" else ButtonStyle.secondary
        disabled = min(max(target, 0), last) == move
        custom_id = control_id("replay_at", game_id, *origin, name, target)
        return Button(words(f"replay.step.{name}"), custom_id, style, disabled=disabled)

    return [to("first", 0), to("back", move - 1), to("next", move + 1), to("last", last)]


def _extras(ctx: Context, game: FinishedGame, origin: Origin) -> list[Button]:
    words = ctx.words
    review = Button(words("button.review"), control_id("review", game.id))
    row = [
        *[review] * (game.seat_of(ctx.user_id) is not None),
        Button(words("replay.record"), control_id("replay_record", game.id)),
        Button(words("replay.games"), control_id("history", *origin)),
    ]
    if can_void(ctx, game):
        key = "void.restore" if game.voided else "void.void"
        row.append(Button(words(f"{key}.button"), control_id("ask_void", game.id, *origin)))
    return row
