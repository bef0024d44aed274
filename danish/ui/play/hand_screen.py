"""A person's private hand. It is enough to move by, and off turn nothing in it can go stale."""

from collections.abc import Callable, Sequence
from itertools import groupby

from discord import ButtonStyle

from danish.engine import FACE, Card, Event, SeatView, Take, in_order, legal_moves
from danish.games import Changed, Table
from danish.games.result import finishers, has_result
from danish.i18n import Catalog
from danish.players import baseline
from danish.text.cards import rank_name
from danish.text.choices import spell
from danish.text.narrator import Narrator
from danish.text.rules import answers_text, demand_text
from danish.ui.core import buttons
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.names import escape, loser_title, names_of
from danish.ui.core.phrases import (
    countdown,
    narrator_for,
    pile_top,
    rules_line,
    table_cards,
    told,
    until,
)
from danish.ui.core.screen import (
    DIVIDER,
    GOLD,
    GREEN,
    GREY,
    Button,
    Part,
    Screen,
    control_id,
    lines,
)
from danish.ui.delivery import Focus

from .move_buttons import grouped, move_button
from .result_screen import called_off

MOST_NEWS = 5
_MOST_LARGE_CARDS = 7
_MOST_WITH_EMOJIS = 8


def hand_key(news: Changed, user_id: int) -> object:
    """Changes whenever `hand_screen` would, and far cheaper to make."""
    table, view = news.table, news.view_of(user_id)
    if view is None or table.ending:
        return table.phase if table.seat_of(user_id) is not None else None
    player = table.players[view.seat]
    acting = table.mover == view.seat or not player.ready
    on_turn = (table.move_count, news.deadline) if acting else None
    cards = (view.hand, view.public.seats[view.seat])
    return table.phase, player.presence, player.ready, cards, on_turn, table.must_give_way


def hand_screen(
    news: Changed, user_id: int, emojis: CardEmojis, words: Catalog, focus: Focus
) -> Screen:
    table, deadline, seat = news.table, news.deadline, news.table.seat_of(user_id)
    tools = [Button(words("button.refresh"), control_id("refresh"))]
    colour = GREY
    if seat is None or table.players[seat].has_left:
        body: list[Part] = [words("hand.no_seat" if seat is None else "hand.left")]
    elif table.ending:
        body, colour = [_verdict(table, seat, words)], GOLD
        tools = buttons.after_the_game(table.id, words) if has_result(table) else []
    elif table.phase == "lobby":
        body = [words("hand.seated")]
        tools.append(buttons.learn(words))
    else:
        view, player = news.views[seat], table.players[seat]
        acting = table.mover == seat or not player.ready
        if not player.ready:
            body = _swapping(table, view, deadline, emojis, words, focus)
        elif acting:
            body = _on_turn(table, view, deadline, emojis, words, focus)
        else:
            body = _off_turn(table, view, emojis, words)
        if player.presence == "away":
            body += [words("hand.away"), [buttons.back_again(table.id, words)]]
        if table.must_give_way:
            body.append(words("hand.newcomer"))
            afresh = control_id("afresh", table.id)
            tools.append(Button(words("button.afresh"), afresh, ButtonStyle.success))
        if acting and table.hints_on:
            tools.append(Button(words("button.hint"), control_id("hint", table.id)))
        tools.append(buttons.rules(words))
        colour = GREEN if acting else GREY
    missing = words.all_of([words(f"permission.{name}") for name in focus.missing])
    warning = words("hand.missing", permissions=missing) if missing else ""
    return Screen([lines(focus.note and f"> {focus.note}", warning), *body, tools], colour)


def _swapping(
    table: Table,
    view: SeatView,
    deadline: float | None,
    emojis: CardEmojis,
    words: Catalog,
    focus: Focus,
) -> list[Part]:
    up = view.public.seats[view.seat].up
    cards = (*up, *in_order(view.hand))

    def button(index: int) -> Button:
        card, picked = cards[index], focus.picked
        if picked is None or (index != picked and (index < len(up)) == (picked < len(up))):
            target = control_id("pick", table.id, index)
        elif index == picked:
            target = control_id("pick", table.id)
        else:
            # The outcome, not the exchange, so that a double tap does not undo it.
            down, rising = sorted((index, picked))
            chosen = (*up[:down], cards[rising], *up[down + 1 :])
            target = control_id("swap", table.id, " ".join(chosen), index)
        style = ButtonStyle.primary if index == picked else ButtonStyle.secondary
        return Button(rank_name(FACE[card], words), target, style, emojis.emoji(card))

    best = in_order(baseline.face_up(table.setup.rules, in_order(cards))) == in_order(up)
    step = "swap_second" if focus.picked is not None else "swap_best" if best else "swap_first"
    name = names_of(table.players, words)[view.seat]
    namesake = name != table.players[view.seat].name
    ready = Button(words("button.ready"), control_id("ready", table.id), ButtonStyle.success, "✅")
    return [
        lines(words("hand.swap"), words("hand.swap_up")),
        [button(index) for index in range(len(up))],
        words("hand.swap_hand"),
        [button(index) for index in range(len(up), len(cards))],
        lines(
            words(f"hand.{step}"),
            words("hand.known_as", name=escape(name)) * namesake,
            rules_line(table.setup, words),
            f"-# {until(deadline, words)}" if deadline else "",
        ),
        [ready],
    ]


