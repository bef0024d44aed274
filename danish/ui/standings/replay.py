"""/replay: a finished game move by move, with every card showing."""

import asyncio
import json
import re

from discord import ButtonStyle

from danish.engine import PublicView, State, in_order
from danish.games import Refused
from danish.i18n import Catalog
from danish.render import Label, draw_table
from danish.storage import FinishedGame, history
from danish.text.narrator import Narrator
from danish.text.rules import differences
from danish.ui.core.context import Context, control
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.names import in_bold, seat_names, tidy
from danish.ui.core.phrases import pile_top
from danish.ui.core.screen import (
    GREY,
    Button,
    Download,
    Menu,
    Option,
    Picture,
    Screen,
    control_id,
    lines,
)

from .history import EVERYONE, game_label
from .moments import big_moments
from .phrases import outcome

_MENU = 25
_NAME_IN_MENU = 20
_MOST_ABSENT = 4


async def finished_game(ctx: Context, game_id: int) -> FinishedGame:
    """A live game and another server's get the same refusal as one that never was."""
    game = await ctx.store.game(ctx.guild_id, game_id)
    if game is None:
        raise Refused("no_such_game", id=game_id)
    return game


async def replay_typed(ctx: Context, typed: str) -> None:
    """A number as /history shows it, with or without its #. A phone may send the whole label."""
    if not typed.strip():
        await _open_latest(ctx)
    elif number := re.fullmatch(r"\s*#?\s*(\d{1,15})(\s.*)?", typed):
        await open_replay(ctx, int(number[1]))
    else:
        raise Refused("not_a_game_number")


async def _open_latest(ctx: Context) -> None:
    """The caller's last game, or else the server's."""
    for whose in (ctx.user_id, None):
        if games := (await ctx.store.browse(history.history, ctx.guild_id, whose, size=1)).games:
            await open_replay(ctx, games[0].id)
            return
    await ctx.send(ctx.words("history.empty"))


async def suggestions(ctx: Context, typed: str) -> list[tuple[str, int]]:
    """Labels and ids of the server's last games, for autocomplete."""
    found = await ctx.store.browse(history.history, ctx.guild_id, None, size=_MENU)
    games = [(game_label(game, ctx.words), game.id) for game in found.games]
    return [game for game in games if typed.strip().casefold() in game[0].casefold()]


@control("replay")
async def open_replay(ctx: Context, game_id: int) -> None:
    """Always a new message: the screen that was clicked may hold Rematch."""
    await ctx.send(await load_replay(ctx, game_id))


@control("history_pick")
async def pick_game(ctx: Context, game_id: int) -> None:
    await ctx.show(await load_replay(ctx, game_id))


@control("replay_step")
async def step(ctx: Context, game_id: int, button: str, move: int) -> None:
    """`button` only keeps two buttons that lead to one move apart."""
    await ctx.show(await load_replay(ctx, game_id, move))


@control("replay_record")
async def send_record(ctx: Context, game_id: int) -> None:
    record = (await finished_game(ctx, game_id)).to_json()
    # Whoever is sent this file has no need of anyone's Discord id.
    del record["guild_id"], record["channel_id"]
    for seat in record["seats"]:
        del seat["user_id"]
    file = Download(f"{json.dumps(record)}\n".encode(), f"danish-{game_id}.json")
    await ctx.send(Screen([ctx.words("replay.record_sent", id=game_id), file], GREY))


async def load_replay(ctx: Context, game_id: int, move: int = 0) -> Screen:
    game = await finished_game(ctx, game_id)
    pictures = (await ctx.services.settings(ctx.guild_id)).setup.pictures
    pictures &= ctx.interaction.app_permissions.attach_files
    return await asyncio.to_thread(
        replay_screen, game, move, pictures, ctx.moderator, ctx.emojis, ctx.words
    )


