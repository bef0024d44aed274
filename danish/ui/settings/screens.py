"""The page of /settings that only a server has."""

from typing import NamedTuple

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.settings import ServerSettings
from danish.settings.calendar import SEASON_MONTHS
from danish.storage.activity import DAYS, Activity
from danish.ui.core.screen import (
    GREEN,
    Button,
    ChannelMenu,
    Menu,
    Option,
    Screen,
    control_id,
    lines,
)
from danish.ui.widgets.names import escape, loser_title

from .setup_screen import SERVER, heading, tabs


class ServerFacts(NamedTuple):
    season: int
    turns_at: float | None
    offers_podium: bool  # A season has just been ended, and its podium has nowhere to go.
    trouble: str  # why announcements are not reaching their channel
    activity: Activity


def server_screen(
    settings: ServerSettings, facts: ServerFacts, words: Catalog, note: str = ""
) -> Screen:
    title, season = loser_title(settings.setup, words), facts.season
    post = Button(
        words("announce.post_here", n=season - 1),
        control_id("post_season", season - 1),
        ButtonStyle.primary,
    )
    turns = [
        Option(words(f"settings.turns.{name}"), name, chosen=months == settings.season_months)
        for name, months in SEASON_MONTHS.items()
    ]
    zone, channel = escape(settings.time_zone), settings.announce_channel
    ends = facts.turns_at and words(
        "settings.season_ends", time=int(facts.turns_at), zone=zone or "UTC"
    )
    return Screen(
        [
            heading(SERVER, words, note),
            [post] * facts.offers_podium,
            words("settings.channels" if settings.channels else "settings.everywhere"),
            ChannelMenu(control_id("channels"), words("settings.pick_channels"), settings.channels),
            lines(
                words("settings.loser", title=title),
                settings.forfeit and words("settings.forfeit", line=escape(settings.forfeit)),
                words("announce.goes_to", channel=channel) if channel else "",
                facts.trouble,
                zone and words("zone.is", zone=zone),
                words("settings.season", n=season),
                ends or "",
            ),
            Menu(control_id("turns"), words("settings.turns.by_hand"), turns),
            [
                Button(words("settings.new_season"), control_id("ask_season", season)),
                Button(words("announce.button"), control_id("announcements")),
            ],
            [
                Button(words("settings.rename"), control_id("ask_loser")),
                Button(words("settings.set_forfeit"), control_id("ask_forfeit")),
                Button(words("settings.roles"), control_id("roles")),
                Button(words("zone.title"), control_id("ask_zone")),
            ],
            _activity(facts.activity, words),
            tabs(SERVER, "server", words),
        ],
        GREEN,
    )


def _activity(played: Activity, words: Catalog) -> str:
    counts = {
        "games": words("board.games", n=played.games),
        "players": words("settings.players", n=played.players),
        "deals": words("settings.deals", n=played.deals),
    }
    # A phone wraps the line, and must not part a number from its noun.
    unbroken = {key: text.replace(" ", "\u00a0") for key, text in counts.items()}
    return words("settings.activity", days=DAYS, **unbroken)


def season_question(season: int, words: Catalog) -> Screen:
    start = words("settings.start_season", n=season + 1)
    return Screen(
        [
            words("settings.season_question", old=season, new=season + 1),
            [
                Button(start, control_id("season", season), ButtonStyle.danger),
                Button(words("settings.cancel"), control_id("setup", SERVER, "server")),
            ],
        ],
        GREEN,
    )