def _on_turn(
    table: Table,
    view: SeatView,
    deadline: float | None,
    emojis: CardEmojis,
    words: Catalog,
    focus: Focus,
) -> list[Part]:
    public, narrator = view.public, narrator_for(table, emojis, words)
    since = max(_last_move(view, lambda event: not isinstance(event.move, Take)), 0)
    unseen = max(0, table.move_count - MOST_NEWS - since)
    news = _news(table, view, narrator, since + unseen, table.move_count)
    news = [words("hand.earlier", n=unseen)] * bool(unseen) + news

    following = public.after(view.seat)
    seat = public.seats[following]
    shows = emojis.show(in_order(seat.up)) or table_cards(seat, emojis)
    stock = words("table.stock", n=public.stock)
    clock = "" if table.paused else until(deadline, words)
    return [
        lines(
            *(f"-# {line}" for line in news),
            words("hand.turn"),
            _task(view, emojis, words),
            countdown(public, words),
        ),
        DIVIDER,
        lines(
            _cards(view, emojis, words),
            words("hand.next", name=narrator.names[following], n=seat.hand, cards=shows),
            f"-# {stock} · {clock}" if clock else f"-# {stock}",
        ),
        _moves(table, view, emojis, words, focus),
    ]


def _task(view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    public = view.public
    if public.aiming:
        return words("hand.aim")
    source = public.seats[view.seat].source
    pile = words("table.pile", n=len(public.pile), top=emojis.show(pile_top(public)))
    if source == "down" and public.demand is None:
        return lines(pile, words("hand.flip_any"))
    return lines(pile, words(f"hand.play_{source}", asks=answers_text(public, words)))


def _moves(
    table: Table, view: SeatView, emojis: CardEmojis, words: Catalog, focus: Focus
) -> list[Button]:
    names, row = names_of(table.players, words), []
    hinted = spell(focus.hinted) if focus.hinted else ""
    offered = [[move] for move in focus.choices] or grouped(legal_moves(view))
    for choices in offered:
        button = move_button(view, choices, table.id, names, emojis, words)
        if hinted in map(spell, choices):
            button = button._replace(style=ButtonStyle.success)
        # A phone stacks wide buttons one to a line.
        row.append(button if len(offered) <= _MOST_WITH_EMOJIS else button._replace(emoji=None))
    if focus.choices:
        row.append(
            Button(words("button.other_moves"), control_id("count", table.id, table.move_count))
        )
    return row


def _off_turn(table: Table, view: SeatView, emojis: CardEmojis, words: Catalog) -> list[Part]:
    public, last, news = view.public, _last_move(view, lambda event: True), []
    if last >= 0:
        # A pick-up comes with the play that caused it.
        first = last - isinstance(public.history[last].move, Take)
        news = _news(table, view, narrator_for(table, emojis, words), first, last + 1)
    if view.seat in public.places:
        present = table.players[view.seat].present
        return [lines(*news, words("hand.out" if present else "hand.out_but_away"))]
    waiting = words("hand.ready" if table.phase == "swap" else "hand.waiting")
    return [lines(*news, waiting), DIVIDER, _cards(view, emojis, words)]


def _last_move(view: SeatView, counts: Callable[[Event], bool]) -> int:
    history = view.public.history
    mine = (i for i in reversed(range(len(history))) if history[i].seat == view.seat)
    return next((index for index in mine if counts(history[index])), -1)


def _news(table: Table, view: SeatView, narrator: Narrator, start: int, end: int) -> list[str]:
    """With the reason for the player's own pick-ups, which is how the count rule is learnt."""
    news = told(table, narrator, start, end)
    for index, event in enumerate(view.public.history[start:end]):
        if event.seat == view.seat and event.taken:
            news[index] += " " + narrator.words(
                "hand.asked", asked=demand_text(event.demand, narrator.words)
            )
    return news


def _cards(view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    seat, hand = view.public.seats[view.seat], in_order(view.hand)
    on_table = table_cards(seat, emojis)
    return lines(
        words("hand.cards", n=len(hand)) if hand else "",
        _spread(hand, emojis) if hand else "",
        words("hand.table_cards", cards=on_table) if on_table else "",
    )


def _spread(hand: Sequence[Card], emojis: CardEmojis) -> str:
    if len(hand) <= _MOST_LARGE_CARDS:
        return f"## {emojis.show(hand)}"
    ranks = (emojis.show(list(cards)) for _, cards in groupby(hand, FACE.__getitem__))
    return " · ".join(ranks)


def _verdict(table: Table, seat: int, words: Catalog) -> str:
    if not has_result(table):
        return called_off(table, words)
    everyone = finishers(table)
    mine = everyone[seat]
    if mine.shithead:
        return words("hand.lost", title=loser_title(table.setup, words))
    if sum(other.place == mine.place for other in everyone) > 1:
        return words("hand.tied")
    return words("hand.finished", n=mine.place)
