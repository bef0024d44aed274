"""A person's other tables, with those that wait for them first."""

import math

from danish.games import Changed, Channel
from danish.ui.core.screen import lines
from danish.ui.routing.context import Context
from danish.ui.widgets.phrases import dotted, small, time_left

_URGENT = ("turn", "swap", "away")


def other_tables(ctx: Context) -> str:
    """Those on this server, or all of them in a DM. Empty for someone who has none."""
    words, rows, outside = ctx.words, [], 0
    for table in ctx.games.tables_of(ctx.user_id):
        if not isinstance(table.place, Channel) or table.place == ctx.place:
            continue
        if ctx.place.guild_id not in (None, table.place.guild_id):
            outside += 1
            continue
        news = ctx.games.latest(table.id)
        state = _state(news, ctx.user_id)
        # Any other deadline is somebody else's.
        timed = ctx.user_id in table.awaited or (state == "away" and table.paused)
        line = dotted(
            words(f"needed.{state}"), time_left(news.deadline, news.clock_stopped, words) * timed
        )
        order = state not in _URGENT, (timed and news.deadline) or math.inf
        rows.append(
            (order, lines(f"<#{table.place.id}>", line if state in _URGENT else small(line)))
        )
    return lines(
        words("needed.title", n=len(rows)) * bool(rows),
        *(text for _, text in sorted(rows)),
        words("needed.other_servers", n=outside) * bool(outside),
    )


def _state(news: Changed, user_id: int) -> str:
    table = news.table
    if table.queued(user_id):
        return "queued"
    if table.phase == "lobby":
        return "lobby"
    if user_id in table.awaited:
        return "swap" if table.phase == "swap" else "turn"
    seat = table.seat_in_play(user_id)
    away = table.players[seat].presence == "away" and seat not in table.public.places
    return "away" if away else "waiting"
