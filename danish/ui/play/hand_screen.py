"""A person's private hand, which sits under the table and leaves the rest of the story to it.

Parted from the table, it shows the position too. Otherwise nothing in it can go stale off turn.
"""

from collections.abc import Sequence
from itertools import chain, groupby

from discord import ButtonStyle

from danish.engine import FACE, Card, Chance, Flip, SeatView, in_order
from danish.games import REACTIONS, Changed, Table
from danish.games.result import finishers, has_result, no_shows
from danish.i18n import Catalog
from danish.text.rules import answers_text, demand_text
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import GREY, Button, Part, Screen, control_id, lines
from danish.ui.delivery import HandOverlay
from danish.ui.widgets import buttons
from danish.ui.widgets.names import in_bold, loser_title, names_of
from danish.ui.widgets.phrases import (
    countdown,
    dotted,
    narrator_for,
    pile_top,
    small,
    table_cards,
    time_left,
    told,
)
from danish.ui.widgets.position import board, seat_labels
from danish.ui.widgets.result import called_off

from .button_rows import LINE
from .move_buttons import ROWS, SMALL_HAND, more_button, move_rows
from .swap_screen import ready_button, swap_parts
from .table_screen import latest_moves

_MOVES_READ_OUT = 8  # lines
_LINES_OF_MOVES = 2
_MOST_TOOLS = 3  # A fourth would need a second row.
# These are the pixels taken by a card, by the gap between ranks, and by the count of the cards.
_CARD, _GAP, _COUNT = 22, 8, 48


def hand_key(news: Changed, user_id: int) -> object:
    """Changes whenever `hand_screen` would, and far cheaper to make."""
    table, view = news.table, news.view_of(user_id)
    if view is None or table.ending:
        return (table.phase, bool(table.missing)) if table.seat_of(user_id) is not None else None
    player = table.players[view.seat]
    on_turn = (
        (table.move_count, news.deadline, news.clock_stopped) if acting(table, view.seat) else None
    )
    cards = (view.hand, view.public.seats[view.seat])
    return table.phase, player, cards, on_turn, table.must_give_way, table.paused


def acting(table: Table, seat: int) -> bool:
    """Whether the game is waiting for this seat, to swap or to move."""
    return table.mover == seat or not table.players[seat].ready


def hand_screen(
    news: Changed, user_id: int, emojis: CardEmojis, words: Catalog, overlay: HandOverlay
) -> Screen:
    table, seat, notes = news.table, news.table.seat_of(user_id), overlay_notes(overlay, words)
    tools = [Button(words("button.refresh"), control_id("refresh"))]
    removed = table.bars(user_id) and not table.ending
    if seat is None or removed:
        text = [words("refused.removed")] if removed else [notes, words("hand.no_seat")]
        return Screen([*text, tools], GREY)
    if table.players[seat].has_left:
        return Screen([notes, _farewell(table, words), tools], GREY)
    if table.ending:
        rows = buttons.after_the_game(table, words) if has_result(table) else []
        # Kept short, so that the result above it stays in sight.
        return Screen([notes, _verdict(table, seat, words), [*chain(*rows)]], boxed=False)
    if table.phase == "lobby":
        seated = words("hand.seated_again" if table.missing else "hand.seated")
        tools += [options_button(table, words), buttons.learn(words)]
        return Screen([notes, seated, tools], GREY)

    view = news.views[seat]
    top: list[Part] = [notes]
    own_news = ""
    if overlay.board:
        position = board(table.public, seat_labels(table, words), overlay.png, emojis, words)
        top = [position, latest_moves(table, _LINES_OF_MOVES, emojis, words, seat), notes]
    elif table.phase == "play":
        own_news = _own_news(table, view, emojis, words)
    if not table.players[seat].ready:
        body = swap_parts(news, view, overlay.picked, emojis, words)
    elif table.mover == seat:
        time = time_left(news.deadline, news.clock_stopped, words)
        moves = move_rows(table, view, emojis, words, overlay)
        # Small print gives way to cards and moves, since the table has the same facts.
        roomy = len(view.hand) <= SMALL_HAND and len(moves) < ROWS and not notes
        roomy &= not words.card_words
        body = [
            lines(
                own_news if roomy else "",
                dotted(words("hand.turn"), time * (not table.paused)),
                task(view, emojis, words),
                countdown(view.public, words),
                own_cards(view, emojis, words),
                _next_player(table, view, emojis, words) if roomy else "",
            ),
            *moves,
        ]
        if words.card_words:
            body.insert(0, latest_moves(table, _MOVES_READ_OUT, emojis, words, seat))
            body.append(str(board(table.public, seat_labels(table, words), None, emojis, words)))
        tools = [*more_button(table, view, words, overlay), *tools]
    else:
        status = _off_turn(table, seat, words)
        body = [lines(own_news, status, own_cards(view, emojis, words))]
    body += _absence(table, seat, words)
    if table.must_give_way:
        afresh = Button(words("button.afresh"), control_id("afresh", table.id), ButtonStyle.success)
        body += [words("hand.newcomer"), [afresh]]
    tools += hint_button(table, seat, words)
    if len(tools) < _MOST_TOOLS:
        tools.append(buttons.rules(words))
    if not table.players[seat].ready:
        tools.insert(0, ready_button(table, words))
    if acting(table, seat):
        return Screen([*top, *body, tools], boxed=False)
    # Reactions go last, so that a late tap on one lands on the tools and never on a move.
    reactions = [
        Button(emoji + words(f"reaction.{index}"), control_id("react", table.id, index))
        for index, emoji in enumerate(REACTIONS)
        if table.phase == "play"
    ]
    return Screen([*top, *body, [*tools, options_button(table, words)], reactions], boxed=False)


