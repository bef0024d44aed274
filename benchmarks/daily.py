"""Does the screening find daily deals in which choices matter? python -m benchmarks.daily [DAYS]

Each day's first candidate and its chosen one are played by trials that the screening never saw.
"""

import asyncio
import sys
from datetime import date, timedelta
from statistics import fmean, median, stdev
from time import process_time

from danish.daily.deals import CAREFUL, CARELESS, TRIALS, Deal, Trial, candidate_deal, screen, wins

SECRET = b"benchmark"
FRESH_TRIALS = range(TRIALS, TRIALS + 10)


async def here(trial: Trial) -> int:
    return trial()


def report(name: str, deals: list[Deal]) -> None:
    careful, careless = (
        [fmean(wins(deal, level, trial) for trial in FRESH_TRIALS) for deal in deals]
        for level in (CAREFUL, CARELESS)
    )
    gaps = [a - b for a, b in zip(careful, careless, strict=True)]
    print(
        f"{name}: {CAREFUL} wins {fmean(careful):.0%}, {CARELESS} {fmean(careless):.0%};"
        f" gap {100 * fmean(gaps):.0f} ± {196 * stdev(gaps) / len(gaps) ** 0.5:.0f} points;"
        f" 10 or less on {sum(gap < 0.15 for gap in gaps)} of {len(gaps)} days"
    )


def main(days: int = 40) -> None:
    first, chosen, seconds = [], [], []
    for day in (date(2027, 1, 1) + timedelta(n) for n in range(days)):
        began = process_time()
        number = asyncio.run(screen(SECRET, day, here))
        seconds.append(process_time() - began)
        first.append(candidate_deal(SECRET, day, 0))
        chosen.append(candidate_deal(SECRET, day, number))
    print(f"Screening a day: median {median(seconds):.1f} s of CPU, most {max(seconds):.1f} s")
    report("Unscreened", first)
    report("Screened", chosen)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
