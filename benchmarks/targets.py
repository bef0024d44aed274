"""Figures printed beside their targets."""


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


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def _row(what: str, figure: float, verdict: str) -> None:
    decimals = 0 if isinstance(figure, int) or abs(figure) >= 100 else 2
    print(f"  {what:58}{figure:10,.{decimals}f}   {verdict}".rstrip(), flush=True)
