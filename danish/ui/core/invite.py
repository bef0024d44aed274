"""The link that adds the bot to a server."""

import discord

#: The last five are for announcements, tournaments and the roles that the bot may be asked to move.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    manage_threads=True,
    create_events=True,
    manage_roles=True,
)


def invite_link(bot: discord.Client) -> str:
    assert bot.application_id is not None  # known since the bot logged in
    return discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
