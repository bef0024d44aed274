"""A person's solo record, the level that they are dealt, and quick solo games."""

from pathlib import Path

from danish.engine import DANISH, PRESETS, rule_code
from danish.storage import files, personal, solo_records
from danish.text.lessons import LESSONS
from tests.storage.results import finish

from .helpers import DAY, LOSING, WINNING, count, play_out, rig, rigged, saved, without_pictures


async def play(club, person, hands, kind="solo", **options):
    await rigged(club, person, hands, kind, **options)
    return await play_out(club, person)


async def give_up(club, person):
    return await club.tap(person, await club.say(person, "leave"), "Give up")


def table(club, person):
    return saved(club.config.database, person).table


def levels(club, person):
    return [player.level for player in table(club, person).players if player.level]


async def test_three_wins_on_easy_earn_the_offer_of_normal(club):
    ann = club.person("ann")
    for hands, score in [(WINNING, "1–0"), (LOSING, "1–1"), (WINNING, "2–1")]:
        result = await play(club, ann, hands)
        assert f"Against Easy: **{score}**\n" in result.text and "Try Normal" not in result.labels
    result = await play(club, ann, WINNING, rules="palace")
    assert "**3–1**" in result.text and "Ready for Normal?" in result.text
    await club.tap(ann, result, "Try Normal")
    assert levels(club, ann) == ["normal"] and table(club, ann).setup.rules == PRESETS["palace"]
    result = await play(club, ann, WINNING)
    assert "Against Normal: **1–0**" in result.text and "Against Easy" not in result.text
    assert "Try Normal" not in (await play(club, ann, WINNING, level="easy")).labels


async def test_nothing_is_offered_above_hard(club):
    ann = club.person("ann")
    for _ in range(3):
        result = await play(club, ann, WINNING, level="hard")
    assert "Against Hard: **3–0**" in result.text and len(result.starting("solo_again")) == 1


async def test_only_a_newcomer_is_dealt_easy(club):
    ann = club.person("ann")
    for asked, dealt in [({}, "easy"), ({}, "easy"), ({"level": "hard"}, "hard"), ({}, "normal")]:
        await club.say(ann, "solo", **asked)
        assert levels(club, ann) == [dealt]
        await give_up(club, ann)


async def test_giving_up_loses_and_a_middle_place_is_neither(club):
    ann = club.person("ann")
    await club.say(ann, "solo", opponents=3)
    assert "Against Easy: **0–1**\n" in (await give_up(club, ann)).text
    result = await play(club, ann, ("4H AH", "KC", "5C 6C 9C JC"), opponents=2)
    assert "Against Easy: **0–1** (1 in between)" in result.text


async def test_the_daily_deal_and_a_second_try_do_not_count(club):
    ann = club.person("ann")
    await play(club, ann, WINNING, "daily")
    result = await play(club, ann, LOSING)
    await club.tap_stale(ann, result, f"review_retry:{club.finished()[-1].id}:0")
    rig(club.config.database, ann, WINNING, "retry")
    await club.say(ann, "hand")
    assert "Against" not in (await play_out(club, ann)).text
    assert len(club.finished()) == 3
    with club.database() as db:
        assert solo_records.of_person(db, ann.id) == {"easy": (1, 0, 1)}


async def test_stats_show_it_to_its_owner_alone(club):
    ann, bob = club.people(2)
    await play(club, ann, WINNING)
    own = await club.say(ann, "stats")
    assert own.private and "Against Easy: **1–0**" in own.text and "No game counts" not in own.text
    assert "Easy" not in (await club.say(bob, "stats", player=ann)).text
    await club.begin([ann, bob])
    await club.move([ann, bob])
    await club.say(bob, "leave")
    own = await club.say(ann, "stats")
    assert own.private and "Against Easy: **1–0**" in own.text
    await club.say(bob, "stats", player=ann)
    seen = [message.text for message in club.messages(bob)]
    assert sum("📊 **ann**" in text for text in seen) == 2 and "Easy" not in str(seen)


async def test_it_outlives_its_games_and_goes_with_an_erasure(club):
    ann = club.person("ann")
    await play(club, ann, WINNING)
    await club.restart(down_for=91 * DAY)
    assert club.finished() == []
    assert "Against Easy: **1–0**" in (await club.say(ann, "stats")).text
    with club.database() as db:
        kept = personal.export(db, ann.id)["solo_records"]
    assert kept == {"easy": {"games": 1, "wins": 1, "losses": 0}}
    await club.as_bot(club.games.erase(ann.id))
    assert count(club, "solo_records") == 0


async def test_stored_games_are_counted_as_new_ones_are(club):
    store, expected = club.services.store, {"easy": (4, 1, 1), "hard": (2, 1, 1)}
    for order in ([7, "easy", "easy", "hard"], ["hard", "easy", 7], ["easy", 7, "easy"]):
        await finish(store, order, private=True)
    await finish(store, [7, "easy"], private=True, places=[1, 1], ending="stalemate")
    await finish(store, [7, "easy"], private=True, tags={"retry": {"id": 1, "move": 0}})
    await finish(store, [7, "easy"])
    migration = Path(files.__file__).parent / "migrations/3/newcomers.sql"
    with club.database() as db:
        assert solo_records.of_person(db, 7) == expected
        db.executescript("DROP TABLE solo_records; DROP TABLE rules_met;" + migration.read_text())
        assert solo_records.of_person(db, 7) == expected


async def test_quick_follows_the_server_unless_asked_and_play_again_keeps_it(club):
    ann, palace = club.person("ann"), PRESETS["palace"]
    await without_pictures(club, rules=DANISH.with_quick(True).to_json())
    for options, rules in [
        ({}, DANISH.with_quick(True)),
        ({"quick": False}, DANISH),
        ({"rules": "palace"}, palace.with_quick(True)),
        ({"code": rule_code(palace)}, palace.with_quick(True)),
        ({"code": rule_code(palace.with_quick(True)), "quick": False}, palace),
    ]:
        await club.say(ann, "solo", **options)
        await club.tap(ann, await give_up(club, ann), "Play again")
        assert table(club, ann).setup.rules == rules
        assert (table(club, ann).public.stock == 6) == rules.quick
        await give_up(club, ann)
    await club.say(ann, "daily")
    assert saved(club.config.database, ann, "daily").table.setup.rules == DANISH


async def test_the_guided_game_leads_into_the_rules_that_it_taught(club):
    ann = club.person("ann")
    await without_pictures(club, rules=PRESETS["palace"].with_quick(True).to_json())
    await play(club, ann, WINNING, level="hard")
    last = await club.tap_stale(ann, await club.say(ann, "help"), f"lesson:{len(LESSONS) - 1}")
    await club.tap(ann, await club.tap(ann, last, "Flip #1"), "Play for real")
    assert {lesson.view.public.rules for lesson in LESSONS} == {table(club, ann).setup.rules}
    assert levels(club, ann) == ["easy"]
