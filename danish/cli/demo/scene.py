"""What the demo opens on."""

from typing import NamedTuple, Protocol

import simcord

MANAGER = "Anna"
NAMES = (
    MANAGER, "Marco", "Giulia", "Tom", "Sara", "Luca", "Emma", "Nils",
    "Zoë", "Omar", "Inès", "Jan", "Mia", "Pablo", "Ada", "Leo",
)  # fmt: skip
_FEWEST_PEOPLE = 4


class Server(NamedTuple):
    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    # The page can view as any of these people. The manager comes first.
    people: list[simcord.MemberActor]


class Scene(Protocol):
    people: int  # This many of NAMES are on the server.
    channel: str  # The page opens on the channel with this name.
    instructions: str  # The instructions are printed in the terminal.

    async def open(self, server: Server) -> None:
        """Set things up, once the bot has started and before the page is shown."""

    async def tick(self, server: Server) -> simcord.ChannelHandle | None:
        """Let simulated people act. It is called several times a second, never during a click.

        Gives the channel or thread that the page should show, or None to stay where it is.
        """


class Lobby:
    """An open lobby with some people already seated, unless a saved game is still going on."""

    channel = "danish"
    instructions = (
        "Tap Start to deal: someone who is alone plays a computer.\n"
        'To be another person, change "Viewing as".'
    )

    def __init__(self, seated: int) -> None:
        self._seated = seated
        self.people = max(seated, _FEWEST_PEOPLE)

    async def open(self, server: Server) -> None:
        # A saved game has posted its table again by now.
        if not server.channel.history():
            for person in server.people[: self._seated]:
                await person.slash(server.channel, "join")

    async def tick(self, server: Server) -> None:
        """Nobody acts but whoever is at the page."""
