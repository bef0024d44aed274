"""The neural network behind `hard`: it scores each move, and estimates how the game will end.

`benchmarks/train_network.py` learns its weights.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from .features import Array, Batch, Decision, unpack


class Output(NamedTuple):
    scores: Array  # A move's score is the logarithm of its odds.
    values: Array  # A position's value is the result that the mover can expect, from 0 to 1.
    hidden: tuple[Array, ...]  # Training needs each layer's activations.


class Network:
    """Two layers read the position. Two more read each move beside it."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights

    def forward(self, batch: Batch) -> Output:
        first = _relu(self._layer("position1", batch.positions))
        second = _relu(self._layer("position2", first))
        third = self._layer("context", second).take(batch.owner, axis=0)
        third += batch.moves @ self.weights["move1"]
        fourth = _relu(self._layer("move2", _relu(third)))
        scores = fourth @ self.weights["score"] + batch.moves @ self.weights["shortcut"]
        return Output(scores, self._layer("value", second)[:, 0], (first, second, third, fourth))

    def judge(self, decisions: Sequence[Decision]) -> list[tuple[list[float], float]]:
        """For each decision, its moves' scores and its position's value.

        They are worked out in double precision and rounded, so that every processor agrees.
        """
        batch = unpack(decisions, np.float64)
        scores, values, _ = self.forward(batch)
        flat, starts = scores.round(6).tolist(), batch.starts.tolist()
        rows = (flat[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
        return list(zip(rows, values.round(6).tolist(), strict=True))

    def _layer(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self.weights[name]
        outputs += self.weights[f"{name}_bias"]
        return outputs


@cache
def trained() -> Network:
    with files(__package__).joinpath("network.npz").open("rb") as file, np.load(file) as saved:
        return Network({name: saved[name].astype(np.float64) for name in saved})


def _relu(values: Array) -> Array:
    np.maximum(values, 0, out=values)
    return values
