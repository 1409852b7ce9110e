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
    """A `ReadingModel` as its JSON file has it."""

    # For each feature's name, its weight in each hidden unit.
    hidden: dict[str, list[float]]
    biases: list[float]
    output: list[float]


def weights_path(family: str) -> Path:
    """The file for a family of language models. Each family scores text in its own way, so each has its own weights."""
    return RESOURCES / f"guard/{family}.json"


def feature_matrix(readings: Sequence[Features], feature_names: Sequence[str]) -> Floats:
    """A row for each reading, and a column for each name."""
    return np.array([[features.get(name, 0.0) for name in feature_names] for features in readings], np.float64)


@dataclass(frozen=True)
class ReadingModel:
    """A network with one hidden layer that scores each reading. A softmax makes a word's scores into probabilities."""

    feature_names: Sequence[str]
    # A row for each feature, and a column for each hidden unit.
    hidden: Floats
    biases: Floats
    output: Floats

    @classmethod
    def from_weights(cls, weights: Weights) -> "ReadingModel":
        return cls(
            feature_names=list(weights["hidden"]),
            hidden=np.array(list(weights["hidden"].values())),
            biases=np.array(weights["biases"]),
            output=np.array(weights["output"]),
        )

    def probabilities(self, readings: Sequence[Features]) -> list[float]:
        """The probability of each of one word's readings, in their order."""
        inputs = feature_matrix(readings, self.feature_names)
        activations = np.maximum(inputs @ self.hidden + self.biases, 0)
        scores = activations @ self.output
        exponentials = np.exp(scores - scores.max())
        return [float(probability) for probability in exponentials / exponentials.sum()]


@cache
def reading_model(family: str) -> ReadingModel:
    return ReadingModel.from_weights(json.loads(weights_path(family).read_bytes()))
