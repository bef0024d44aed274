"""Turns kept as their players saw them, to be measured in a browser many at a time."""

from copy import deepcopy
from itertools import count
from typing import NamedTuple

from .staged import stage

_PAGE = 50  # The preview shows no more messages than this.
_MEASURE = """hands => hands.map(([first, id]) => {
    const message = id => document.querySelector(`article[data-message-id="${id}"]`);
    const box = element => element.getBoundingClientRect();
    const hand = message(id);
    const picture = [hand, message(first)]
        .flatMap(each => [...each.querySelectorAll("img")])
        .find(image => box(image).width > 200);
    const rows = [...hand.querySelectorAll(".component-row")];
    return [
        picture ? box(hand).bottom - box(picture).top : null,
        box(hand).bottom - box(message(first)).top,
        rows.filter(row => box(row).height > 40).length,
    ];
})"""


class Size(NamedTuple):
    play: float  # From the top of the nearest picture to the last button of the hand.
    whole: float  # From the top of the table's message.
    wrapped_rows: int


class Album:
    def __init__(self):
        self._turns, self._files, self._emojis = {}, {}, {}

    def keep(self, name, club, person):
        """Keep all that this person sees from the table down to their hand."""
        backend, hand = club.env.backend, club.hand(person)
        first = min(club.table().id, hand.id)
        stored = backend.messages[club.channel.id].values()
        seen = [m for m in stored if first <= m.id <= hand.id and m.visible_to(person.id)]
        assert name not in self._turns
        self._turns[name], self._emojis = deepcopy(seen), backend.application_emojis
        for file in (file for message in seen for file in message.attachments):
            self._files[file["url"]] = backend.cdn.get(file["url"])

    async def measure(self, database):
        """The size of every turn kept, by its name."""
        sizes, pages = {}, [{}]
        for name, messages in self._turns.items():
            if sum(map(len, pages[-1].values())) + len(messages) > _PAGE:
                pages.append({})
            pages[-1][name] = messages
        async with stage(database, emojis=self._emojis) as shown:
            backend, viewer = shown.club.env.backend, shown.people[0]
            channel_id = shown.club.channel.id
            backend.cdn._blobs.update(self._files)
            ids = count(backend.snowflake())
            for page in pages:
                messages = [message for turn in page.values() for message in turn]
                for message in messages:
                    message.id, message.channel_id = next(ids), channel_id
                    message.author_id = backend.bot_user.id
                    if message.interaction_metadata:
                        message.interaction_metadata["user"]["id"] = str(viewer.id)
                backend.messages[channel_id] = {message.id: message for message in messages}
                await shown.look(viewer, *messages)
                ends = [[str(turn[0].id), str(turn[-1].id)] for turn in page.values()]
                found = await shown.evaluate(_MEASURE, ends)
                sizes |= {name: Size(*size) for name, size in zip(page, found, strict=True)}
        return sizes
