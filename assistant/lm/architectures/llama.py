"""The Llama architecture, which SmolLM2 has: a language model, exported as two int8 graphs of fused operators.

The body takes explicit positions and an additive mask, so that one pass can run a whole tree of tokens, and
appends to its K/V buffers in place. The head is apart, so that logits are paid for only where they are read.
"""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from assistant.errors import UserError
from assistant.lm.architectures.adapter import merge_adapter, read_adapter
from assistant.lm.architectures.architecture import Architecture, Checkpoint
from assistant.lm.architectures.graph import FUSED, Graph
from assistant.lm.architectures.tokenizer_files import check_tokenizer, write_tokenizer_files
from assistant.lm.reference import ModelRole
from assistant.lm.runtime import layout


def check(checkpoint: Checkpoint) -> None:
    config = checkpoint.config()
    has_biases = config.get("attention_bias") or config.get("mlp_bias")
    if has_biases or config.get("hidden_act", "silu") != "silu":
        raise UserError(f"{checkpoint.source} is a 'llama' with biases or without SiLU, which cannot be exported.")
    check_tokenizer(checkpoint)


def export(checkpoint: Checkpoint, target: Path) -> None:
    model = load_reference(checkpoint.folder, checkpoint.adapter).requires_grad_(False)
    _rotate(model)
    _BodyWriter(model).write(target / layout.BODY)
    _write_head(model, target / layout.HEAD)
    np.save(target / layout.EMBEDDINGS, model.model.embed_tokens.weight.numpy().astype(np.float16))
    primer = write_tokenizer_files(checkpoint.folder, target, model.config.vocab_size)
    _write_primed_state(model, primer, target / layout.PRIMED)


LLAMA = Architecture(
    role=ModelRole.LANGUAGE_MODEL,
    model_types=("llama",),
    transformers_module="transformers.models.llama.modeling_llama",
    check=check,
    export=export,
)


def load_reference(source: Path, adapter: Path | None = None) -> Any:
    """Loads the model in plain transformers, at full precision, with the adapter merged in."""
    import torch
    import transformers

    model = transformers.LlamaForCausalLM.from_pretrained(
        source, dtype=torch.float32, use_safetensors=True, local_files_only=True
    )
    if adapter:
        merge_adapter(read_adapter(adapter), model)
    return model


def _rotate(model: Any) -> None:
    """Turns the hidden states and the attention's values by random rotations, which int8 needs. No output changes.

    A norm ignores a rotation once its gains have been moved into the weights that follow it.
    """
    import torch

    generator = torch.Generator().manual_seed(0)
    width = model.config.hidden_size
    head_width = model.model.layers[0].self_attn.head_dim
    rotation = torch.linalg.qr(torch.randn(width, width, generator=generator)).Q
    head_rotation = torch.linalg.qr(torch.randn(head_width, head_width, generator=generator)).Q

    def rotate_readers(norm: Any, *linears: Any) -> None:
        for linear in linears:
            # A new parameter, because the head may share its old one with the embeddings.
            linear.weight = torch.nn.Parameter((linear.weight * norm.weight) @ rotation, requires_grad=False)
        norm.weight.fill_(1)

    rotate_readers(model.model.norm, model.lm_head)
    model.model.embed_tokens.weight.data @= rotation
    for layer in model.model.layers:
        attention = layer.self_attn
        mlp = layer.mlp
        rotate_readers(layer.input_layernorm, attention.q_proj, attention.k_proj, attention.v_proj)
        rotate_readers(layer.post_attention_layernorm, mlp.gate_proj, mlp.up_proj)
        values = attention.v_proj.weight
        values.data = (head_rotation.T @ values.reshape(-1, head_width, width)).reshape(values.shape)
        output = attention.o_proj.weight
        output.data = rotation.T @ (output.reshape(width, -1, head_width) @ head_rotation).reshape(output.shape)
        mlp.down_proj.weight.data = rotation.T @ mlp.down_proj.weight


