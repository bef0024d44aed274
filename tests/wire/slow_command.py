"""`danish run`, in which a command from someone named "hog" takes the processor for a while.

python -m tests.wire.slow_command SECONDS
"""

import runpy
import sys
import time

import discord

if __name__ == "__main__":
    seconds, parse = float(sys.argv[1]), discord.Interaction.__init__

    def parse_slowly(self, **fields):
        parse(self, **fields)
        if self.user.name == "hog":
            time.sleep(seconds)

    discord.Interaction.__init__ = parse_slowly
    sys.argv[1:] = ["run"]
    runpy.run_module("danish", run_name="__main__", alter_sys=True)
