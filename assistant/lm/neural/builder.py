"""Builds ONNX graphs with int8 matrix products."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]

FUSED = "com.microsoft"
# A few of a model's channels are huge, and would leave the rest no precision under one int8 scale. A rotation of the
# input and of the weights spreads them out, and leaves the product as it was. That is as accurate as a scale for each
# run of 64 values, and its integer kernel is twice as fast on AVX2. At run time, runs of this many are rotated.
MIXED = 64


def _hadamard(size: int) -> Floats:
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return (matrix / math.sqrt(size)).astype(np.float32)


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._rotated: dict[str, str] = {}

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def add(self, operator: str, inputs: Sequence[str], *outputs: str, **attributes: Any) -> str:
        """Adds a node and returns its first output, which is named here unless `outputs` names it."""
        outputs = outputs or (f"value{len(self._nodes)}",)
        self._nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def reshape(self, source: str, *shape: int) -> str:
        return self.add("Reshape", [source, self.constant(np.array(shape, np.int64))])

    def linear(self, source: str, weight: Floats) -> str:
        """For a batch of one, whose values share an int8 scale: they must be rotated, and their rows of like size."""
        scales = np.maximum(np.abs(weight).max(axis=1) / 127, np.finfo(np.float32).tiny)
        # With signed weights, the AVX2 kernel's sums would overflow.
        levels = (np.rint(weight / scales[:, None]) + 128).astype(np.uint8).T
        constants = map(self.constant, (np.ascontiguousarray(levels), scales, np.array(128, np.uint8)))
        return self.add("DynamicQuantizeMatMul", [source, *constants], domain=FUSED)

    def any_linear(self, source: str, weight: Floats) -> str:
        """For any batch of one. Each row is brought to size 1 and rotated as the graph runs."""
        columns = weight.shape[1]
        rotation, even, factor = _hadamard(math.gcd(MIXED, columns)), f"{source}.even", f"{source}.factor"
        if source not in self._rotated:
            ones = self.constant(np.ones(columns, np.float32))
            self.add("SimplifiedLayerNormalization", [source, ones], even, factor, epsilon=1e-12)
            runs = self.add("MatMul", [self.reshape(even, -1, len(rotation)), self.constant(rotation)])
            self._rotated[source] = self.reshape(runs, 1, -1, columns)
        rotated = (weight.reshape(-1, len(rotation)) @ rotation).reshape(weight.shape)
        return self.add("Div", [self.linear(self._rotated[source], rotated), factor])

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Sequence[str]) -> None:
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        # Weights in a file of their own are mapped at load time, not parsed and copied.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")
