import logging

import pytest

from danish.cli.logs import start_logging
from tests.wire.world import TOKEN

CLICK = "aW50ZXJhY3Rpb246MTIzOnNlY3JldA"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Bot our-odd-token", "our-odd-token"),
        (f"{{'Authorization': 'Bot {TOKEN}'}}", TOKEN[-20:]),
        ("PATCH https://example.org/api/webhooks/12/s3cret/messages/@original", "s3cret"),
        ("url='/interactions/12/s3cret/callback?with_response=1'", "s3cret"),
        (f"token={CLICK}", CLICK[16:]),
    ],
)
def test_no_token_reaches_the_log_by_message_or_by_traceback(capsys, text, secret):
    start_logging(logging.INFO, "our-odd-token")
    logging.getLogger("discord.http").warning("Retrying %s", text)
    logging.getLogger("danish.ui").error("Failed", exc_info=OSError(text))
    logging.getLogger("danish.ui").error("Not a number: %d", text)
    err = capsys.readouterr().err
    assert secret not in err and err.count("[token]") == 2


def test_debug_is_ours_alone_because_libraries_log_whole_hands(capsys):
    start_logging(logging.DEBUG)
    for name in ("danish.games", "discord.http", "discord.webhook.async_", "aiosqlite"):
        logging.getLogger(name).debug("detail")
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("danish.games: detail")


def test_a_name_cannot_steer_the_terminal(capsys):
    start_logging(logging.INFO)
    logging.getLogger("danish").info("Joined %s", "\x1b[2Jcafé\r")
    assert capsys.readouterr().err.endswith("Joined \\x1b[2Jcafé\\r\n")


def test_no_card_reaches_the_log_in_an_errors_text(capsys):
    start_logging(logging.INFO)
    logging.getLogger("danish.ui").error("Failed", exc_info=KeyError(("10H", "JK", "QS")))
    assert "KeyError: ('[card]', '[card]', '[card]')" in capsys.readouterr().err