class _BodyWriter:
    """The writer of the graph that takes a rotated model from token embeddings to final hidden states."""

    def __init__(self, model: Any) -> None:
        import torch

        self._body = model.model
        self._config = model.config
        self._graph = Graph()
        # The rotary tables have a row for each position. transformers repeats each row's first half.
        cos, sin = self._body.rotary_emb(torch.zeros(1), torch.arange(layout.SLOTS)[None])
        half = cos.shape[-1] // 2
        self._rotary_tables = [self._graph.constant(table[0, :, :half].numpy()) for table in (cos, sin)]

    def write(self, path: Path) -> None:
        layers = list(self._body.layers)
        residual = "embeddings"
        first_gains = self._graph.constant(layers[0].input_layernorm.weight.numpy())
        normed = self._graph.add(
            "SimplifiedLayerNormalization", [residual, first_gains], epsilon=self._config.rms_norm_eps
        )
        for index, layer in enumerate(layers):
            update = self._attention(normed, layer.self_attn, index)
            normed, residual = self._add_and_norm(update, residual, f"layers.{index}.post_attention_layernorm")
            update = self._feed_forward(normed, layer.mlp)
            # onnxruntime fuses each residual sum with the norm after it, which here is the next layer's.
            next_norm = f"layers.{index + 1}.input_layernorm" if index + 1 < len(layers) else "norm"
            normed, residual = self._add_and_norm(update, residual, next_norm)
        self._graph.add("Identity", [normed], "hidden")

        buffers = range(2 * len(layers))
        inputs = {
            "embeddings": TensorProto.FLOAT,
            "positions": TensorProto.INT64,
            "mask": TensorProto.FLOAT,
            "last_slot": TensorProto.INT32,
            "slots": TensorProto.INT32,
        } | {f"past{index}": TensorProto.FLOAT for index in buffers}
        self._graph.save(path, inputs, ["hidden", *(f"present{index}" for index in buffers)])

    def _attention(self, normed: str, attention: Any, layer_index: int) -> str:
        projections = (attention.q_proj, attention.k_proj, attention.v_proj)
        packed = self._graph.linear(normed, np.concatenate([projection.weight.numpy() for projection in projections]))
        key_buffer = 2 * layer_index
        value_buffer = key_buffer + 1
        past = [f"past{key_buffer}", f"past{value_buffer}"]
        attended = self._graph.add(
            "GroupQueryAttention",
            # The inputs for keys and values stay empty, since both are packed with the queries.
            [packed, "", "", *past, "last_slot", "slots", *self._rotary_tables, "positions", "mask"],
            f"layers.{layer_index}.attended",
            f"present{key_buffer}",
            f"present{value_buffer}",
            domain=FUSED,
            num_heads=self._config.num_attention_heads,
            kv_num_heads=self._config.num_key_value_heads,
            do_rotary=1,
        )
        return self._graph.linear(attended, attention.o_proj.weight.numpy())

    def _feed_forward(self, normed: str, mlp: Any) -> str:
        graph = self._graph
        gate = graph.linear(normed, mlp.gate_proj.weight.numpy())
        activated = graph.add("QuickGelu", [gate], domain=FUSED, alpha=1.0)  # With alpha 1 this is SiLU.
        inner = graph.add("Mul", [activated, graph.linear(normed, mlp.up_proj.weight.numpy())])
        return graph.rotating_linear(inner, mlp.down_proj.weight.numpy())

    def _add_and_norm(self, update: str, residual: str, norm: str) -> tuple[str, str]:
        """Returns the normed sum and the plain sum. `norm` is transformers' name for the module."""
        gains = self._graph.constant(self._body.get_submodule(norm).weight.numpy())
        total = f"{norm}.sum"
        outputs = [norm, "", "", total]
        self._graph.add(
            "SkipSimplifiedLayerNormalization",
            [update, residual, gains],
            *outputs,
            domain=FUSED,
            epsilon=self._config.rms_norm_eps,
        )
        return norm, total


def _write_head(model: Any, path: Path) -> None:
    graph = Graph()
    graph.add("Softmax", [graph.linear("hidden", model.lm_head.weight.numpy())], "probabilities")
    graph.save(path, {"hidden": TensorProto.FLOAT}, ["probabilities"])


def _write_primed_state(model: Any, primer: int, path: Path) -> None:
    """Runs the first token of every context at full precision, and saves its K/V and its hidden state."""
    import torch

    output = model.model(torch.tensor([[primer]]), use_cache=True)
    buffers = [batch[0] for layer in output.cache.layers for batch in (layer.keys, layer.values)]
    np.savez(path, cache=torch.stack(buffers).numpy(), hidden=output.last_hidden_state[0, 0].numpy())
