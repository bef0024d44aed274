"""At every turn of a real game, a phone shows the picture, the hand and the moves together."""

from random import Random

from danish.engine import DANISH, FACE, PRESETS
from danish.games import Actor
from danish.i18n import LANGUAGES
from tests.club import locale_of, still_club

from .album import Album
from .test_fit import SCREEN

NAMES = ("Anna", "Marco", "Giulia 🌸", "Tom", "Alessandro")
UP, DOWN = ["2H QS KC"] * 5, ["4H 5C 6H"] * 5


async def ping(club, person):
    await club.env.advance_time(21)
    await club.tap(person, club.alerts()[-1], "hand")


async def log(club, person):
    await club.tap(person, await club.tap(person, club.table(), "log"), "hand")


async def refusal(club, person):
    await club.say(person, "join", invite=person)
    await club.say(person, "hand")


async def wrong_move(club, person):
    assert "🤔" in (await club.say(person, "play", move="banana")).text


async def chat(club, person):
    await person.send(club.channel, "Who shuffled this?")
    assert (await club.tap(person, club.table(), "hand")).pictures


CHAT = 40
#: What the mover does first, by the number of the turn.
DETOURS = {2: ping, 4: log, 6: refusal, 8: wrong_move, 10: ping, 12: log, CHAT: chat}


async def play(club, album, people, rules):
    """From an invitation to the result. Gives the largest hand that had a turn."""
    opener, guest, *others = people
    await club.tap(guest, await club.say(opener, "join", invite=guest), "Join")
    await club.lobby(others)
    await club.as_bot(club.games.amend(club.live().id, Actor(opener.id), rules=rules))
    await club.say(opener, "start")
    for person in people:
        await club.tap(person, club.hand(person), "ready")
    turn = largest = 0
    while table := club.live():
        person, turn = club.mover(people), turn + 1
        if turn in DETOURS:
            await DETOURS[turn](club, person)
        assert turn >= CHAT or not club.hand(person).pictures
        album.keep(f"{len(people)} people, turn {turn}", club, person)
        largest = max(largest, table.public.seats[table.mover].hand)
        await club.move_sensibly(people)
    assert turn > 12
    return largest


async def big_hands(club, album, people, language, rng):
    """Hands of 9 to 25 cards, on a low card or a low pair, which leaves the most moves."""
    for size, preset in ((rng.randint(9, 24), "danish"), (25, "ace_nine")):
        await club.env.advance_time(60)  # or Anna would be opening tables too fast
        seated = people[: rng.choice((4, 5))]
        deck = [card for card in FACE if card not in ("4C", "4D")]
        cards = " ".join(rng.sample(deck, size))
        hands = ["4C 4D KH", cards, *["5C"] * (len(seated) - 2)]
        places = {"up": UP[: len(seated)], "down": DOWN[: len(seated)]}
        await club.rig(seated, hands, rules=PRESETS[preset], **places)
        await club.say(seated[0], "play", move=rng.choice(("1x4", "2x4")))
        album.keep(f"{size} cards, {preset}, {language}", club, seated[1])
        album.keep(f"waiting, {size}, {preset}, {language}", club, seated[0])
        await club.as_bot(club.games.stop(club.live().id, Actor(seated[0].id, moderator=True)))


async def test_every_turn_fits_a_phone(tmp_path):
    album, largest = Album(), 0
    async with still_club(tmp_path / "played.db", seed=1) as club:
        people = [club.person(name) for name in NAMES]
        for players in range(2, 6):
            await club.env.advance_time(15 * 60)  # A guest is invited only once in this time.
            rules = DANISH.with_quick(players != 3)
            largest = max(largest, await play(club, album, people[:players], rules))
        for seed, language in enumerate(LANGUAGES):
            with club.speaking(locale_of(language)):
                await big_hands(club, album, people, language, Random(seed))
    assert largest >= 15

    sizes = await album.measure(tmp_path / "shown.db")
    assert {name: size for name, size in sizes.items() if not 300 < size.play <= SCREEN} == {}
    assert [name for name, size in sizes.items() if size.wrapped_rows] == []
    # Directly under the table, and with no refusal to read, the table's heading fits too.
    turns = tuple(f"turn {n}" for n in range(1, CHAT) if DETOURS.get(n) is not wrong_move)
    plain = [name for name in sizes if name.endswith(turns) or "danish" in name]
    assert max(sizes[name].whole for name in plain) <= SCREEN
