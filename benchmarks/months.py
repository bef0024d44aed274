"""Does a server's calendar keep time? python -m benchmarks.months [SEED]

Three simulated months of weekly nights, monthly seasons and daily posts, across a change of the
clocks and with restarts at random. It fails if anything is repeated, lost, early or late.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from danish.daily import deals
from tests.club import still_club
from tests.ui.announcements.months import simulate


async def run(database: Path, seed: int) -> None:
    async with still_club(database, seed) as club:
        counts = await simulate(club, "2026-02-01", length=90, restarts=45, seed=seed)
    print("Each once and on time:", ", ".join(f"{n} {what}" for what, n in counts.items()))


def main(seed: int = 1) -> None:
    # Choosing each day's deal would take most of the time, and nobody here looks at it.
    with TemporaryDirectory() as folder, patch.multiple(deals, CANDIDATES=1, TRIALS=0):
        asyncio.run(run(Path(folder) / "danish.db", seed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
