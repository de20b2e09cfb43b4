"""A small network that scores the topics of a talk side by side, each from its set of clues.

The clues of a topic are added up into a vector. Each round then lets it see the strongest of what
the others show, so that "only the glaze" can count against the electricity.
benchmarks/scope_network.py has the same sums in PyTorch, to fit them.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROUNDS = 2

Matrix = NDArray[np.float32]


class Network:
    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            clues = stored["clues"].tobytes().decode().split("\n")
            self._weights = {k: stored[k].astype(np.float32) for k in stored if k != "clues"}
        self._rows = {clue: row for row, clue in enumerate(clues)}

    def log_odds(self, topics: Sequence[Collection[str]]) -> list[list[float]]:
        """For each: that it has been left aside, and that it is a topic at all."""
        if not topics:
            return []
        state = _relu(np.stack([self._sum(clues) for clues in topics]) + self._weights["bias"])
        for number in range(ROUNDS):
            seen = np.hstack([state, _strongest_of_the_others(state)])
            state += self._layer(f"outs.{number}", _relu(self._layer(f"ins.{number}", seen)))
        return list(self._layer("answers", state).tolist())

    def _sum(self, clues: Collection[str]) -> Matrix:
        rows = sorted(self._rows[clue] for clue in clues if clue in self._rows)
        total: Matrix = self._weights["vectors.weight"][rows].sum(axis=0)
        return total

    def _layer(self, name: str, inputs: Matrix) -> Matrix:
        weights, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        outputs: Matrix = inputs @ weights.T + bias
        return outputs


def _strongest_of_the_others(state: Matrix) -> Matrix:
    others = (np.delete(state, row, axis=0) for row in range(len(state)))
    return np.stack([each.max(axis=0, initial=0) for each in others])


def _relu(values: Matrix) -> Matrix:
    return np.maximum(values, 0)
