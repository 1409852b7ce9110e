"""The T5 architecture: a corrector, exported as an int8 encoder and a decoder with a K/V cache."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from assistant.errors import UserError
from assistant.lm.architectures.architecture import TOKENIZER_FILE, Architecture, Checkpoint
from assistant.lm.architectures.graph import Graph
from assistant.lm.reference import ModelRole
from assistant.lm.runtime import rewriter_layout

# What is put before a sentence, unless the config names a prefix, as that of a model from our training recipe does.
INSTRUCTION = "Fix the grammar and spelling: "
# A T5 with this many tokens reads bytes, and needs no tokenizer.
_BYTE_VOCABULARY_SIZE = 384
# The ONNX operator and its attributes, by transformers' name for the activation.
_ACTIVATIONS: dict[str, tuple[str, dict[str, str]]] = {
    "relu": ("Relu", {}),
    "gelu": ("Gelu", {}),
    "gelu_new": ("Gelu", {"approximate": "tanh"}),
}


def check(checkpoint: Checkpoint) -> None:
    if checkpoint.config().get("vocab_size") != _BYTE_VOCABULARY_SIZE:
        checkpoint.tokenizer()  # Raises if there is none.


def export(checkpoint: Checkpoint, target: Path) -> None:
    import torch
    import transformers

    source = checkpoint.folder
    model: Any = transformers.T5ForConditionalGeneration.from_pretrained(
        source, dtype=torch.float32, use_safetensors=True, local_files_only=True
    )
    model.requires_grad_(False)
    config = model.config
    if config.dense_act_fn not in _ACTIVATIONS:
        raise UserError(f"It is a T5 with the activation {config.dense_act_fn!r}, which cannot be exported.")
    _write_encoder(model, target / rewriter_layout.ENCODER)
    _write_decoder(model, target / rewriter_layout.DECODER)
    np.save(target / rewriter_layout.EMBEDDINGS, model.encoder.embed_tokens.weight.numpy())
    farthest = config.relative_attention_max_distance
    np.savez(
        target / rewriter_layout.BIASES,
        encoder=_position_biases(model.encoder, farthest),
        decoder=_position_biases(model.decoder, farthest),
    )
    if (source / TOKENIZER_FILE).exists():
        shutil.copyfile(source / TOKENIZER_FILE, target / rewriter_layout.TOKENIZER)
    _write_details(config, target / rewriter_layout.DETAILS)


T5 = Architecture(
    role=ModelRole.CORRECTOR,
    model_types=("t5", "mt5"),
    transformers_module="transformers.models.t5.modeling_t5",
    check=check,
    export=export,
)


class _Stack:
    """The graph of the encoder or the decoder, with T5's blocks. Keys and values are (1, heads, tokens, width)."""

    def __init__(self, config: Any) -> None:
        self.graph = Graph()
        self._config = config

    def norm(self, source: str, module: Any) -> str:
        inputs = [source, self.graph.constant(module.weight.numpy())]
        return self.graph.add("SimplifiedLayerNormalization", inputs, epsilon=self._config.layer_norm_epsilon)

    def linear(self, source: str, module: Any) -> str:
        return self.graph.rotating_linear(source, module.weight.numpy())

    def project_to_heads(self, source: str, module: Any, *output: str) -> str:
        split = self.graph.reshape(self.linear(source, module), 1, -1, self._config.num_heads, self._config.d_kv)
        return self.graph.add("Transpose", [split], *output, perm=[0, 2, 1, 3])

    def attend(self, residual: str, normed: str, attention: Any, keys: str, values: str, *, biased: bool) -> str:
        """Adds the attention's output to `residual`. With `biased`, the scores take the graph's input "bias"."""
        add = self.graph.add
        queries = self.project_to_heads(normed, attention.q)
        scores = add("MatMul", [queries, add("Transpose", [keys], perm=[0, 1, 3, 2])])
        if biased:
            scores = add("Add", [scores, "bias"])
        mixed = add("MatMul", [add("Softmax", [scores]), values])
        joined = self.graph.reshape(add("Transpose", [mixed], perm=[0, 2, 1, 3]), 1, -1, attention.inner_dim)
        return add("Add", [residual, self.linear(joined, attention.o)])

    def feed_forward(self, residual: str, layer: Any) -> str:
        add = self.graph.add
        dense = layer.DenseReluDense
        normed = self.norm(residual, layer.layer_norm)
        activation, attributes = _ACTIVATIONS[self._config.dense_act_fn]
        if self._config.is_gated_act:
            gate = add(activation, [self.linear(normed, dense.wi_0)], **attributes)
            inner = add("Mul", [gate, self.linear(normed, dense.wi_1)])
        else:
            inner = add(activation, [self.linear(normed, dense.wi)], **attributes)
        return add("Add", [residual, self.linear(inner, dense.wo)])


