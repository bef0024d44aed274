"""The other messages that can come between a game's table and a person's hand."""

from danish.ui.core.reply import Sent
from danish.ui.core.screen import Message, Notice


class Strays:
    """What has been sent since the table was. Discord's ids rise, so they give the order."""

    def __init__(self, *, restarted: bool) -> None:
        self.chat = restarted  # Somebody has written under the table, or may have.
        self._readers: dict[int, int | None] = {}  # By message, who sees it. None is everyone.
        self._asides: dict[int, Sent] = {}

    def add(self, sent: Sent, message: Message, user_id: int) -> None:
        """Note one of our own answers."""
        self._readers[sent.id] = None if sent.public else user_id
        if not sent.public and _is_aside(message):
            self._asides[sent.id] = sent

    def keep(self, message_id: int, user_id: int) -> None:
        """Note a private message that can no longer be deleted."""
        self._readers[message_id] = user_id

    def forget(self, message_id: int) -> None:
        self._readers.pop(message_id, None)
        self._asides.pop(message_id, None)

    def table_posted(self, table_id: int) -> None:
        self.chat = False
        for message_id in [each for each in self._readers if each <= table_id]:
            self.forget(message_id)

    def take_asides(self, user_id: int) -> list[Sent]:
        """Forget what a person was reading on the side, and give it to be deleted."""
        theirs = (sent for sent in self._asides.values() if self._readers[sent.id] == user_id)
        asides = [sent for sent in theirs if sent.token.life > 0]
        for sent in asides:
            self.forget(sent.id)
        return asides

    def seen_by(self, user_id: int) -> list[int]:
        return [each for each, reader in self._readers.items() if reader in (None, user_id)]


def _is_aside(message: Message) -> bool:
    """Whether it is a bare refusal, or a screen such as the Log that leads back to the hand."""
    if isinstance(message, Notice):
        return not message.buttons
    rows = (part for part in message.parts if isinstance(part, list))
    return any(button.id.partition(":")[0] == "hand" for row in rows for button in row)
