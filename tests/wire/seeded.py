"""The bot, dealing the same cards at every start."""

import runpy
from functools import partial
from random import Random
from unittest.mock import patch

if __name__ == "__main__":
    with patch("danish.games.service.SystemRandom", partial(Random, 1)):
        runpy.run_module("danish", run_name="__main__")