def _write_encoder(model: Any, path: Path) -> None:
    """Its outputs are the keys and values that each layer of the decoder reads: "source0", "source1" and so on."""
    stack = _Stack(model.config)
    hidden = "embeddings"
    for block in model.encoder.block:
        self_attention, feed_forward = block.layer
        attention = self_attention.SelfAttention
        normed = stack.norm(hidden, self_attention.layer_norm)
        keys = stack.project_to_heads(normed, attention.k)
        values = stack.project_to_heads(normed, attention.v)
        hidden = stack.attend(hidden, normed, attention, keys, values, biased=True)
        hidden = stack.feed_forward(hidden, feed_forward)
    hidden = stack.norm(hidden, model.encoder.final_layer_norm)

    outputs: list[str] = []
    for block in model.decoder.block:
        _, cross_attention, _ = block.layer
        for projection in (cross_attention.EncDecAttention.k, cross_attention.EncDecAttention.v):
            outputs.append(stack.project_to_heads(hidden, projection, f"source{len(outputs)}"))
    stack.graph.save(path, dict.fromkeys(["embeddings", "bias"], TensorProto.FLOAT), outputs)


def _write_decoder(model: Any, path: Path) -> None:
    stack = _Stack(model.config)

    def extend_cache(buffer: int, normed: str, projection: Any) -> str:
        new = stack.project_to_heads(normed, projection)
        return stack.graph.add("Concat", [f"past{buffer}", new], f"present{buffer}", axis=2)

    hidden = "embeddings"
    for layer_index, block in enumerate(model.decoder.block):
        self_attention, cross_attention, feed_forward = block.layer
        key_buffer = 2 * layer_index
        value_buffer = key_buffer + 1
        attention = self_attention.SelfAttention
        normed = stack.norm(hidden, self_attention.layer_norm)
        keys = extend_cache(key_buffer, normed, attention.k)
        values = extend_cache(value_buffer, normed, attention.v)
        hidden = stack.attend(hidden, normed, attention, keys, values, biased=True)

        attention = cross_attention.EncDecAttention
        normed = stack.norm(hidden, cross_attention.layer_norm)
        hidden = stack.attend(hidden, normed, attention, f"source{key_buffer}", f"source{value_buffer}", biased=False)
        hidden = stack.feed_forward(hidden, feed_forward)
    # Only the best token is wanted, so the scale that some T5s put on this state is left out.
    logits = stack.linear(stack.norm(hidden, model.decoder.final_layer_norm), model.lm_head)
    stack.graph.add("Identity", [logits], "logits")

    buffers = range(2 * len(model.decoder.block))
    inputs = ["embeddings", "bias", *(f"{kind}{index}" for kind in ("source", "past") for index in buffers)]
    outputs = ["logits", *(f"present{index}" for index in buffers)]
    stack.graph.save(path, dict.fromkeys(inputs, TensorProto.FLOAT), outputs)


def _position_biases(stack: Any, farthest: int) -> Any:
    """Each head's bias for a key from `farthest` tokens behind its query to as many ahead. All layers share it."""
    table = stack.block[0].layer[0].SelfAttention.compute_bias(farthest + 1, 2 * farthest + 1)
    return table[0, :, farthest].numpy()


def _write_details(config: Any, path: Path) -> None:
    tasks = getattr(config, "task_specific_params", None) or {}
    details = {
        "prefix": tasks.get("correction", {}).get("prefix", INSTRUCTION),
        "start": getattr(config, "decoder_start_token_id", None) or 0,
        "end": config.eos_token_id,
        "cache": [2 * config.num_decoder_layers, 1, config.num_heads, 0, config.d_kv],
    }
    path.write_text(json.dumps(details), encoding="ascii")
