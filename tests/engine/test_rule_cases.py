import json
from pathlib import Path

import pytest

from danish.engine import IllegalMove, Record, state_json

LINES = (Path(__file__).parents[1] / "rule-cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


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
