"""CPU time and size of the pictures: `python -m benchmarks.pictures`.

Many games take turns to be drawn, as on a busy bot, each with its own names and in either language.
Sprites and names are not drawn beforehand: the first round shows what that costs.
"""

import argparse
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate
from random import Random
from statistics import mean, quantiles
from string import ascii_lowercase
from time import process_time

import psutil
from PIL import Image

from danish.engine import DANISH, PublicView
from danish.engine.dealing import begin, deal
from danish.engine.state import apply
from danish.i18n import LANGUAGES, catalog_for
from danish.players import baseline
from danish.render.cards import card_emojis
from danish.render.chart import draw_rating_chart
from danish.render.names import Label
from danish.render.table import draw_table

# Seats at a table, and how many such games go on at once.
CROWDS = ((4, 500), (2, 100), (8, 100), (16, 125))


def views(seats: int, rng: Random) -> Iterator[PublicView]:
    """Endless play at one table, joined partway through a game."""
    unseen = rng.randrange(25 * seats)
    while True:
        state = begin(deal(DANISH, seats, rng), 0)
        while state.public.turn is not None:
            state = apply(state, baseline.choose(state.view(state.public.turn), rng))
            unseen -= 1
            if unseen < 0:
                yield state.public


def label(rng: Random) -> Label:
    name = "".join(rng.choices(ascii_lowercase, k=rng.randint(3, 32)))
    return Label(name.title(), name)


def tables(seats: int, games: int, rounds: int) -> str:
    rng, languages = Random(seats), list(LANGUAGES.values())
    crowd = [
        (views(seats, rng), [label(rng) for _ in range(seats)], rng.choice(languages))
        for _ in range(games)
    ]
    times, sizes, plain = [], [], []
    for _ in range(rounds):
        for game, labels, words in crowd:
            view = next(game)
            start = process_time()
            picture = draw_table(view, labels, words)
            times.append((process_time() - start) * 1000)
            sizes.append(len(picture) / 1000)
        plain.append(plain_encoding(picture))
    first, later = times[:games], times[games:]
    return (
        f"| {games} × {seats} | {mean(first):.1f} | {mean(later):.1f} "
        f"| {quantiles(later, n=100)[-1]:.1f} | {mean(plain):.1f} "
        f"| {mean(sizes):.0f} | {max(sizes):.0f} |"
    )


def plain_encoding(picture: bytes) -> float:
    """Milliseconds to save the same pixels as Pillow's default RGB PNG, with no drawing."""
    pixels = Image.open(BytesIO(picture)).convert("RGB")
    start = process_time()
    pixels.save(BytesIO(), "PNG")
    return (process_time() - start) * 1000


def chart(games: int) -> str:
    rng = Random(games)
    ratings = accumulate((rng.gauss(0, 12) for _ in range(games - 1)), initial=1500.0)
    points = [(game * 3600.0, rating) for game, rating in enumerate(ratings)]
    start = process_time()
    size = len(draw_rating_chart(points, catalog_for("en"))) / 1000
    return f"Chart of {games} games: {(process_time() - start) * 1000:.0f} ms, {size:.0f} kB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="pictures for each game")
    rounds = max(parser.parse_args().rounds, 2)

    before = psutil.Process().memory_info().rss
    print("| Games × seats | First round, ms | Later, ms | p99, ms | RGB save, ms | kB | Most kB |")
    print("|---|---|---|---|---|---|---|")
    for seats, games in CROWDS:
        print(tables(seats, games, rounds))
    grown = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"\nMemory grew by {grown:.0f} MB, the games included")

    print(chart(10), chart(5000), sep="\n")
    start = process_time()
    sizes = [len(picture) / 1000 for _, picture in card_emojis()]
    print(f"{len(sizes)} emojis: {process_time() - start:.2f} s, {max(sizes):.0f} kB at most")


if __name__ == "__main__":
    main()
