"""/solo: a game against computers in one private message."""

import gc
import json
import weakref

from danish.engine import PRESETS
from danish.games import Private
from danish.games.clock import PRIVATE_IDLE
from danish.storage import boards, private_games
from tests.storage.results import everything_in
from tests.ui.standings.helpers import attached, listed

from .helpers import (
    DAY,
    LONGER,
    LOSING,
    WINNING,
    cards_in,
    count,
    play_out,
    rigged,
    saved,
    step,
    without_pictures,
)


def hidden_from(game, person):
    """The cards of a game that this person may not see."""
    state, seat = game.position, game.table.seat_of(person.id)
    shown = {card for event in state.public.history for card in (*event.cards, *event.taken)}
    others = [hand for number, hand in enumerate(state.hands) if number != seat]
    return {card for cards in (*others, *state.down, state.stock) for card in cards} - shown


async def test_two_solo_games_and_a_public_one_finish_side_by_side_across_a_restart(club):
    ann, bob = pair = club.people(2)
    cy, di = club.person("cyril"), club.person("diana")
    database = club.config.database
    # Each game has a suit of its own, so a card from another would show.
    await without_pictures(club)  # so that the tables too name their cards
    await club.rig(pair, ["4S 9S JS KS", "5S 6S QS AS"])
    await rigged(club, cy, ("4H 9H JH KH", "5H 6H QH AH"))
    await rigged(club, di, ("4D 9D JD KD", "5D 6D QD AD"))
    own = {None: "S", ann: "S", bob: "S", cy: "H", di: "D"}
    suits_seen = set()
    before_rigging = {m.id for p in pair for m in club.messages(p)[:-1] if m.private}

    def check():
        for person, suit in own.items():
            messages = [m for m in club.messages(person) if m.private == bool(person)]
            messages = [message for message in messages if message.id not in before_rigging]
            suits = {card[-1] for card in cards_in(*messages)}
            assert suits <= {suit}
            suits_seen.update(suits)
            text = str([(message.text, message.parts) for message in messages])
            strangers = {"cyril", "diana"} - {person and person.name}
            strangers |= {"**ann**", "**bob**"} if person in (cy, di) else {"Pip"}
            assert not [name for name in strangers if name in text]
        for person in (cy, di):
            (screen,) = (message for message in club.messages(person) if message.private)
            if game := saved(database, person):
                assert not cards_in(screen) & hidden_from(game, person)

    rounds = 0
    while club.live() or saved(database, cy) or saved(database, di):
        if club.live():
            await club.move(pair)
        await step(club, cy)
        await step(club, di)
        check()
        if (rounds := rounds + 1) == 1:
            await club.restart()
            assert [table.id for table in club.games.tables()] == [club.live().id]
            for person in pair:
                await club.say(person, "hand")

    assert rounds > 2 and suits_seen == {"S", "H", "D"}
    games = sorted(club.finished(), key=lambda game: game.id)
    assert [(g.ending, g.private, g.rated) for g in games] == [
        ("played_out", False, True),
        *[("played_out", True, False)] * 2,
    ]
    board = await club.services.store.browse(boards.board, club.guild.id, 0)
    assert {row.name for row in board.rows} == {"ann", "bob"}
    assert listed(await club.say(cy, "history", player=cy)) == [games[1].id]
    assert listed(await club.say(ann, "history")) == [games[0].id]


async def test_a_whole_game_with_options_shows_nothing_in_public(club):
    ann = club.person("ann")
    await without_pictures(club)
    await club.say(ann, "solo", level="easy", opponents=2, rules="classic")
    table = saved(club.config.database, ann).table
    assert sorted(player.level or "" for player in table.players) == ["", "easy", "easy"]
    assert table.setup.rules == PRESETS["classic"]
    result = await play_out(club, ann)
    assert "Private and unrated" in result.text
    assert club.messages() == [] and len(club.messages(ann)) == 1
    assert count(club, "tables") == count(club, "private_games") == 0

    await club.tap(ann, result, "Play again")
    again = saved(club.config.database, ann).table
    assert again.id != table.id and again.setup == table.setup
    assert [player.level for player in again.players].count("easy") == 2


