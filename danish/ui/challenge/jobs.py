"""What happens to a challenge with nobody tapping: its table is made, or it is tidied away."""

import asyncio

import discord

from danish.games import Channel, Refused
from danish.origin import Casual
from danish.storage import challenges
from danish.storage.challenges import Challenge
from danish.storage.schedule import Entry
from danish.ui.core.errors import REQUEST_TIMEOUT, Fault, fault_of
from danish.ui.core.screen import Notice
from danish.ui.routing.services import Services
from danish.ui.widgets.names import names_of
from danish.ui.widgets.threads import free_thread

from .players import check_room, player_of
from .screens import asking, outcome, setup_of, words_of


async def settle(services: Services, entry: Entry) -> None:
    """Each step can be repeated, since an outage or a crash may come between any two."""
    store = services.store
    if (found := await store.read(challenges.find, entry.subject)) is None:
        return
    notice = None
    if found.accepted_by:
        try:
            notice = outcome(found, "playing", thread=await _deal(services, found))
        except Refused as refused:
            trouble = words_of(found)(f"refused.{refused.code}", **refused.values)
            if refused.code == "left_the_server" and refused.values["user"] == found.challenger:
                notice = Notice(trouble)
            elif refused.code != "challenge_over":
                await _rewrite(services, found, asking(found, trouble=trouble))
                await store.write(challenges.reopen, found.id)
                return
    await _rewrite(services, found, notice)
    await store.write(challenges.delete, found.id)


async def forget_pings(services: Services, entry: Entry) -> None:
    await services.store.write(challenges.forget_pings, entry.subject, services.now())


async def _deal(services: Services, found: Challenge) -> int:
    """Seat the two in a thread, and give its id. Raises Refused."""
    assert found.challenger is not None and found.accepted_by is not None
    pair, words = (found.challenger, found.accepted_by), words_of(found)
    dealt = services.games.at(Channel(found.thread_id or 0))
    if found.thread_id and dealt and all(dealt.seat_of(each) is not None for each in pair):
        return found.thread_id
    people = [await player_of(services, found.guild_id, each) for each in pair]
    first, second = names_of(people, words)
    name = words("challenge.thread", first=first, second=second)
    place = await free_thread(services, found.channel_id, name, words)
    await services.store.write(challenges.set_thread, found.id, place.id)
    # Making the thread may have taken minutes.
    now = await services.store.read(challenges.find, found.id)
    if not (now and now.challenger):
        raise Refused("challenge_over")
    for each in pair:
        check_room(services, each)
    await services.games.open(place, Casual(), setup_of(found), people)
    return place.id


async def _rewrite(services: Services, found: Challenge, notice: Notice | None) -> None:
    """Replace the message, or delete it. Only an outage is worth another try."""
    if not (found.message_id and found.guild_id):
        return
    channel = services.bot.get_partial_messageable(found.channel_id, guild_id=found.guild_id)
    message = channel.get_partial_message(found.message_id)
    await services.traffic.channel_request()
    try:
        async with asyncio.timeout(REQUEST_TIMEOUT):
            await (message.edit(**notice.fields(editing=True)) if notice else message.delete())
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
