def attached(club, message):
    """The bytes of a message's one file."""
    (attachment,) = message.handle.attachments
    return club.env.backend.cdn.get(attachment.url)