async def test_it_has_no_clock_leaves_memory_and_resumes_days_later(club):
    ann = club.person("ann")
    screen = await rigged(club, ann, LONGER)
    before = saved(club.config.database, ann)
    in_memory = weakref.ref(*club.games.tables())
    await club.env.advance_time(PRIVATE_IDLE + 1)
    gc.collect()
    assert club.games.tables() == [] and in_memory() is None
    await club.restart(down_for=5 * DAY)
    assert saved(club.config.database, ann) == before

    # The old message's buttons still work, and so does the command.
    await club.tap(ann, screen, "4")
    resumed = await club.say(ann, "solo", opponents=3)
    assert "under way" in resumed.text and "Give up" in resumed.labels
    table = saved(club.config.database, ann).table
    assert (table.id, table.move_count, len(table.players)) == (before.table.id, 2, 2)


async def test_a_computer_that_was_thinking_at_a_restart_moves_when_the_game_is_resumed(club):
    ann = club.person("ann")
    screen = await rigged(club, ann, LONGER)
    club.games.set_pause(saved(club.config.database, ann).table.id, "offline", True)
    await club.tap(ann, screen, "4")
    await club.restart()
    assert saved(club.config.database, ann).table.move_count == 1
    await club.say(ann, "solo")
    # Its move leaves the offer to give up in place, and the person's own takes it away.
    screen = club.private(ann)
    assert "Your turn" in screen.text and "Give up" in screen.labels
    await step(club, ann)
    assert "Give up" not in club.private(ann).labels


async def test_giving_up_is_a_loss_and_frees_the_place(club):
    ann = club.person("ann")
    await club.say(ann, "solo", opponents=3)
    resumed = await club.say(ann, "solo")
    result = await club.tap(ann, await club.tap(ann, resumed, "Give up"), "Give up")
    assert "You gave up" in result.text and "draw" not in result.text
    (game,) = club.finished()
    assert [seat.user_id for seat in game.seats if seat.shithead] == [ann.id]
    await club.say(ann, "solo")
    late = await club.tap_stale(ann, result, resumed.starting("give_up")[0])
    assert "has ended" in late.text and saved(club.config.database, ann)


async def test_share_posts_one_line_once_with_a_way_to_play(club):
    ann, bob = club.person("ann", nick="*@everyone*"), club.person("bob")
    for hands, said in ((WINNING, "won"), (LOSING, "lost")):
        await rigged(club, ann, hands, level="hard")
        result = await play_out(club, ann)
        line = await club.tap(ann, result, "Share")
        assert not line.private and f"{said} at Danish against a computer on Hard" in line.text
        assert "@everyone" not in line.text and not cards_in(line)
    assert "already" in (await club.tap(ann, result, "Share")).text
    assert (await club.tap(bob, line, "Play one yourself")).private
    assert saved(club.config.database, bob) and len(club.messages()) == 2


async def test_commands_act_on_the_channels_game_for_those_who_sit_there(club):
    ann, bob = club.people(2)
    await club.rig([ann, bob], ["8S 9S JS", "QS KS AS"])
    solo = await rigged(club, ann, LONGER, rules="classic")
    before = saved(club.config.database, ann)

    assert cards_in(await club.say(ann, "hand")) == {"8S", "9S", "JS"}
    assert "Classic" not in (await club.say(ann, "rules")).text
    assert "Hints are off" in (await club.say(ann, "hint")).text
    assert await club.suggested(ann) == ["1x8", "1x9", "1xJ"]
    # The private game's own buttons stay with it.
    assert "Classic" in (await club.tap(ann, solo, "Rules")).text
    assert cards_in(await club.tap(ann, solo, "refresh")) == {"4H", "QH", "KH", "AH"}
    await club.say(ann, "play", move="9")
    assert club.live().move_count == 1
    await club.say(ann, "leave")
    assert club.live() is None and saved(club.config.database, ann) == before


