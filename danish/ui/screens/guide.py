"""How to play, and the screens of the guided game."""

from discord import ButtonStyle

from danish.engine import Play, in_order
from danish.i18n import Words
from danish.text.cards import ranks_text
from danish.text.choices import label
from danish.text.lessons import LESSONS, Lesson
from danish.text.teller import Teller

from ..deck import Deck
from ..names import in_bold
from ..screen import DIVIDER, GOLD, GREEN, Button, Screen, control_id, lines
from . import buttons
from .phrases import pile_top, table_cards


def help_screen(deck: Deck, words: Words) -> Screen:
    begin = Button(words("help.begin"), control_id("lesson", 0), ButtonStyle.success, "🎓")
    return Screen(
        [words("help.intro"), [begin, buttons.rules(words)], DIVIDER, words("help.commands")], GREEN
    )


def lesson_teller(lesson: Lesson, deck: Deck, words: Words) -> Teller:
    names = [words(f"lesson.seat.{seat}") for seat in range(len(lesson.view.public.seats))]
    return Teller(in_bold(names), words, lesson.view.public.rules, deck.show)


def lesson_screen(number: int, note: str, deck: Deck, words: Words) -> Screen:
    lesson = LESSONS[number]
    view, public = lesson.view, lesson.view.public
    row = []
    for index, move in enumerate(lesson.tries):
        # Wrong tries are offered too, so no button gives the answer away.
        card = move.cards[0] if isinstance(move, Play) else None
        text = (
            ranks_text(move.cards, words)
            if isinstance(move, Play)
            else label(public, move, (), words)
        )
        row.append(
            Button(text, control_id("lesson", number, index), ButtonStyle.primary, deck.emoji(card))
        )
    mine = deck.show(in_order(view.hand)) or table_cards(public.seats[view.seat], deck)
    return Screen(
        [
            note and f"> {note}",
            lines(
                f"### {number + 1}/{len(LESSONS)} · {words(f'lesson.{lesson.name}.title')}",
                words(f"lesson.{lesson.name}.text"),
            ),
            DIVIDER,
            lines(
                words("lesson.pile"),
                f"## {deck.show(pile_top(public))}",
                words("lesson.hand" if view.hand else "lesson.table"),
                f"## {mine}",
            ),
            row,
        ],
        GREEN,
    )


def well_done_screen(note: str, words: Words) -> Screen:
    play = Button(words("help.play"), control_id("join"), ButtonStyle.success)
    again = Button(words("help.again"), control_id("lesson", 0))
    return Screen([f"> {note}", words("help.done"), [play, again]], GOLD)
