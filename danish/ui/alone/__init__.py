"""Private games against computers: /solo and /daily."""

from danish.ui.routing.services import Action

from . import daily, solo

CONTROLS: dict[str, Action] = {
    "daily": daily.play,
    "share_daily": daily.share,
    "solo": solo.solo,
    "solo_as_taught": solo.play_as_taught,
    "solo_again": solo.play_again,
    "give_up": solo.ask_to_give_up,
    "gave_up": solo.give_up,
    "share_solo": solo.share,
}
