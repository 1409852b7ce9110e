"""Writes a T5 as an int8 encoder and a decoder with a K/V cache. Imported by the child only."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from onnx import TensorProto

from assistant.errors import UserError
from assistant.lm.neural.builder import Graph
from assistant.lm.rewriter import layout

# For a model that was not trained by our recipe, which says so in its config.
INSTRUCTION = "Fix the grammar and spelling: "
_ACTIVATIONS: dict[str, tuple[str, dict[str, str]]] = {
    "relu": ("Relu", {}),
    "gelu": ("Gelu", {}),
    "gelu_new": ("Gelu", {"approximate": "tanh"}),
}


class _Stack:
    """The encoder's graph or the decoder's. Keys and values are (1, heads, tokens, width)."""

    def __init__(self, config: Any) -> None:
        self.graph, self._config = Graph(), config

    def norm(self, source: str, module: Any) -> str:
        inputs = [source, self.graph.constant(module.weight.numpy())]
        return self.graph.add("SimplifiedLayerNormalization", inputs, epsilon=self._config.layer_norm_epsilon)

    def linear(self, source: str, module: Any) -> str:
        return self.graph.any_linear(source, module.weight.numpy())

    def heads(self, source: str, module: Any, *name: str) -> str:
        split = self.graph.reshape(self.linear(source, module), 1, -1, self._config.num_heads, self._config.d_kv)
        return self.graph.add("Transpose", [split], *name, perm=[0, 2, 1, 3])

    def attend(self, residual: str, normed: str, attention: Any, keys: str, values: str, biased: bool) -> str:
        add = self.graph.add
        scores = add("MatMul", [self.heads(normed, attention.q), add("Transpose", [keys], perm=[0, 1, 3, 2])])
        mixed = add("MatMul", [add("Softmax", [add("Add", [scores, "bias"]) if biased else scores]), values])
        joined = self.graph.reshape(add("Transpose", [mixed], perm=[0, 2, 1, 3]), 1, -1, attention.inner_dim)
        return add("Add", [residual, self.linear(joined, attention.o)])

    def feed_forward(self, residual: str, layer: Any) -> str:
        add, dense, normed = self.graph.add, layer.DenseReluDense, self.norm(residual, layer.layer_norm)
        operator, attributes = _ACTIVATIONS[self._config.dense_act_fn]
        gated = self._config.is_gated_act
        inner = add(operator, [self.linear(normed, dense.wi_0 if gated else dense.wi)], **attributes)
        inner = add("Mul", [inner, self.linear(normed, dense.wi_1)]) if gated else inner
        return add("Add", [residual, self.linear(inner, dense.wo)])


def _write_encoder(model: Any, path: Path) -> None:
    """It gives the keys and values that each layer of the decoder reads."""
    stack, hidden = _Stack(model.config), "embeddings"
    for own, forward in (block.layer for block in model.encoder.block):
        normed, attention = stack.norm(hidden, own.layer_norm), own.SelfAttention
        keys, values = stack.heads(normed, attention.k), stack.heads(normed, attention.v)
        hidden = stack.feed_forward(stack.attend(hidden, normed, attention, keys, values, biased=True), forward)
    hidden = stack.norm(hidden, model.encoder.final_layer_norm)
    readers = [getattr(block.layer[1].EncDecAttention, part) for block in model.decoder.block for part in "kv"]
    outputs = [stack.heads(hidden, reader, f"source{index}") for index, reader in enumerate(readers)]
    stack.graph.save(path, dict.fromkeys(["embeddings", "bias"], TensorProto.FLOAT), outputs)


def _write_decoder(model: Any, path: Path) -> None:
    stack, hidden = _Stack(model.config), "embeddings"
    for layer, (own, cross, forward) in enumerate(block.layer for block in model.decoder.block):
        normed, attention = stack.norm(hidden, own.layer_norm), own.SelfAttention
        keys, values = (
            stack.graph.add("Concat", [f"past{index}", stack.heads(normed, part)], f"present{index}", axis=2)
            for index, part in enumerate((attention.k, attention.v), 2 * layer)
        )
        hidden = stack.attend(hidden, normed, attention, keys, values, biased=True)
        normed, sources = stack.norm(hidden, cross.layer_norm), (f"source{2 * layer}", f"source{2 * layer + 1}")
        hidden = stack.feed_forward(
            stack.attend(hidden, normed, cross.EncDecAttention, *sources, biased=False), forward
        )
    # Only the best token is wanted, so the scale that some T5s put on this state is left out.
    logits = stack.linear(stack.norm(hidden, model.decoder.final_layer_norm), model.lm_head)
    stack.graph.add("Identity", [logits], "logits")
    buffers = range(2 * len(model.decoder.block))
    inputs = ["embeddings", "bias", *(f"{kind}{index}" for kind in ("source", "past") for index in buffers)]
    stack.graph.save(path, dict.fromkeys(inputs, TensorProto.FLOAT), ["logits", *(f"present{i}" for i in buffers)])


def _biases(stack: Any, reach: int) -> Any:
    table = stack.block[0].layer[0].SelfAttention.compute_bias(reach + 1, 2 * reach + 1)
    return table[0, :, reach].numpy()


@torch.no_grad()
def export(source: Path, target: Path) -> None:
    model: Any = transformers.T5ForConditionalGeneration.from_pretrained(
        source, dtype=torch.float32, use_safetensors=True, local_files_only=True
    )
    config = model.requires_grad_(False).config
    if config.dense_act_fn not in _ACTIVATIONS:
        raise UserError(f"It is a T5 with the activation {config.dense_act_fn!r}, which cannot be exported.")
    _write_encoder(model, target / layout.ENCODER)
    _write_decoder(model, target / layout.DECODER)
    np.save(target / layout.EMBEDDINGS, model.encoder.embed_tokens.weight.numpy())
    reach = config.relative_attention_max_distance
    np.savez(target / layout.BIASES, encoder=_biases(model.encoder, reach), decoder=_biases(model.decoder, reach))
    if (source / layout.TOKENIZER).exists():
        shutil.copyfile(source / layout.TOKENIZER, target / layout.TOKENIZER)
    details = {
        "prefix": (getattr(config, "task_specific_params", None) or {})
        .get("correction", {})
        .get("prefix", INSTRUCTION),
        "start": getattr(config, "decoder_start_token_id", None) or 0,
        "end": config.eos_token_id,
        "cache": [2 * config.num_decoder_layers, 1, config.num_heads, 0, config.d_kv],
    }
    (target / layout.DETAILS).write_text(json.dumps(details), encoding="ascii")
