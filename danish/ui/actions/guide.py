"""/help and its guided game. The lesson is in the button, so nothing is kept."""

from danish.engine import IllegalMove, apply
from danish.rooms import Refused
from danish.text.lessons import LESSONS
from danish.text.refusals import refusal_text

from ..call import Call, control
from ..screens.guide import help_screen, lesson_screen, lesson_teller, well_done_screen


@control("help")
async def show_help(call: Call) -> None:
    await call.send(help_screen(call.host.deck, call.words))


@control("lesson")
async def learn(call: Call, number: int, choice: int | None = None) -> None:
    if number not in range(len(LESSONS)):
        raise Refused("stale")
    lesson, deck, words = LESSONS[number], call.host.deck, call.words
    if choice not in range(len(lesson.tries)):
        await call.show(lesson_screen(number, "", deck, words))
        return
    assert choice is not None
    move, teller = lesson.tries[choice], lesson_teller(lesson, deck, words)
    try:
        after = apply(lesson.position, move)
    except IllegalMove as illegal:
        reason = refusal_text(lesson.view, illegal.reason, teller.names, words)
        await call.show(lesson_screen(number, f"🚫 {reason}", deck, words))
        return
    event = after.public.history[-1]
    if not lesson.wanted(event):
        await call.show(
            lesson_screen(number, "🤔 " + words(f"lesson.{lesson.name}.nudge"), deck, words)
        )
        return
    praise = f"✅ {teller.move(event)}"
    if number + 1 < len(LESSONS):
        await call.show(lesson_screen(number + 1, praise, deck, words))
    else:
        await call.show(well_done_screen(praise, words))
