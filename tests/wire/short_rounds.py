"""`danish run`, with tournament rounds of a few seconds and short breaks.

python -m tests.wire.short_rounds SECONDS
"""

import runpy
import sys

from danish.tournaments import runner, steps

if __name__ == "__main__":
    steps.ROUND_TIME = int(sys.argv[1])
    steps.BREAK_TIME = runner.CHECKPOINT = 1
    sys.argv[1:] = ["run"]
    runpy.run_module("danish", run_name="__main__", alter_sys=True)
