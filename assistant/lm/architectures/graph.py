"""A builder of ONNX graphs with int8 matrix products, which all the architectures share.

A few of a model's channels are huge, and would leave the rest no precision under one int8 scale. A rotation of the
input and of the weights spreads them out, and leaves the product as it was. That is as accurate as a scale for each
run of 64 values, and its integer kernel is twice as fast on AVX2.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from assistant.lm.runtime.session import Floats

# The domain of onnxruntime's fused operators.
FUSED = "com.microsoft"
# Where the rotation is made at run time, it mixes runs of this many channels.
_ROTATED_CHANNELS = 64
_LARGEST_LEVEL = 127
# Weights are stored unsigned, around this. With signed ones, the AVX2 kernel's sums would overflow.
_ZERO_POINT = 128
_ONNX_OPSET = 21
_ONNX_IR_VERSION = 10


class Graph:
    """An ONNX graph under construction. Its methods take and return the names of values."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        # The rotated form of each value that has one, since several products may read it.
        self._rotated: dict[str, str] = {}
        # For each width of a value, its gains of 1 and its rotation, which all the values of that width share.
        self._rotation_constants: dict[int, tuple[str, str]] = {}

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
        """Multiplies a batch of one by `weight`, in int8.

        All the values of `source` share one scale, so it must be rotated already, and its rows of like size.
        """
        scales = np.maximum(np.abs(weight).max(axis=1) / _LARGEST_LEVEL, np.finfo(np.float32).tiny)
        levels = (np.rint(weight / scales[:, None]) + _ZERO_POINT).astype(np.uint8).T
        constants = map(self.constant, (np.ascontiguousarray(levels), scales, np.array(_ZERO_POINT, np.uint8)))
        return self.add("DynamicQuantizeMatMul", [source, *constants], domain=FUSED)

    def rotating_linear(self, source: str, weight: Floats) -> str:
        """Like `linear`, for any batch of one. Each row is brought to size 1 and rotated as the graph runs."""
        columns = weight.shape[1]
        rotation = _hadamard(math.gcd(_ROTATED_CHANNELS, columns))
        normalised = f"{source}.even"
        factor = f"{source}.factor"
        if columns not in self._rotation_constants:
            self._rotation_constants[columns] = self.constant(np.ones(columns, np.float32)), self.constant(rotation)
        if source not in self._rotated:
            ones, matrix = self._rotation_constants[columns]
            self.add("SimplifiedLayerNormalization", [source, ones], normalised, factor, epsilon=1e-12)
            runs = self.add("MatMul", [self.reshape(normalised, -1, len(rotation)), matrix])
            self._rotated[source] = self.reshape(runs, 1, -1, columns)
        rotated_weight = (weight.reshape(-1, len(rotation)) @ rotation).reshape(weight.shape)
        return self.add("Div", [self.linear(self._rotated[source], rotated_weight), factor])

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Sequence[str]) -> None:
        """`inputs` has the element type of each input. The outputs are floats."""
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", _ONNX_OPSET), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_ONNX_IR_VERSION)
        # Weights in a file of their own are mapped at load time, not parsed and copied.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def _hadamard(size: int) -> Floats:
    """The rotation that mixes `size` channels equally. `size` is a power of 2."""
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return (matrix / math.sqrt(size)).astype(np.float32)
