import json
from pathlib import Path

import pytest

from danish.engine import IllegalMove
from danish.engine.record import Record, state_json

FILES = sorted(Path(__file__).parents[1].glob("rule-cases*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    states, illegal = [], None
    try:
        for state in Record.from_json(case).replay():
            states.append(state)
    except IllegalMove:
        illegal = len(states) - 1
    last = state_json(states[-1])
    found = last | {
        "illegal": illegal,
        "pile_size": len(last["pile"]),
        "hand_sizes": [len(hand) for hand in last["hands"]],
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]
