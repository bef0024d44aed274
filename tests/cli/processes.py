"""Starting `danish` as a process of its own."""

import os
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
# .ci/run names a Python that has the built wheel and has never seen this checkout.
PYTHON = os.environ.get("DANISH_TEST_PYTHON", sys.executable)


def environment(**settings):
    """This process's environment, with only the given settings."""
    theirs = ("DANISH_", "DISCORD_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"PYTHONPATH": str(CHECKOUT) if sys.executable == PYTHON else ""} | settings
