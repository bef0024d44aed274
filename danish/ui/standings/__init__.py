"""Leaderboards, stats and past games: each module is a screen and its controls."""

from danish.ui.routing.services import Action

from . import history, leaderboard, replay, voiding

CONTROLS: dict[str, Action] = {
    "history": history.show_history,
    "board": leaderboard.browse,
    "board_period": leaderboard.pick_period,
    "replay": replay.open_replay,
    "history_open": replay.pick_game,
    "replay_at": replay.step,
    "replay_record": replay.send_record,
    "ask_void": voiding.ask,
    "void": voiding.void,
}
