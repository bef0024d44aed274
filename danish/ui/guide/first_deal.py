"""The line that tells a person, on their first deal under them, of rules that few people know."""

import logging
from collections.abc import Collection

from danish.engine import PRESETS, Rules, changes_from
from danish.games import Table
from danish.i18n import Catalog
from danish.storage import StorageError, Store, rules_met
from danish.text.rules import option_text, power_name
from danish.ui.core.screen import lines

log = logging.getLogger(__name__)

_COMMON_GAMES = (PRESETS["classic"], PRESETS["palace"])
_COUNT = "match_count=true"
# A hand that shares a phone's screen with the table has room to name fewer rules.
_MOST_ALONE, _MOST_AT_A_TABLE = 7, 3


async def first_deal_tip(store: Store, table: Table, user_id: int, words: Catalog) -> str:
    """It is empty unless the person is choosing their face-up cards under rules new to them."""
    seat = table.seat_of(user_id)
    if table.phase != "swap" or seat is None:
        return ""
    if table.players[seat].ready or table.players[seat].has_left:
        return ""
    unusual = _unusual(table.setup.rules, words)
    try:
        met = await _meet(store, user_id, table.id, unusual, words)
    except StorageError as error:
        log.warning("Game %d: a hand goes without its tip: %s", table.id, error)
        return ""
    new = [rule for rule in unusual if met[rule] == table.id]
    if _COUNT in new and not table.private:
        return words("first_deal.count_brief")
    names = [unusual[rule] for rule in new if rule != _COUNT]
    most = _MOST_ALONE if table.private else _MOST_AT_A_TABLE
    if len(names) > most:
        names[most - 1 :] = [words("first_deal.more")]
    changes = " · ".join(names)
    if _COUNT in new:
        also = changes and words("first_deal.also", changes=changes)
        return lines(words("first_deal.count"), also)
    return changes and words("first_deal.only", changes=changes)


async def _meet(
    store: Store, user_id: int, game_id: int, rules: Collection[str], words: Catalog
) -> dict[str, int]:
    """Note that the person meets these rules now, and give the game in which they first did."""
    met = await store.read(rules_met.of_person, user_id)
    if new := {rule: game_id for rule in rules if rule not in met}:
        # People also learn a rule by playing under it, as all did before there was a tip.
        for earlier, played in (await store.read(rules_met.played_by, user_id)).items():
            new |= dict.fromkeys(_unusual(played, words).keys() & new.keys(), earlier)
        await store.write(rules_met.add, user_id, new)
    return met | new


def _unusual(rules: Rules, words: Catalog) -> dict[str, str]:
    """How these rules differ from the nearest common game: each stored key, and a few words."""
    differences = (changes_from(common, rules) for common in _COMMON_GAMES)
    ranks, options = min(differences, key=lambda changes: sum(map(len, changes)))
    powers = {rank: rules.power.get(rank) for rank in ranks}
    # The common game is played both with and without picking up at will.
    values = {name: getattr(rules, name) for name in options if name != "free_pickup"}
    return {
        f"{rank}={power or 'none'}": power_name(rank, power, words)
        for rank, power in powers.items()
    } | {
        f"{name}={value}".lower(): option_text(rules, name, value, "name", words)
        for name, value in values.items()
    }
