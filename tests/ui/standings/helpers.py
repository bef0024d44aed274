import re


def attached(club, message):
    """The bytes of a message's one file."""
    (attachment,) = message.handle.attachments
    return club.env.backend.cdn.get(attachment.url)


def listed(history):
    """The ids of the games on a page of /history."""
    return [int(number) for number in re.findall(r"`#(\d+)`", history.text)]
