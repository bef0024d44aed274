"""A bot that is restarted for ever must not sign in 1,000 times in a day."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import discord
import pytest

from danish.cli.sign_ins import seconds_to_wait
from tests.wire.world import TOKEN

from .processes import CHECKOUT

DAY = 24 * 3600


@pytest.mark.parametrize("shards", [1, 2, 16, 400])
@pytest.mark.parametrize("restart_after", [1, 90])
def test_a_day_of_crashes_never_uses_up_the_sign_ins(shards, restart_after):
    now, remaining, waits = 0, 1000, []
    while now < DAY:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=(DAY - now) * 1000, max_concurrency=1
        )
        waits.append(seconds_to_wait(limits, shards))
        now += waits[-1] + restart_after
        remaining -= shards * (now < DAY)
    assert remaining > 0 and waits[0] == 0


def test_the_bot_says_that_it_waits_and_then_connects(danish, wire):
    os.environ["DISCORD_TOKEN"] = TOKEN
    wire.rest.sign_ins |= {"remaining": 1, "reset_after": 50}
    wire.gateway.refusal = 4014
    _, _, err = danish("run")
    assert "only 1 of the day's 1000 sign-ins" in err and "refused an intent" in err


def test_systemd_waits_long_enough_for_one_shard():
    unit = (CHECKOUT / "deploy" / "danish.service").read_text()
    assert DAY / int(re.search(r"(?m)^RestartSec=(\d+)$", unit)[1]) < 1000


@pytest.mark.skipif(os.name != "posix", reason="the image's command needs sh")
def test_docker_waits_long_enough_for_one_shard_however_soon_it_crashes(tmp_path):
    command = json.loads((CHECKOUT / "Dockerfile").read_text().split("\nCMD ")[1])
    command[-1] = command[-1].replace("/tmp", str(tmp_path))
    for name in ("sleep", "danish"):
        Path(name).write_text(f"#!/bin/sh\necho {name} $1\n")
        Path(name).chmod(0o700)
    os.environ["PATH"] = f"{tmp_path}:{os.environ['PATH']}"

    def wait_at_start():
        out = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert out.endswith("danish run\n")
        return sum(map(int, re.findall(r"sleep (\d+)", out)))

    assert wait_at_start() == 0
    for lasted in (0, 11, 86):
        os.utime("danish-started", (time.time() - lasted,) * 2)
        assert DAY / (lasted + wait_at_start()) < 1000
    os.utime("danish-started", (0, 0))
    assert wait_at_start() == 0
