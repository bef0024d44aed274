"""Figures printed beside their targets."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Coroutine
from typing import Any


class Targets:
    """A benchmark ends with `sys.exit(targets.missed)`."""

    def __init__(self) -> None:
        self.missed = False

    def at_most(self, what: str, figure: float, target: float) -> None:
        met = figure <= target
        self.missed |= not met
        _row(what, figure, f"at most {target:,g}" + ("" if met else "  MISSED"))

    def note(self, what: str, figure: float) -> None:
        """A figure that has no target."""
        _row(what, figure, "")


def run_parts(about: str, *parts: Callable[[Targets, float], Coroutine[Any, Any, None]]) -> None:
    """Run the parts that the command line names, or else all, and exit."""
    by_name = {part.__name__: part for part in parts}
    names = ", ".join(by_name)
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("parts", nargs="*", help=f"any of {names}; all by default")
    parser.add_argument("--seconds", type=int, default=60, help="of each measurement, 10 to 120")
    args, targets = parser.parse_args(), Targets()
    if not {*args.parts} <= {*by_name} or not 10 <= args.seconds <= 120:
        parser.error(f"the parts are {names}, and --seconds is from 10 to 120")
    for name in args.parts or by_name:
        asyncio.run(by_name[name](targets, args.seconds))
    sys.exit(targets.missed)


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def _row(what: str, figure: float, verdict: str) -> None:
    decimals = 0 if isinstance(figure, int) or abs(figure) >= 100 else 2
    print(f"  {what:58}{figure:10,.{decimals}f}   {verdict}".rstrip(), flush=True)