def replay_screen(
    game: FinishedGame,
    move: int,
    pictures: bool,
    moderator: bool,
    emojis: CardEmojis,
    words: Catalog,
) -> Screen:
    """The position after this many moves. Slow enough to belong off the event loop."""
    last = len(game.record.moves)
    move = min(max(move, 0), last)
    for number, end in enumerate(game.record.replay()):
        if number == move:
            state = end
    names = seat_names(game, words)
    narrator = Narrator(in_bold(names), words, state.public.rules, emojis.show)

    picture = None
    if pictures:
        labels = [Label(n, "", bool(seat.level)) for n, seat in zip(names, game.seats, strict=True)]
        png = draw_table(_as_it_counted(game, state.public), labels, words)
        picture = Picture(png, words("replay.alt", n=move))
    short_names = [tidy(name, _NAME_IN_MENU) for name in names]
    moments = [
        Option(label, str(number), chosen=number == move)
        for number, label in big_moments(end.public.history, short_names, _MENU, words)
    ]
    menu = Menu(control_id("replay_step", game.id, "jump"), words("replay.moments"), moments)
    return Screen(
        [
            _heading(game, narrator),
            picture,
            lines(
                "" if pictures else _piles(state, narrator),
                *(_seat(state, seat, pictures, narrator) for seat in range(len(names))),
            ),
            _what_happened(game, state, narrator),
            _steps(game.id, move, last),
            menu if moments else None,
            _extras(game, moderator, words),
        ],
        GREY,
    )


def result_line(game: FinishedGame, words: Catalog) -> str:
    seats = zip(game.seats, in_bold(seat_names(game, words)), strict=True)
    return outcome([(seat.place, seat.shithead, name) for seat, name in seats], words)


def _as_it_counted(game: FinishedGame, public: PublicView) -> PublicView:
    """At the end, leavers and absentees go behind those who played on."""
    if public.turn is not None:
        return public
    order = sorted(public.places, key=lambda seat: game.seats[seat].place)
    return public._replace(places=tuple(order))


def _heading(game: FinishedGame, narrator: Narrator) -> str:
    words = narrator.words
    facts = [f"<t:{int(game.ended_at)}:f>"]
    if game.voided:
        facts.append(words("history.voided"))
    facts += [
        f"{name} {words(f'result.{seat.status}')}"
        for name, seat in zip(narrator.names, game.seats, strict=True)
        if seat.status != "played"
    ][:_MOST_ABSENT]
    facts += differences(narrator.rules, words)
    return lines(
        words("replay.title", id=game.id), result_line(game, words), f"-# {' · '.join(facts)}"
    )


def _piles(state: State, narrator: Narrator) -> str:
    public, words = state.public, narrator.words
    pile = words("table.pile", n=len(public.pile), top=narrator.show(pile_top(public)))
    return f"{pile} · {words('table.stock', n=public.stock)}"


def _seat(state: State, number: int, pictured: bool, narrator: Narrator) -> str:
    """A picture already shows the face-up cards."""
    public, words = state.public, narrator.words
    seat, name = public.seats[number], narrator.names[number]
    mark = "▶️" if number == public.turn else "▫️"
    if not seat.cards:
        return f"{mark} {name} {words('replay.out')}"
    up = () if pictured else in_order(seat.up)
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
    count = words("replay.move", n=len(history), last=last)
    if not history:
        return lines(count, words("table.opens", name=narrator.names[state.public.turn or 0]))
    ruling = narrator.ruling(history[-1])
    ended = len(history) == last and game.ending != "played_out"
    return lines(
        count,
        narrator.move(history[-1], stand_in=len(history) - 1 in game.stand_in),
        ruling and f"-# {ruling}",
        words(f"result.{game.ending}") if ended else "",
    )


def _steps(game_id: int, move: int, last: int) -> list[Button]:
    def to(name: str, emoji: str, target: int) -> Button:
        style = ButtonStyle.primary if name == "next" else ButtonStyle.secondary
        stuck = min(max(target, 0), last) == move
        return Button("", control_id("replay_step", game_id, name, target), style, emoji, stuck)

    return [
        to("first", "⏮️", 0),
        to("back", "◀️", move - 1),
        to("next", "▶️", move + 1),
        to("last", "⏭️", last),
    ]


def _extras(game: FinishedGame, moderator: bool, words: Catalog) -> list[Button]:
    row = [
        Button(words("replay.record"), control_id("replay_record", game.id)),
        Button(words("replay.games"), control_id("history", EVERYONE)),
    ]
    if moderator:
        key = "void.restore" if game.voided else "void.void"
        row.append(Button(words(f"{key}.button"), control_id("ask_void", game.id)))
    return row
