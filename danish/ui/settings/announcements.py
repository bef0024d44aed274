"""The page of /settings where a server's managers name the channel for announcements."""

from danish.ui.core.screen import GREEN, Button, ChannelMenu, Part, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.channels import existing

from .actions import announcing_trouble, check_manager
from .setup_screen import SERVER


async def set_channel(ctx: Context, channel_id: int | None = None) -> None:
    """One that the bot cannot post in yet is kept, so that granting a permission is enough."""
    check_manager(ctx)
    language = ctx.words.language
    await ctx.settings.change(ctx.guild_id, announce_channel=channel_id, announce_language=language)
    ctx.services.schedule.wake()
    await show_announcements(ctx)


async def show_announcements(ctx: Context) -> None:
    check_manager(ctx)
    words, channel_id = ctx.words, (await ctx.settings.of(ctx.guild_id)).announce_channel
    chosen = existing(ctx, (channel_id,)) if channel_id else ()
    parts: list[Part] = [
        lines(f"### ⚙️ {words('announce.button')}", words("announce.about")),
        ChannelMenu(
            control_id("announce_in"), words("announce.no_channel"), chosen, to_post_in=True
        ),
    ]
    back = Button(words("settings.back"), control_id("setup", SERVER, "server"))
    await ctx.show(Screen([*parts, await announcing_trouble(ctx, channel_id), [back]], GREEN))
