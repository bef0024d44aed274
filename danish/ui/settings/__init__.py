"""The menus that change a lobby's setup, and a server's settings."""

from danish.ui.routing.services import Action

from . import actions, announcements, roles, setup

CONTROLS: dict[str, Action] = {
    "channels": actions.set_channels,
    "ask_loser": actions.ask_loser,
    "loser": actions.set_loser,
    "ask_forfeit": actions.ask_forfeit,
    "forfeit": actions.set_forfeit,
    "ask_zone": actions.ask_zone,
    "zone": actions.set_zone,
    "ask_season": actions.ask_season,
    "season": actions.start_season,
    "turns": actions.set_turns,
    "announcements": announcements.show_announcements,
    "announce_in": announcements.set_channel,
    "roles": roles.show_roles,
    "role": roles.set_role,
    "setup": setup.show_setup,
    "set": setup.set_option,
    "ask_code": setup.ask_code,
    "saved": setup.show_saved,
    "ask_save": setup.ask_save,
    "save": setup.save_set,
    "unsave": setup.delete_set,
}
