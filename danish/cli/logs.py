"""The operator's log, which holds no token and no hidden card."""

import logging
import re

_TOKENS = re.compile(
    r"""(/(?:webhooks|interactions)/\d+/)[^/?\s'"]+  # an interaction's token, in an address
    | aW50ZXJhY3Rpb246[\w=-]*                        # or alone: "interaction:" in base 64
    | (?<![\w-])[\w-]{20,}\.[\w-]{5,8}\.[\w-]{25,}   # a bot's token
    """,
    re.VERBOSE,
)
# No line of ours names a card, but an unexpected error's own text might.
_CARDS = re.compile(r"\b(?:(?:10|[2-9JQKA])[CDHS]|JK)\b")
# Names chosen by players must not steer the operator's terminal.
_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Lines from discord.py that would only worry a host.
_NOISE = ("voice will NOT be supported", "logging in using static token")


class Redacting(logging.Formatter):
    """This formatter redacts finished text, so tracebacks and libraries' lines are covered."""

    def __init__(self, token: str = "") -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, "[token]")
        text = _TOKENS.sub(r"\1[token]", text)
        if record.exc_info:
            text = _CARDS.sub("[card]", text)
        return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def start_logging(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    handler.addFilter(lambda record: not str(record.msg).endswith(_NOISE))
    # At debug level discord.py logs every message it sends and aiosqlite every row: whole hands.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for ours in ("danish", "cogs"):
        logging.getLogger(ours).setLevel(level)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # A bad logging call would print its arguments unredacted.
