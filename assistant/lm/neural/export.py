"""Turns a transformers checkpoint into the files that the runtime serves. Imported by the child only."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from assistant.english.lexicon import Lexicon
from assistant.lm.neural import layout
from assistant.lm.neural.graph import Llama, write_body, write_head
from assistant.lm.neural.word_table import write_word_table


def load_reference(source: Path) -> Any:
    """The model in plain transformers, at full precision."""
    return transformers.LlamaForCausalLM.from_pretrained(
        source, dtype=torch.float32, use_safetensors=True, local_files_only=True
    )


def _rotate(model: Any) -> None:
    """Turns the hidden states and the attention's values by random rotations, which int8 needs. No output changes.

    A norm ignores a rotation once its gains have been moved into the weights that follow it.
    """
    generator = torch.Generator().manual_seed(0)
    width, head = model.config.hidden_size, model.model.layers[0].self_attn.head_dim
    turn, head_turn = (torch.linalg.qr(torch.randn(size, size, generator=generator))[0] for size in (width, head))

    def read_through(norm: Any, *linears: Any) -> None:
        for linear in linears:
            linear.weight = torch.nn.Parameter((linear.weight * norm.weight) @ turn)  # The head may share its old one.
        norm.weight.fill_(1)

    read_through(model.model.norm, model.lm_head)
    model.model.embed_tokens.weight.data @= turn
    for layer in model.model.layers:
        attention, mlp = layer.self_attn, layer.mlp
        read_through(layer.input_layernorm, attention.q_proj, attention.k_proj, attention.v_proj)
        read_through(layer.post_attention_layernorm, mlp.gate_proj, mlp.up_proj)
        values, output = attention.v_proj.weight, attention.o_proj.weight
        values.data = (head_turn.T @ values.reshape(-1, head, width)).reshape(values.shape)
        output.data = turn.T @ (output.reshape(width, -1, head) @ head_turn).reshape(output.shape)
        mlp.down_proj.weight.data = turn.T @ mlp.down_proj.weight


@torch.no_grad()
def export(source: Path, target: Path) -> None:
    model = load_reference(source)
    _rotate(model)
    config = model.config
    cos, sin = model.model.rotary_emb(torch.zeros(1), torch.arange(layout.SLOTS)[None])
    half = cos.shape[-1] // 2  # transformers repeats each row's first half.
    llama = Llama(
        weights={name: tensor.numpy() for name, tensor in model.state_dict().items()},
        layers=config.num_hidden_layers,
        heads=config.num_attention_heads,
        kv_heads=config.num_key_value_heads,
        epsilon=config.rms_norm_eps,
        cos=cos[0, :, :half].numpy(),
        sin=sin[0, :, :half].numpy(),
    )
    write_body(llama, target / layout.BODY)
    write_head(llama, target / layout.HEAD)
    np.save(target / layout.EMBEDDINGS, llama.weights["model.embed_tokens.weight"].astype(np.float16))

    tokenizer = Tokenizer.from_file(str(source / layout.TOKENIZER))
    shutil.copyfile(source / layout.TOKENIZER, target / layout.TOKENIZER)
    spellings = tokenizer.decode_batch([[token] for token in range(config.vocab_size)])
    (target / layout.SPELLINGS).write_text(json.dumps(spellings), encoding="ascii")
    write_word_table(Lexicon(), tokenizer, target)

    primer = tokenizer.encode(layout.PRIMER, add_special_tokens=False).ids[-1]
    output = model.model(torch.tensor([[primer]]), use_cache=True)
    cache = [part[0] for layer in output.cache.layers for part in (layer.keys, layer.values)]
    np.savez(
        target / layout.PRIMED,
        cache=torch.stack(cache).numpy(),
        hidden=output.last_hidden_state[0, 0].numpy(),
    )
