"""/help and its guided game. The lesson is in the button, so nothing is kept."""

from danish.engine import IllegalMove, apply
from danish.games import Refused
from danish.text.lessons import LESSONS
from danish.text.refusals import refusal_text
from danish.ui.core.context import Context, control

from .screens import help_screen, lesson_narrator, lesson_screen, well_done_screen


@control("help")
async def show_help(ctx: Context) -> None:
    await ctx.send(help_screen(ctx.emojis, ctx.words))


@control("lesson")
async def learn(ctx: Context, number: int, choice: int | None = None) -> None:
    if number not in range(len(LESSONS)):
        raise Refused("stale")
    lesson, emojis, words = LESSONS[number], ctx.emojis, ctx.words
    if choice not in range(len(lesson.tries)):
        await ctx.show(lesson_screen(number, "", emojis, words))
        return
    assert choice is not None
    move, narrator = lesson.tries[choice], lesson_narrator(lesson, emojis, words)
    try:
        after = apply(lesson.position, move)
    except IllegalMove as illegal:
        reason = refusal_text(lesson.view, illegal.reason, narrator.names, words)
        await ctx.show(lesson_screen(number, f"🚫 {reason}", emojis, words))
        return
    event = after.public.history[-1]
    if not lesson.wanted(event):
        await ctx.show(
            lesson_screen(number, "🤔 " + words(f"lesson.{lesson.name}.nudge"), emojis, words)
        )
        return
    praise = f"✅ {narrator.move(event)}"
    if number + 1 < len(LESSONS):
        await ctx.show(lesson_screen(number + 1, praise, emojis, words))
    else:
        await ctx.show(well_done_screen(praise, words))
