"""A night's entry among the server's events."""

from datetime import UTC, datetime

import discord
from discord import EventStatus

from danish.i18n import catalog_for
from danish.storage import tournaments as stored
from danish.tournaments import steps
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import lines
from danish.ui.routing.services import Services


async def keep_true(services: Services, guild: discord.Guild, tournament: Tournament) -> None:
    """An event that somebody has deleted by hand is not made again."""
    assert tournament.starts_at is not None
    start = datetime.fromtimestamp(int(tournament.starts_at), UTC)
    place = f"https://discord.com/channels/{guild.id}/{tournament.channel_id}"
    saved = (await services.store.read(stored.posts, tournament.id)).get("event")

    def is_ours(event: discord.ScheduledEvent) -> bool:
        """One that was made just before a crash was never saved."""
        if saved:
            return event.id == saved
        return (event.creator_id, event.location, event.start_time) == (guild.me.id, place, start)

    event = next(filter(is_ours, await guild.fetch_scheduled_events(with_counts=False)), None)
    if not (event or saved) and tournament.signing_up and tournament.starts_at > services.now():
        event = await _create(guild, tournament, start, place)
    if event is None:
        return
    await services.store.write(stored.add_post, tournament.id, "event", event.id)
    # Discord starts it at the set time, even if the night then does not take place.
    if tournament.ending and (event.status is EventStatus.scheduled or not tournament.dealt):
        await event.delete()
    elif event.status is EventStatus.scheduled and not tournament.signing_up:
        await event.start()
    elif event.status is EventStatus.active and tournament.ending:
        await event.end()


async def _create(
    guild: discord.Guild, tournament: Tournament, start: datetime, place: str
) -> discord.ScheduledEvent:
    words = catalog_for(tournament.setup.language)
    longest = (tournament.rounds + 1) * (steps.ROUND_TIME + steps.BREAK_TIME)
    return await guild.create_scheduled_event(
        name=words("tournament.event.name"),
        description=lines(
            words("tournament.format", n=tournament.rounds),
            words("tournament.event.how", channel=tournament.channel_id, join=words("button.join")),
        ),
        start_time=start,
        end_time=datetime.fromtimestamp(start.timestamp() + longest, UTC),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=place,
    )
