"""A review's screens: its progress, the overview, and a page for each mistake."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from discord import ButtonStyle

from danish.coach.chances import Point
from danish.coach.queue import STEPS, Status
from danish.coach.review import Mistake, Review
from danish.engine import SeatView, in_order
from danish.i18n import Catalog
from danish.players.reasons import known_hands
from danish.render.chances import draw_chances
from danish.storage import FinishedGame
from danish.text.narrator import Narrator
from danish.text.reasons import chance_text, move_text, reasons_text
from danish.text.rules import demand_text
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import GOLD, GREEN, GREY, Button, Picture, Screen, control_id, lines
from danish.ui.widgets.names import in_bold, seat_names
from danish.ui.widgets.position import past_board

OVERVIEW = 0
_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 20


def progress_screen(game_id: int, status: Status, words: Catalog) -> Screen:
    """Its button starts the review again if a restart has dropped it."""
    if status.ended:
        text = words("review.failed")
    elif status.ahead:
        text = words("review.waiting", n=status.ahead)
    else:
        text = words("review.working", bar="▰" * status.steps + "▱" * (STEPS - status.steps))
    refresh = Button(words("review.refresh"), control_id("review_page", game_id, OVERVIEW))
    return Screen([lines(words("review.title", id=game_id), text), [refresh]], GREY)


@dataclass(frozen=True)
class ReviewPages:
    """Drawing a page is slow enough to belong off the event loop."""

    game: FinishedGame
    seat: int
    review: Review
    pictures: bool
    emojis: CardEmojis
    words: Catalog
    held_back: str = ""  # shown in place of the buttons that lead to hidden cards

    def page(self, number: int) -> Screen:
        """The mistakes are numbered from 1. Any other number gives the overview."""
        if 1 <= number <= len(self.review.mistakes):
            return self._mistake(number, self.review.mistakes[number - 1])
        return self._overview()

    @cached_property
    def _narrator(self) -> Narrator:
        names = in_bold(seat_names(self.game, self.words))
        return Narrator(names, self.words, self.game.record.start.public.rules, self.emojis.show)

    def _overview(self) -> Screen:
        words, game, mistakes = self.words, self.game, self.review.mistakes
        verdict = words(f"review.verdict.{len(mistakes)}", n=self.review.decisions)
        entries = [
            words("review.entry", number=number, move=mistake.move + 1, **self._change(mistake))
            for number, mistake in enumerate(mistakes, 1)
        ]
        buttons = [self._to_mistake(number) for number in range(1, len(mistakes) + 1)]
        replay = Button(words("button.replay"), control_id("replay", game.id))
        return Screen(
            [
                lines(words("review.title", id=game.id), verdict, *entries),
                self._chart() if self.review.decisions else None,
                self._small_print(),
                self.held_back,
                buttons if self.held_back else [*buttons, replay],
            ],
            GOLD if mistakes else GREEN,
        )

    def _chart(self) -> Picture | str | None:
        words, points = self.words, self.review.chances
        if len(points) < 2:
            return None
        ends = {"first": points[0].chance + points[0].thrown_away, "last": points[-1].chance}
        shown = {key: chance_text(chance, words) for key, chance in ends.items()}
        if not self.pictures:
            return words("review.chart.text", bars=_bars(points), **shown)
        png = draw_chances(points, [mistake.move for mistake in self.review.mistakes], words)
        return Picture(png, words("review.chart.alt", **shown), "chances.png")

    def _small_print(self) -> str:
        words, game = self.words, self.game
        notes = [words("review.method")] if self.review.decisions else []
        if notes and any(seat.status != "played" for seat in game.seats):
            notes.append(words("review.absences"))
        return f"-# {' '.join(notes)}" if notes else ""

    def _mistake(self, number: int, mistake: Mistake) -> Screen:
        words, narrator = self.words, self._narrator
        view = next(islice(self.game.record.replay(), mistake.move, None)).view(self.seat)
        played, better = (
            move_text(move, len(view.public.would_take), narrator)
            for move in (mistake.played, mistake.better)
        )
        retry = control_id("review_retry", self.game.id, mistake.move)
        others = [n for n in range(1, len(self.review.mistakes) + 1) if n != number]
        return Screen(
            [
                words("review.heading", number=number, move=mistake.move + 1),
                past_board(self.game, view.public, self.pictures, self.emojis, words),
                self._position(view, mistake),
                lines(
                    words("review.played", move=played),
                    words("review.better", move=better),
                    words("review.change", **self._change(mistake)),
                ),
                f"💡 {reasons_text(mistake.why.reasons, mistake.played, narrator)}",
                self.held_back or [Button(words("review.retry"), retry, ButtonStyle.success)],
                [
                    Button(words("review.overview"), self._page_id(OVERVIEW)),
                    *map(self._to_mistake, others),
                ],
            ],
            GOLD,
        )

    def _position(self, view: SeatView, mistake: Mistake) -> str:
        """With what they had seen the next player pick up, and anyone whom the reasons name."""
        words, narrator, public = self.words, self._narrator, view.public
        rivals = {public.after(view.seat), *(why.seat for why in mistake.why.reasons)} - {view.seat}
        asked = "review.asked" if public.demand else "review.anything"
        held = "review.hand" if view.hand else "review.face_up"
        return lines(
            "" if public.aiming else words(asked, asked=demand_text(public.demand, words)),
            words(held, cards=narrator.show(in_order(view.playable))) if view.playable else "",
            *(
                words(
                    "review.known", name=narrator.names[seat], cards=narrator.show(in_order(hand))
                )
                for seat, hand in enumerate(known_hands(view))
                if hand and seat in rivals
            ),
        )

    def _change(self, mistake: Mistake) -> dict[str, str]:
        return {
            "goal": self.words(f"review.goal.{mistake.goal}"),
            "played": chance_text(mistake.chance, self.words),
            "better": chance_text(mistake.better_chance, self.words),
        }

    def _to_mistake(self, number: int) -> Button:
        label = self.words("review.mistake", number=number)
        return Button(label, self._page_id(number), ButtonStyle.primary)

    def _page_id(self, number: int) -> str:
        return control_id("review_page", self.game.id, number)


def _bars(points: Sequence[Point]) -> str:
    """The chart in one line of text."""
    count = min(len(points), _MOST_BARS)
    picked = (points[index * (len(points) - 1) // (count - 1)] for index in range(count))
    return "".join(_BARS[round(point.chance * (len(_BARS) - 1))] for point in picked)
