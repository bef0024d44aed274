"""What the demo opens on."""

from typing import NamedTuple, Protocol

import simcord

from danish.games import Channel
from danish.ui.routing.context import services_of

MANAGER = "Anna"
NAMES = (
    MANAGER, "Marco", "Giulia", "Tom", "Sara", "Luca", "Emma", "Nils",
    "Zoë", "Omar", "Inès", "Jan", "Mia", "Pablo", "Ada", "Leo",
)  # fmt: skip
_FEWEST_PEOPLE = 4
_RESULT_SHOWN_FOR = 60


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
        self._in_thread_until = 0.0

    async def open(self, server: Server) -> None:
        # A saved game has posted its table again by now.
        if not server.channel.history():
            for person in server.people[: self._seated]:
                await person.slash(server.channel, "join")

    async def tick(self, server: Server) -> simcord.ChannelHandle | None:
        """Nobody acts but whoever is at the page, which cannot open a thread by itself."""
        games, now = services_of(server.env.bot).games, server.env.now().timestamp()
        for thread in reversed(server.channel.threads):
            if games.at(Channel(thread.id)):
                self._in_thread_until = now + _RESULT_SHOWN_FOR
                return thread
        return None if now < self._in_thread_until else server.channel


class Challenge(Lobby):
    """The second person has challenged the first."""

    instructions = (
        f"You are {MANAGER}. Tap Accept, and the page follows the game into its thread.\n"
        f'To see the other side, change "Viewing as" to {NAMES[1]}.'
    )

    async def open(self, server: Server) -> None:
        await server.people[1].slash(server.channel, "challenge", opponent=server.people[0])
