"""The rules in force, in words."""

from danish.engine import (
    DANISH,
    JOKER,
    RANKS,
    Card,
    Demand,
    PublicView,
    Rank,
    Rules,
    preset_name,
    why_no_answer,
)
from danish.i18n import Catalog

from .cards import ShowCards, rank_name


def demand_text(demand: Demand | None, words: Catalog) -> str:
    """What a pile asks, wild cards aside: "2 or more of a kind, 9 or higher"."""
    if demand is None:
        return words("ask.anything")
    top = demand.rank == "A" and not demand.lower
    key = "ask.lower" if demand.lower else "ask.top" if top else "ask.higher"
    return words(key, n=demand.count, rank=demand.rank)


def answers_text(public: PublicView, words: Catalog) -> str:
    """All that the mover could put on the pile, the first of it in bold."""
    demand, rules = public.demand, public.rules
    answers = [demand_text(demand, words)]
    if demand and public.turn is not None:
        blind = public.seats[public.turn].source == "down"
        if blind and demand.count > 1:
            answers.clear()
        top = rules.rank[public.pile[-1]]
        for count in range(1, min(demand.count, 2) if blind else demand.count):
            if top not in rules.wild and why_no_answer(public, top, count) is None:
                answers.append(words("ask.make_four", n=count, rank=top))
        faces = [*RANKS, *[JOKER] * (rules.jokers != "none")]
        wild = [face for face in faces if rules.rank[sample(face)[0]] in rules.wild]
        if wild:
            ranks = words.any_of([rank_name(face, words) for face in wild])
            answers.append(words("ask.wild", ranks=ranks))
    first, *others = answers or [words("ask.miracle")]
    return f"**{first}**" + "".join(words("ask.or_else", other=other) for other in others)


def rules_name(rules: Rules, words: Catalog) -> str:
    return words(f"preset.{preset_name(rules) or 'house'}.name")


def differences(rules: Rules, words: Catalog) -> list[str]:
    """How these rules differ from Danish, a few words each."""
    mine, usual = dict(rules.powers), dict(DANISH.powers)
    lines = [
        words("differs.power", rank=rank, power=words(f"power.{mine.get(rank, 'none')}.name"))
        for rank in RANKS
        if mine.get(rank) != usual.get(rank)
    ]
    if rules.jokers != DANISH.jokers:
        lines.append(words(f"jokers.{rules.jokers}.name"))
    if not rules.match_count:
        lines.append(words("differs.any_count"))
    if rules.after_pickup == "next":
        lines.append(words("differs.next_leads"))
    if rules.free_pickup:
        lines.append(words("differs.free_pickup"))
    return lines


def rules_page(rules: Rules, words: Catalog, show: ShowCards) -> list[str]:
    """The whole of these rules in a few short paragraphs, with examples that hold under them."""
    plain = [rank for rank in RANKS if rank not in rules.power]
    turn = [words("rules.turn_count" if rules.match_count else "rules.turn_any")]
    if len(plain) >= 3:
        turn.append(_example(rules, plain, words, show))
    turn.append(words("rules.may_take" if rules.free_pickup else "rules.must_take"))
    turn[-1] += " " + words(f"rules.{rules.after_pickup}_leads")

    by_power: dict[str, list[Card]] = {}
    for rank, power in rules.powers:
        by_power.setdefault(power, []).append(sample(rank)[0])
    powers = [f"{show(cards)} {words(f'power.{power}.does')}" for power, cards in by_power.items()]
    if rules.jokers != "none":
        powers.append(f"{show([JOKER])} {words(f'jokers.{rules.jokers}.does')}")
    four = "rules.four_short" if rules.match_count else "rules.four"
    powers.append(words(four, cards=show(sample((plain or ["J"])[-1], 4))))
    if rules.wild:
        powers.append(words("rules.wild"))
    return [words("rules.goal"), "\n".join(turn), "\n".join(powers), words("rules.end")]


def sample(rank: Rank, count: int = 1) -> list[Card]:
    """Some cards of a rank, to show in an example."""
    return [JOKER] * count if rank == JOKER else [rank + suit for suit in "HSDC"[:count]]


def _example(rules: Rules, plain: list[Rank], words: Catalog, show: ShowCards) -> str:
    middle = len(plain) // 2
    low, pile, high = plain[0], plain[middle], plain[middle + 1]
    count = 2 if rules.match_count else 1
    bad = sample(plain[-1] if rules.match_count else low)
    good = sample(high, count)
    return words("rules.example", pile=show(sample(pile, 2)), good=show(good), bad=show(bad))