def overlay_notes(overlay: HandOverlay, words: Catalog) -> str:
    """The refusal or hint that this answer brings, and any permission that the bot lacks."""
    missing = [words(f"permission.{name}") for name in overlay.missing]
    warning = words("hand.missing", permissions=words.all_of(missing)) if missing else ""
    return lines(overlay.note and f"> {overlay.note}", warning)


def options_button(table: Table, words: Catalog) -> Button:
    return Button(words("button.options"), control_id("options", table.id))


def hint_button(table: Table, seat: int, words: Catalog) -> list[Button]:
    """The button, if this seat may have a hint now."""
    hint = Button(words("button.hint"), control_id("hint", table.id))
    return [hint] if acting(table, seat) and table.hints_on else []


def task(view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    """The top of the pile, and what the mover must do about it."""
    public = view.public
    if public.aiming:
        return words("hand.give" if public.effect.gives else "hand.aim")
    top, source = emojis.show(pile_top(public)), public.seats[view.seat].source
    if top and words.card_words:
        top = words("spoken.top", cards=top)
    if public.demand is None:
        text = words("hand.flip_any" if source == "down" else "hand.play_any")
    elif source == "down":
        text = words("hand.flip", asks=answers_text(public, words).replace("\n", " "))
    else:
        text = words("hand.beat", asks=demand_text(public.demand, words))
    return f"{top} {text}".lstrip()


def own_cards(view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    """The hand, or once it is empty the cards on the table."""
    hand = in_order(view.hand)
    if hand and words.card_words:
        return words("spoken.hand", n=len(hand), cards=emojis.show(hand))
    if len(hand) > SMALL_HAND:
        return _big_hand(hand, emojis)
    if hand:
        return f"## ✋ {emojis.show(hand)}"
    on_table = table_cards(view.public.seats[view.seat], emojis)
    return on_table and words("hand.table_cards", cards=on_table)


def _big_hand(hand: Sequence[Card], emojis: CardEmojis) -> str:
    """The count, then the cards in lines that a phone does not wrap, a rank's side by side."""
    rows, room = [[f"✋ **{len(hand)}**"]], LINE - _COUNT
    for _, cards in groupby(hand, FACE.__getitem__):
        rank = [emojis.show([card]) for card in cards]
        if _CARD * len(rank) > room:
            rows.append([])
            room = LINE
        # The joiner keeps cards apart in markdown, when they are shown as text.
        rows[-1].append("\N{WORD JOINER}".join(rank))
        room -= _CARD * len(rank) + _GAP
    return lines(*map("\N{EN SPACE}".join, rows))


def _next_player(table: Table, view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    """Whom an ordinary play would face, and the sizes of the pile and the stock."""
    public = view.public
    following = public.after(view.seat)
    seat, name = public.seats[following], in_bold(names_of(table.players, words))[following]
    cards = f"✋{seat.hand}" if seat.hand else table_cards(seat, emojis)
    return small(
        dotted(
            words("hand.pile", n=len(public.pile)),
            words("hand.stock", n=public.stock) if public.stock else "",
            words("hand.next", name=name, cards=cards),
        )
    )


def _own_news(table: Table, view: SeatView, emojis: CardEmojis, words: Catalog) -> str:
    """The last thing to happen to the seat's cards, if its owner did not choose it."""
    history = view.public.history
    for index in reversed(range(len(history))):
        event = history[index]
        if view.seat in (event.seat, event.receiver):
            break
    else:
        return ""
    if event.picked_up and index not in table.stand_in:
        # The table tells of the pick-up, but not why.
        asked = event.demand and words("hand.taken_asked", asked=demand_text(event.demand, words))
        return small(asked or "")
    # By the next turn a lucky flip is old news.
    fresh = table.mover != view.seat or index == len(history) - 1
    lucky = fresh and isinstance(event.move, Flip | Chance)
    if not (event.receiver == view.seat or lucky or index in table.stand_in):
        return ""
    (news,) = told(table, narrator_for(table, emojis, words), index, index + 1, view.seat)
    return small(news)


def _off_turn(table: Table, seat: int, words: Catalog) -> str:
    present = table.players[seat].present
    if seat in table.public.places:
        if not present or seat in no_shows(table):
            return words("hand.out_but_away")
        return words("hand.out_and_paused" if table.paused else "hand.out")
    return words("hand.ready" if table.phase == "swap" else "hand.waiting") * present


def _absence(table: Table, seat: int, words: Catalog) -> list[Part]:
    """What running out of time has cost, or would cost."""
    player, playing = table.players[seat], seat not in table.public.places
    no_show = words("hand.yet_to_move") * (seat in no_shows(table))
    if no_show and not playing:  # Coming back can no longer help.
        return [no_show]
    if player.presence != "away":
        return [lines(words("hand.timed_out"), no_show)] if player.timeouts and playing else []
    state = words("hand.paused" if table.paused else "hand.away") * playing
    return [lines(state, words("hand.away_loses"), no_show), [buttons.back_again(table.id, words)]]


def _farewell(table: Table, words: Catalog) -> str:
    if table.ending and not has_result(table):
        return lines(words("hand.left_no_result"), called_off(table, words))
    return words("hand.left")


def _verdict(table: Table, seat: int, words: Catalog) -> str:
    if not has_result(table):
        return called_off(table, words)
    everyone = finishers(table)
    mine = everyone[seat]
    if mine.shithead:
        return words("hand.lost", title=loser_title(table.setup, words))
    if mine.no_show:
        return words("hand.no_show")
    if sum(other.place == mine.place for other in everyone) > 1:
        return words("hand.tied")
    return words("hand.finished", n=mine.place)
