"""A LoRA adapter's file, and its merge into a model's weights.

For each linear layer that it changes, the file has two thin matrices. "model.layers.0.mlp.up_proj.weight" becomes:

    weight + file["model.layers.0.mlp.up_proj.weight.up"] @ file["model.layers.0.mlp.up_proj.weight.down"]
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

Matrix = NDArray[np.float32]


class LowRankChange(NamedTuple):
    """The change of one layer's weights, as the two matrices whose product it is."""

    up: Matrix
    down: Matrix


def write_adapter(changes: Mapping[str, LowRankChange], path: Path) -> None:
    """Saves the change of each named weight, at half precision."""
    matrices = {
        f"{name}.{part}": matrix.astype(np.float16)
        for name, change in changes.items()
        for part, matrix in change._asdict().items()
    }
    save_file(matrices, path)


def read_adapter(path: Path) -> dict[str, LowRankChange]:
    matrices = {key: matrix.astype(np.float32) for key, matrix in load_file(path).items()}
    names = {key.rpartition(".")[0] for key in matrices}
    return {name: LowRankChange(matrices[f"{name}.up"], matrices[f"{name}.down"]) for name in names}


def merge_adapter(changes: Mapping[str, LowRankChange], model: Any) -> None:
    """Changes the weights of a torch model in place."""
    for name, change in changes.items():
        weight = model.get_parameter(name).detach().numpy()
        weight += change.up @ change.down
