"""The rules in force, in words."""

from functools import lru_cache

from danish.engine import (
    DANISH,
    JOKER,
    OPTIONS,
    OVERTIME,
    PRESETS,
    RANKS,
    Card,
    Demand,
    Power,
    PublicView,
    Question,
    Rank,
    Rules,
    Value,
    changes_from,
    nearest_preset,
    preset_name,
    why_no_answer,
)
from danish.i18n import Catalog

from .cards import ShowCards, rank_name

#: /rules states these even at their defaults. Other options show only where a table uses them.
_BASICS = ("match_count", "free_pickup", "after_pickup", "hand_size")
#: The halves of a quick game go beside a preset's name, and never make it a house rule.
_HALVES = ("first_out", "short_stock")


@lru_cache(maxsize=1024)
def demand_text(demand: Demand | None, words: Catalog) -> str:
    """What a pile asks, wild cards aside: "2 or more of a kind, 9 or higher"."""
    if demand is None:
        return words("ask.anything")
    top = demand.rank == "A" and not demand.lower
    key = "ask.lower" if demand.lower else "ask.top" if top else "ask.higher"
    return words(key, n=demand.count, rank=rank_name(demand.rank, words))


def answers_text(public: PublicView, words: Catalog) -> str:
    """All that the mover could put on the pile, the first of it in bold."""
    demand, rules = public.demand, public.rules
    answers = [demand_text(demand, words)]
    if demand and public.turn is not None:
        blind = public.seats[public.turn].source == "down"
        if blind and demand.count > 1:
            answers.clear()
        wild = [rank for rank in rules.power if _goes_on_anything(rules, rank)]
        answers += [
            words("ask.make_four", n=count, rank=rank_name(rank, words))
            for rank in dict.fromkeys(public.runs)
            for count in range(1, min(demand.count, 2) if blind else demand.count)
            if rank not in wild and why_no_answer(public, rank, count) is None
        ]
        if allowed := [rank for rank in wild if why_no_answer(public, rank, 1) is None]:
            answers.append(words("ask.wild", ranks=_faces(rules, tuple(allowed), words)))
    first, *others = answers or [words("ask.miracle")]
    return f"**{first}**" + "".join(words("ask.or_else", other=other) for other in others)


def rules_name(rules: Rules, words: Catalog) -> str:
    """The preset, and whether it is played quick: "Palace · Quick"."""
    name = words(f"preset.{preset_name(rules.without_quick) or 'house'}.name")
    return " · ".join([name, *_pace(rules, words)])


def summary(rules: Rules, words: Catalog) -> str:
    """The nearest preset and how these rules differ: "Palace, but 7: go low · 5 cards in hand"."""
    preset = nearest_preset(rules)
    name, changes = words(f"preset.{preset}.name"), _changes(rules, PRESETS[preset], words)
    text = words("differs.but", name=name, changes=" · ".join(changes)) if changes else name
    return " · ".join([text, *_pace(rules, words)])


def differences(rules: Rules, words: Catalog) -> list[str]:
    """What someone who expects Danish must be told beyond `rules_name`, a few words each."""
    preset = nearest_preset(rules)
    changes = _changes(rules, PRESETS[preset], words)
    quick = [" · ".join(_halves(rules, words))] * rules.quick
    if PRESETS[preset] == DANISH:
        return changes + quick
    if not changes:
        return [words(f"preset.{preset}.about"), *quick]
    return [words("differs.based_on", name=words(f"preset.{preset}.name")), *changes, *quick]


def power_name(rank: Rank, power: Power | None, words: Catalog) -> str:
    """A rank with a power: "10: burns"."""
    does = words(f"power.{power or 'none'}.name")
    return words("differs.power", rank=rank_name(rank, words), power=does)


def option_text(rules: Rules, name: str, value: Value, part: str, words: Catalog) -> str:
    """The "name" of an option's value, or what it "does", with the ranks that it is about."""
    ranks = {
        power.value: _faces(rules, tuple(r for r in rules.power if rules.power[r] is power), words)
        for power in OPTIONS[name].needs
    }
    key = "number" if type(value) is int else str(value).lower()
    return words(f"option.{name}.{key}.{part}", n=value, **ranks)


