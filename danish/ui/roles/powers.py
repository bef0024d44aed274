"""Which roles the bot may give to people, such as to the latest loser."""

import discord

#: All that a role may allow beyond what @everyone has. None gives access or power over others.
_HARMLESS = discord.Permissions(
    add_reactions=True,
    attach_files=True,
    change_nickname=True,
    embed_links=True,
    request_to_speak=True,
    send_polls=True,
    send_voice_messages=True,
    stream=True,
    use_external_emojis=True,
    use_external_sounds=True,
    use_external_stickers=True,
    use_soundboard=True,
    use_voice_activation=True,
)


def why_cannot_give(guild: discord.Guild | None, role_id: int) -> str | None:
    """The catalogue key that says why not, or None if the bot can."""
    # Without the bot, an interaction's server is a stand-in that lacks even @everyone.
    if guild is None or guild.me is None or not guild.roles:
        return "role.no_bot"
    role = guild.get_role(role_id)
    if role is None:
        return "role.deleted"
    if role.managed or role.is_default():
        return "role.special"
    return "role.powerful" if _has_powers(role) else why_cannot_take(role)


def why_cannot_take(role: discord.Role) -> str | None:
    """The catalogue key that says why not, or None if the bot can."""
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return "role.no_permission"
    return "role.too_high" if role >= me.top_role else None


def _has_powers(role: discord.Role) -> bool:
    """Anyone can lose a game on purpose, so the role must be safe in anyone's hands."""
    everyone = role.guild.default_role
    if role.permissions.value & ~(everyone.permissions | _HARMLESS).value:
        return True
    for channel in role.guild.channels:
        if extra := channel.overwrites_for(role).pair()[0].value & ~_HARMLESS.value:
            allowed, denied = channel.overwrites_for(everyone).pair()
            if extra & ~(everyone.permissions.value & ~denied.value | allowed.value):
                return True
    return False
