"""Writes a Llama model as two int8 ONNX graphs, from onnxruntime's fused operators.

The body takes explicit positions and an additive mask, so that one pass can run a whole tree of tokens, and
appends to its K/V buffers in place. The head is apart, so that logits are paid for only where they are read.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from onnx import TensorProto

from assistant.lm.neural.builder import FUSED, Floats, Graph


@dataclass(frozen=True)
class Llama:
    """The parameters under transformers' names, already rotated, and the rotary tables with a row for each position."""

    weights: Mapping[str, Floats]
    layers: int
    heads: int
    kv_heads: int
    epsilon: float
    cos: Floats
    sin: Floats


def write_body(llama: Llama, path: Path) -> None:
    graph = Graph()
    rotary = [graph.constant(llama.cos), graph.constant(llama.sin)]

    def weight(*names: str) -> Floats:
        return np.concatenate([llama.weights[f"model.{name}.weight"] for name in names])

    def add_and_norm(update: str, residual: str, name: str) -> tuple[str, str]:
        inputs = [update, residual, graph.constant(weight(name))]
        outputs = name, "", "", f"{name}.sum"
        graph.add("SkipSimplifiedLayerNormalization", inputs, *outputs, domain=FUSED, epsilon=llama.epsilon)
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
            domain=FUSED,
            num_heads=llama.heads,
            kv_num_heads=llama.kv_heads,
            do_rotary=1,
        )
        update = graph.linear(attended, weight(f"{at}.self_attn.o_proj"))
        normed, residual = add_and_norm(update, residual, f"{at}.post_attention_layernorm")

        gate = graph.linear(normed, weight(f"{at}.mlp.gate_proj"))
        opened = graph.add("QuickGelu", [gate], domain=FUSED, alpha=1.0)  # With alpha 1 this is SiLU.
        inner = graph.add("Mul", [opened, graph.linear(normed, weight(f"{at}.mlp.up_proj"))])
        update = graph.any_linear(inner, weight(f"{at}.mlp.down_proj"))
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
    graph = Graph()
    graph.add("Softmax", [graph.linear("hidden", llama.weights["lm_head.weight"])], "probabilities")
    graph.save(path, {"hidden": TensorProto.FLOAT}, ["probabilities"])
