"""The guard's fitted model: a small network that turns the features of a word's readings into probabilities."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from assistant.correction.guard.features import Features
from assistant.storage.folders import RESOURCES

Floats = NDArray[np.float64]


class Weights(TypedDict):
    """A `ReadingModel` as its file has it."""

    hidden: dict[str, list[float]]
    biases: list[float]
    output: list[float]


def weights_path(family: str) -> Path:
    """Each family of language models scores text in its own way, so each has its own weights."""
    return RESOURCES / f"guard/{family}.json"


def as_matrix(readings: Sequence[Features], names: Sequence[str]) -> Floats:
    return np.array([[features.get(name, 0.0) for name in names] for features in readings], np.float64)


@dataclass(frozen=True)
class ReadingModel:
    """One hidden layer gives each reading a score, and a softmax over the readings of a word gives their chances."""

    names: Sequence[str]
    # A row for each feature, and a column for each hidden unit.
    hidden: Floats
    biases: Floats
    output: Floats

    @classmethod
    def of(cls, weights: Weights) -> "ReadingModel":
        hidden = weights["hidden"]
        arrays = (np.array(values) for values in (list(hidden.values()), weights["biases"], weights["output"]))
        return cls(list(hidden), *arrays)

    def probabilities(self, readings: Sequence[Features]) -> list[float]:
        units = np.maximum(as_matrix(readings, self.names) @ self.hidden + self.biases, 0)
        scores = units @ self.output
        weights = np.exp(scores - scores.max())
        return [float(weight) for weight in weights / weights.sum()]


@cache
def reading_model(family: str) -> ReadingModel:
    return ReadingModel.of(json.loads(weights_path(family).read_bytes()))