async def test_commands_act_on_the_private_game_last_opened_here(club):
    ann, bob, cy = club.people(3)
    database = club.config.database
    await club.rig([bob, cy], ["8S 9S JS", "QS KS AS"])
    await rigged(club, ann, ("4D QD KD AD", LONGER[1]), "daily")
    await rigged(club, ann, LONGER, rules="classic")

    assert cards_in(await club.say(ann, "hand")) == {"4H", "QH", "KH", "AH"}
    assert "Classic" in (await club.say(ann, "rules")).text
    assert "💡" in (await club.say(ann, "hint")).text
    assert await club.suggested(ann) == ["1x4", "1xQ", "1xK", "1xA"]
    await club.say(ann, "play", move="4")
    assert saved(database, ann).table.move_count == 2

    await club.say(ann, "daily")
    await club.restart()
    assert cards_in(await club.say(ann, "hand")) == {"4D", "QD", "KD", "AD"}
    assert "gave up" in (await club.tap(ann, await club.say(ann, "leave"), "Give up")).text
    assert saved(database, ann, "daily") is None
    assert "QH" in cards_in(await club.tap(ann, await club.say(ann, "hand"), "hand"))
    assert club.live().move_count == 0 and len(club.live().players) == 2


async def test_start_alone_still_plays_in_the_channel(club):
    ann = club.person("ann")
    await club.say(ann, "solo")
    await club.say(ann, "start")
    assert len(club.live().players) == 2 and club.table()
    assert saved(club.config.database, ann).table.id != club.live().id


async def test_a_game_that_ended_just_before_a_stop_hides_no_other(club):
    ann = club.person("ann")
    await rigged(club, ann, LONGER, "daily")
    await rigged(club, ann, WINNING)
    with club.database() as db:
        db.execute("CREATE TRIGGER cut BEFORE DELETE ON tables BEGIN SELECT RAISE(ABORT, ''); END")
        await play_out(club, ann)
        db.execute("DROP TRIGGER cut")
    assert saved(club.config.database, ann).table.ending
    await club.restart()
    assert "QH" in cards_in(await club.tap(ann, await club.say(ann, "hand"), "hand"))
    assert count(club, "tables") == 1


async def test_a_move_that_cannot_be_saved_is_refused_and_the_game_goes_on(club):
    ann, club.expected_errors = club.person("ann"), True
    screen = await rigged(club, ann, LONGER)
    with club.database() as db:
        db.execute("CREATE TRIGGER cut BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, ''); END")
        assert "nothing changed" in (await club.tap(ann, screen, "4")).text
        db.execute("DROP TRIGGER cut")
    await club.tap(ann, screen, "4")
    assert saved(club.config.database, ann).table.move_count == 2


async def test_private_games_are_bounded_in_all_and_in_time(club, monkeypatch):
    monkeypatch.setattr(private_games, "MOST_GAMES", 2)
    ann, bob, cy = club.people(3)
    for person in (ann, ann, ann, bob):
        await club.say(person, "solo")
    assert "as many private games as I can" in (await club.say(cy, "solo")).text
    assert count(club, "tables") == 2

    await club.restart(down_for=60 * DAY)
    assert "under way" in (await club.say(bob, "solo")).text
    await club.restart(down_for=31 * DAY)
    assert [bool(saved(club.config.database, person)) for person in (ann, bob)] == [False, True]
    assert "Ready" in (await club.say(cy, "solo")).labels


async def test_privacy_exports_a_game_without_its_cards_and_erases_it(club):
    zed = club.person("zebedee")
    await rigged(club, zed, WINNING)
    await play_out(club, zed)
    screen = await rigged(club, zed, LONGER)
    privacy = await club.say(zed, "privacy")
    raw = attached(club, await club.tap(zed, privacy, "Send my data"))
    data = json.loads(raw)
    assert [game["kind"] for game in data["unfinished_private_games"]] == ["solo"]
    assert [game["private"] for server in data["servers"] for game in server["games"]] == [True]
    assert b"5C" not in raw

    await club.tap(zed, await club.tap(zed, privacy, "Erase me"), "Yes, erase me")
    assert "has ended" in (await club.tap(zed, screen, "4")).text
    kept = everything_in(club.config.database)
    assert b"zebedee" not in kept and b"%d" % zed.id not in kept
    assert club.games.at(Private(zed.id, "solo")) is None
