import shutil
from datetime import date
from pathlib import Path

import pytest

from danish.daily import deals
from danish.storage import Store, daily

DAY = date(2027, 1, 1)


async def screened(*scripts):
    """The candidate chosen, and the trials played, if each candidate's trials go as scripted."""
    candidates = [deals.candidate_deal(b"s", DAY, n) for n in range(deals.CANDIDATES)]
    played = []

    async def run(work):
        candidate, trial = work.args
        number = candidates.index(candidate)
        played.append(number)
        return scripts[number][trial] if number < len(scripts) else -1

    return await deals.screen(b"s", DAY, run), played


async def test_the_first_candidate_with_a_clear_lead_is_taken_and_a_hopeless_one_cut_short():
    number, played = await screened([0] * 6, [1, 0, 1, 0, 1, 1], [1] * 6)
    assert number == 1 and set(played) == {0, 1} and played.count(0) < played.count(1)


async def test_with_no_clear_lead_the_best_is_taken():
    number, played = await screened([0] * 6, [1, 1, 1, 0, 0, 0], [1, 0, 0, 0])
    assert number == 1 and set(played) == set(range(deals.CANDIDATES))


@pytest.mark.parametrize("other", [(b"t", DAY, 0), (b"s", date(2027, 1, 2), 0), (b"s", DAY, 1)])
def test_both_seeds_depend_on_the_secret_the_day_and_the_number(other):
    assert not set(deals.candidate_deal(b"s", DAY, 0)) & set(deals.candidate_deal(*other))


async def test_a_new_or_upgraded_database_has_its_own_secret_and_the_first_choice_stands(tmp_path):
    secrets = set()
    shutil.copy(Path(__file__).parents[1] / "releases" / "1.0.0.db", tmp_path / "b.db")
    for name, number in (("a", 3), ("a", 5), ("b", 3)):
        store = await Store.open(tmp_path / f"{name}.db")
        secrets.add(await store.read(daily.secret))
        assert await store.write(daily.choose, DAY, number) == 3
        await store.close()
    assert [len(secret) for secret in secrets] == [32, 32]
