"""The page of /settings that only a server has."""

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.settings import ServerSettings
from danish.ui.core.screen import GREEN, Button, ChannelMenu, Screen, control_id, lines
from danish.ui.widgets.names import escape, loser_title

from .setup_screen import SERVER, heading, tabs


def server_screen(settings: ServerSettings, season: int, words: Catalog, note: str = "") -> Screen:
    title = loser_title(settings.setup, words)
    return Screen(
        [
            heading(SERVER, words, note),
            words("settings.channels" if settings.channels else "settings.everywhere"),
            ChannelMenu(control_id("channels"), words("settings.pick_channels"), settings.channels),
            lines(
                words("settings.loser", title=title),
                settings.forfeit and words("settings.forfeit", line=escape(settings.forfeit)),
                words("settings.season", n=season),
                settings.time_zone and words("zone.is", zone=escape(settings.time_zone)),
            ),
            [
                Button(words("settings.rename"), control_id("ask_loser")),
                Button(words("settings.set_forfeit"), control_id("ask_forfeit")),
                Button(words("settings.roles"), control_id("roles")),
                Button(words("zone.title"), control_id("ask_zone")),
                Button(words("settings.new_season"), control_id("ask_season", season)),
            ],
            tabs(SERVER, "server", words),
        ],
        GREEN,
    )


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
