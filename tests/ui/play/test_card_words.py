"""Cards as words: a whole game can be played from the text of private messages."""

import re
from collections import Counter

import pytest

from danish.engine import FACE, JOKER
from danish.i18n import LANGUAGES
from danish.text.cards import in_words
from tests.club import few_pictures, locale_of

CODE = re.compile(r"<:\w+:\d+>|card\d_|[♣♦♥♠♧♤]|\b[JQK]\b")
NUMBERS = dict(zip(["a", "an", "two", "three", "four"], [1, 1, 2, 3, 4], strict=True))
RANKS = {"jack": "J", "queen": "Q", "king": "K", "ace": "A", "joker": JOKER}


def heard(text):
    """The ranks in "two 5s, a king", read without the bot's help."""
    parts = (part.split(" ") for part in text.split(", "))
    named = ((NUMBERS[count], rank.removesuffix("s")) for count, rank in parts)
    return Counter({RANKS.get(rank, rank): count for count, rank in named})


def check_readable(message):
    assert not CODE.search(message.text), message.text
    assert not message.pictures
    for button in message.controls:
        if button["type"] == 2:
            assert re.search(r"\w", button["label"]) and not CODE.search(button["label"])
            assert not button.get("emoji", {}).get("id")


@pytest.fixture
def emojis(club, monkeypatch):
    """As once Discord has our emojis, whose codes a reader would spell out."""
    codes = {card: f"<:card1_{card}:{n}>" for n, card in enumerate((*FACE, None), 10**17)}
    monkeypatch.setattr(club.services.emojis, "_emojis", codes)


async def switch_on(club, person):
    options = await club.tap_stale(person, await club.say(person, "privacy"), "options")
    assert "Cards as words: on" in (await club.tap(person, options, "Cards as words: off")).labels


async def test_a_whole_game_is_played_from_the_words_alone(club, emojis):
    ann, bob = people = club.people(2)
    await switch_on(club, ann)
    await club.restart()
    club.services.emojis._emojis = {c: f"<:card1_{c}:{10**17}>" for c in (*FACE, None)}
    await club.lobby(people)
    await club.say(ann, "start", quick=True)
    check_readable(club.hand(ann))
    for person in people:
        await club.tap(person, club.hand(person), "ready")
    assert "<:card1_" in club.hand(bob).text

    turns = 0
    with few_pictures():
        while table := club.live():
            hand = club.hand(ann)
            check_readable(hand)
            if "Your turn" not in hand.text:
                await club.move_sensibly(people)
                continue
            turns += 1
            view = club.games.view(table.id, ann.id)
            if view.hand:
                (said,) = re.findall(r"Your hand, \d+ in all: (.*)\.", hand.text)
                assert heard(said) == Counter(FACE[card] for card in view.hand)
            his = view.public.seats[1 - view.seat]
            (held, on_table), *_ = re.findall(
                r"bob\*\*: (\d+) in hand. On the table: (.*)\.", hand.text
            )
            if his.up:
                assert heard(on_table.rsplit(", ", 1)[0]) == Counter(FACE[c] for c in his.up)
            assert int(held) == his.hand
            # She names the first move that was read out to her.
            await club.say(ann, "play", move=hand.labels[0].removesuffix("…"))
            assert not club.live() or club.live().move_count > table.move_count, hand.labels
    assert turns > 5 and club.finished()
    for message in club.messages(ann):
        if message.private:
            check_readable(message)


@pytest.mark.parametrize("language", ["en", "de"])
async def test_every_private_screen_uses_words(club, emojis, language):
    (ann,) = club.people(1)
    await switch_on(club, ann)
    with club.speaking(locale_of(language)):
        check_readable(await club.say(ann, "rules"))
        lesson = await club.say(ann, "help")
        check_readable(lesson)
        check_readable(await club.tap(ann, lesson, lesson.ids[0]))
        game = await club.say(ann, "solo")
        check_readable(game)
        await club.tap(ann, game, "ready")
        for _ in range(3):
            check_readable(game := club.private(ann))
            await club.tap(ann, game, game.starting("move")[0])
        check_readable(await club.say(ann, "hint"))
        check_readable(await club.tap(ann, club.private(ann), "log"))


async def test_it_can_be_switched_on_before_the_first_deal(club):
    (ann,) = club.people(1)
    options = await club.tap(ann, await club.say(ann, "join"), "Options")
    assert "Cards as words: off" in options.labels


def test_cards_are_counted_by_rank():
    cards = ["5H", "5S", "KD", "8C", None, None]
    assert in_words(cards, LANGUAGES["en"]) == "two 5s, a king, an 8, two face down"
    assert in_words(cards, LANGUAGES["it"]) == "due 5, un re, un 8, due coperte"
