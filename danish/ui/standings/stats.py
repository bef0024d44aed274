"""/stats: one player's record on this server, and the caller's own solo record."""

import asyncio

from danish.games import Refused
from danish.i18n import Catalog
from danish.names import base_name
from danish.players import LEVELS
from danish.render.chart import draw_rating_chart
from danish.storage import history, people, profiles, solo_records
from danish.storage.profiles import Career, HeadToHead, Profile
from danish.tournaments import overview
from danish.ui.core.screen import GOLD, Button, Picture, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.standings import Wording, bold_name, solo_lines, wording_for


async def show_stats(ctx: Context, user_id: int, name: str) -> None:
    """`name` is only for someone who has no label on this server."""
    store, guild_id, own = ctx.store, ctx.server_id, user_id == ctx.user_id
    solo = await _solo_record(ctx) if own else ""
    if guild_id is None:
        if not own:
            raise Refused("servers_only")
        text = solo or ctx.words("stats.solo_none")
        await ctx.send(Screen([text, ctx.words("stats.solo_no_server")], GOLD))
        return
    await ctx.services.standings.update(guild_id)
    profile = await store.browse(profiles.profile, guild_id, user_id, ctx.user_id)
    uncounted = await store.browse(history.uncounted, guild_id, user_id)
    wording = await wording_for(ctx, public=profile is not None)
    words = wording.words
    notes = _titles(await store.browse(overview.places_of, guild_id, user_id), words)
    if uncounted:
        notes.append(words("stats.uncounted", n=uncounted))
    if profile is None and solo:
        await ctx.send(Screen([solo, lines(words("stats.solo_only"), *notes)], GOLD))
        return
    if profile is None:
        name = await store.read(people.label, guild_id, user_id) or base_name(name)
        key = "stats.no_games_yet" if own else "stats.no_games"
        await ctx.send(lines(words(key, name=bold_name(name, words)), *notes))
        return
    chart = None
    if profile.rating:
        chart = await asyncio.to_thread(draw_rating_chart, profile.rating.history, words)
    await ctx.send(stats_screen(user_id, profile, chart, notes, wording), public=True)
    if solo:
        await ctx.send(Screen([solo], GOLD))


async def _solo_record(ctx: Context) -> str:
    """It is for the caller's eyes only, and is empty until they have finished a solo game."""
    records, words = await ctx.store.read(solo_records.of_person, ctx.user_id), ctx.words
    rows = solo_lines(records, LEVELS, words)
    return rows and lines(words("stats.solo_title"), rows, words("stats.solo_legend"))


def stats_screen(
    user_id: int, profile: Profile, chart: bytes | None, notes: list[str], wording: Wording
) -> Screen:
    words, rating = wording.words, profile.rating
    standing = words("stats.unrated_season" if profile.season > 1 else "stats.unrated")
    picture = None
    if rating:
        shown = f"{rating.value}{'?' * rating.provisional}"
        standing = words("stats.rating", rating=shown, rank=rating.rank)
        values = [value for _, value in rating.history]
        alt = words("stats.chart", first=values[0], last=values[-1], best=max(values))
        picture = Picture(chart, alt, "rating.png") if chart else None
    if rating and profile.season > 1:
        standing += " · " + words("board.season", n=profile.season)
    return Screen(
        [
            lines(words("stats.title", name=bold_name(profile.name, words)), standing),
            picture,
            lines(*_results(profile.career, wording)),
            lines(*_move_stats(profile.career, words)),
            lines(*_rivals(profile, words)),
            lines(*notes),
            [Button(words("stats.games"), control_id("history", user_id, 0))],
        ],
        GOLD,
    )


def _titles(places: list[int], words: Catalog) -> list[str]:
    """It is given the person's place in each of their tournaments."""
    if not places:
        return []
    if titles := places.count(1):
        return [words("tournament.stats.titles", n=titles, played=len(places))]
    return [words("tournament.stats.best", n=len(places), place=words.ordinal(min(places)))]


def _results(career: Career, wording: Wording) -> list[str]:
    words = wording.words

    def streak(longest: int, current: int) -> str:
        key = "stats.streak_now" if current > 1 else "stats.streak"
        return words(key, longest=longest, current=current) if longest > 1 else ""

    won, lost = (words.percent(times / career.games) for times in (career.wins, career.shitheads))
    return [
        words("stats.played", n=career.games),
        words("stats.wins", n=career.wins, share=won),
        streak(career.best_streak, career.streak),
        words("stats.shitheads", n=career.shitheads, share=lost, title=wording.loser),
        streak(career.worst_slump, career.slump),
    ]


def _move_stats(career: Career, words: Catalog) -> list[str]:
    luck = words.percent(career.good_flips / max(career.flips, 1))
    return [
        words("stats.pickup", n=career.pickup),
        words("stats.burns", n=career.burns),
        words("stats.flips", n=career.flips, good=career.good_flips, share=luck),
    ]


def _rivals(profile: Profile, words: Catalog) -> list[str]:
    def score(versus: HeadToHead) -> str:
        tied = " " + words("stats.tied", n=versus.tied) if versus.tied else ""
        return f"{versus.ahead}–{versus.behind}{tied}"

    rivals = {
        "stats.nemesis": profile.nemesis,
        "stats.victim": profile.victim,
        "stats.against": profile.against_viewer,
    }
    rows = [
        words(key, name=bold_name(versus.rival, words), score=score(versus))
        for key, versus in rivals.items()
        if versus
    ]
    by_level = {versus.rival: versus for versus in profile.computers}
    rows += [
        words("stats.computer", name=words(f"level.{level}.seat"), score=score(by_level[level]))
        for level in LEVELS
        if level in by_level
    ]
    return [*rows, words("stats.scores")] if rows else []