def options_of(question: Question, rules: Rules) -> list[str]:
    """The options that answer a question, less those about powers that no card has."""
    names = [name for name, each in OPTIONS.items() if each.question == question]
    # Who leads is the last thing to happen in a pick-up.
    return sorted(filter(rules.uses, names), key=lambda name: name == "after_pickup")


def rules_page(
    rules: Rules, words: Catalog, show: ShowCards, *, keeps_stalemate: bool = False
) -> list[str]:
    """The whole of these rules in a few short paragraphs, with examples that hold under them."""

    def stated(question: Question) -> list[str]:
        return [
            option_text(rules, name, getattr(rules, name), "does", words)
            for name in options_of(question, rules)
            if name in _BASICS or getattr(rules, name) != getattr(DANISH, name)
            if name != "first_out"  # It is stated as the goal.
        ]

    plain = [rank for rank in RANKS if rank not in rules.power]
    play, *exceptions = stated("play")
    example = [_example(rules, plain, words, show)] if len(plain) >= 3 else []
    turn = [play, *example, " ".join(stated("pickup"))]

    by_power: dict[str, list[Card]] = {}
    for rank, power in rules.powers:
        by_power.setdefault(power, []).append(sample(rank)[0])
    powers = [f"{show(cards)} {words(f'power.{power}.does')}" for power, cards in by_power.items()]
    if rules.jokers != "none":
        powers.append(f"{show([JOKER])} {words(f'option.jokers.{rules.jokers}.does')}")
    four = "rules.four_short" if rules.match_count else "rules.four"
    powers.append(words(four, cards=show(sample((plain or ["J"])[-1], 4))))
    if rules.wild:
        powers.append(words("rules.wild"))
    end = " ".join([*stated("deal"), words("rules.end")])
    if not keeps_stalemate:
        end += "\n" + words("rules.overtime", n=OVERTIME)
    goal = words("option.first_out.true.does" if rules.first_out else "rules.goal")
    return [goal, "\n".join(turn), "\n".join(powers + exceptions), end]


def sample(rank: Rank, count: int = 1) -> list[Card]:
    """Some cards of a rank, to show in an example."""
    return [JOKER] * count if rank == JOKER else [rank + suit for suit in "HSDC"[:count]]


def _changes(rules: Rules, preset: Rules, words: Catalog) -> list[str]:
    ranks, options = changes_from(preset, rules.without_quick)
    return [
        *(power_name(rank, rules.power.get(rank), words) for rank in ranks),
        *(option_text(rules, name, getattr(rules, name), "name", words) for name in options),
    ]


def _pace(rules: Rules, words: Catalog) -> list[str]:
    """The word for a quick game, or else whichever half of one is on."""
    return [words("differs.quick")] if rules.quick else _halves(rules, words)


def _halves(rules: Rules, words: Catalog) -> list[str]:
    return [words(f"option.{name}.true.name") for name in _HALVES if getattr(rules, name)]


def _goes_on_anything(rules: Rules, rank: Rank) -> bool:
    return rank in rules.wild or (rules.wild_lower and rules.power[rank] is Power.LOWER)


@lru_cache(maxsize=256)
def _faces(rules: Rules, ranks: tuple[Rank, ...], words: Catalog) -> str:
    """The cards that count as these ranks: "2, 8 or Joker"."""
    faces = [*RANKS, *[JOKER] * (rules.jokers != "none")]
    named = [rank_name(face, words) for face in faces if rules.rank[sample(face)[0]] in ranks]
    return words.any_of(named)


def _example(rules: Rules, plain: list[Rank], words: Catalog, show: ShowCards) -> str:
    middle = len(plain) // 2
    low, pile, high = plain[0], plain[middle], plain[middle + 1]
    count = 2 if rules.match_count else 1
    bad = sample(plain[-1] if rules.match_count else low)
    good = sample(high, count)
    return words("rules.example", pile=show(sample(pile, 2)), good=show(good), bad=show(bad))
