"""Writes a Llama model as two int8 ONNX graphs, from onnxruntime's fused operators.

The body takes explicit positions and an additive mask, so that one pass can run a whole tree of tokens, and
appends to its K/V buffers in place. The head is apart, so that logits are paid for only where they are read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]

# Weights share one scale in each run of this many. 64 divides the width of every supported model, and
# costs under 0.01 nats.
BLOCK = 64
_FUSED = "com.microsoft"
_INT8_ARITHMETIC = 4  # MatMulNBits' accuracy_level


@dataclass(frozen=True)
class Llama:
    """The parameters under transformers' names, and the rotary tables with a row for each position."""

    weights: Mapping[str, Floats]
    layers: int
    heads: int
    kv_heads: int
    epsilon: float
    cos: Floats
    sin: Floats


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def add(self, operator: str, inputs: Sequence[str], *outputs: str, **attributes: Any) -> str:
        """Adds a node and returns its first output, which is named here unless `outputs` names it."""
        outputs = outputs or (f"value{len(self._nodes)}",)
        self._nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def linear(self, source: str, weight: Floats, *output: str) -> str:
        rows, columns = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -columns % BLOCK))).reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.finfo(np.float32).tiny)
        levels = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        return self.add(
            "MatMulNBits",
            [source, self.constant(levels), self.constant(scales)],
            *output,
            domain=_FUSED,
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Sequence[str]) -> None:
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        # Weights in a file of their own are mapped at load time, not parsed and copied.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def write_body(llama: Llama, path: Path) -> None:
    graph = _Graph()
    rotary = [graph.constant(llama.cos), graph.constant(llama.sin)]

    def weight(*names: str) -> Floats:
        return np.concatenate([llama.weights[f"model.{name}.weight"] for name in names])

    def add_and_norm(update: str, residual: str, name: str) -> tuple[str, str]:
        inputs = [update, residual, graph.constant(weight(name))]
        outputs = name, "", "", f"{name}.sum"
        graph.add("SkipSimplifiedLayerNormalization", inputs, *outputs, domain=_FUSED, epsilon=llama.epsilon)
        return name, f"{name}.sum"

    residual = "embeddings"
    first_norm = graph.constant(weight("layers.0.input_layernorm"))
    normed = graph.add("SimplifiedLayerNormalization", [residual, first_norm], epsilon=llama.epsilon)
    for layer in range(llama.layers):
        at = f"layers.{layer}"
        qkv = graph.linear(normed, weight(*(f"{at}.self_attn.{part}_proj" for part in "qkv")))
        past = [f"past{2 * layer}", f"past{2 * layer + 1}"]
        attended = graph.add(
            "GroupQueryAttention",
            [qkv, "", "", *past, "last_slot", "slots", *rotary, "positions", "mask"],
            f"{at}.attended",
            f"present{2 * layer}",
            f"present{2 * layer + 1}",
            domain=_FUSED,
            num_heads=llama.heads,
            kv_num_heads=llama.kv_heads,
            do_rotary=1,
        )
        update = graph.linear(attended, weight(f"{at}.self_attn.o_proj"))
        normed, residual = add_and_norm(update, residual, f"{at}.post_attention_layernorm")

        gate = graph.linear(normed, weight(f"{at}.mlp.gate_proj"))
        opened = graph.add("QuickGelu", [gate], domain=_FUSED, alpha=1.0)  # With alpha 1 this is SiLU.
        inner = graph.add("Mul", [opened, graph.linear(normed, weight(f"{at}.mlp.up_proj"))])
        update = graph.linear(inner, weight(f"{at}.mlp.down_proj"))
        following = f"layers.{layer + 1}.input_layernorm" if layer + 1 < llama.layers else "norm"
        normed, residual = add_and_norm(update, residual, following)
    graph.add("Identity", [normed], "hidden")

    buffers = range(2 * llama.layers)
    inputs = {
        "embeddings": TensorProto.FLOAT,
        "positions": TensorProto.INT64,
        "mask": TensorProto.FLOAT,
        "last_slot": TensorProto.INT32,
        "slots": TensorProto.INT32,
    } | {f"past{index}": TensorProto.FLOAT for index in buffers}
    graph.save(path, inputs, ["hidden", *(f"present{index}" for index in buffers)])


def write_head(llama: Llama, path: Path) -> None:
    graph = _Graph()
    graph.add("Softmax", [graph.linear("hidden", llama.weights["lm_head.weight"])], "probabilities")
    graph.save(path, {"hidden": TensorProto.FLOAT}, ["probabilities"])
