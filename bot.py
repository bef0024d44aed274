"""Run the bot on Discord, as `danish run` does."""

import sys

from danish.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["run", *sys.argv[1:]]))
