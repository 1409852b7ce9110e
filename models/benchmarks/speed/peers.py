"""The same model in plain transformers and in llama.cpp, used as a careful programmer would use it."""

import tempfile
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import gguf
import llama_cpp
import numpy as np
import torch
from tokenizers import Tokenizer

from assistant.lm.neural import layout
from assistant.lm.neural.export import load_reference
from assistant.lm.neural.model import CONTEXT_TOKENS, WINDOW_STEP
from assistant.lm.neural.session import Floats, thread_count
from assistant.text.words import begun_word, fold


class Runtime(Protocol):
    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        """The last token's logits, after the first `kept` of those in the cache."""


class Transformers:
    def __init__(self, source: Path) -> None:
        self._model = load_reference(source)
        self._cache: Any = None

    @torch.inference_mode()
    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        if kept and (extra := self._cache.get_seq_length() - kept):
            self._cache.crop(-extra)
        output = self._model(
            torch.tensor([tokens]), cache=self._cache if kept else None, use_cache=True, logits_to_keep=1
        )
        self._cache = output.cache
        return np.asarray(output.logits[0, -1])


class LlamaCpp:
    """At Q8_0, through the C interface, with as many threads as we use."""

    def __init__(self, source: Path) -> None:
        llama_cpp.llama_backend_init()
        parameters = llama_cpp.llama_context_default_params()
        parameters.n_ctx, parameters.n_threads, parameters.n_threads_batch = (
            layout.SLOTS,
            thread_count(),
            thread_count(),
        )
        with tempfile.TemporaryDirectory() as folder:
            self._size = _write_gguf(source, path := Path(folder, "model.gguf"))
            llama_cpp._logger.set_verbose(False)
            model = llama_cpp.llama_model_load_from_file(bytes(path), llama_cpp.llama_model_default_params())
        self._context: Any = model and llama_cpp.llama_init_from_model(model, parameters)

    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        llama_cpp.llama_memory_seq_rm(llama_cpp.llama_get_memory(self._context), 0, kept, -1)
        numbers = (llama_cpp.llama_token * len(tokens))(*tokens)
        if llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(numbers, len(tokens))):
            raise RuntimeError("llama.cpp failed to decode.")
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, -1), (self._size,))


def _write_gguf(source: Path, path: Path) -> int:
    """With no vocabulary, since the tokens come as numbers. Returns how many there are."""
    model = load_reference(source)
    config, writer = model.config, gguf.GGUFWriter(path, "llama")
    writer.add_context_length(layout.SLOTS)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in model.named_parameters():
        weight, its_name = parameter.detach().numpy(), names.get_name(name, (".weight",))
        if "q_proj" in name or "k_proj" in name:  # llama.cpp turns neighbouring channels, and transformers far ones.
            weight = weight.reshape(-1, 2, config.head_dim // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(its_name, gguf.quantize(weight, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return int(config.vocab_size)


class TokenSuggester:
    """Runs the model once for each word, on the new tokens alone, and completes a word by filtering the tokens.

    So it offers only words of one token, and no fixes.
    """

    def __init__(self, runtime: Runtime, source: Path) -> None:
        self._runtime, self._tokenizer = runtime, Tokenizer.from_file(str(source / layout.TOKENIZER))
        texts = self._tokenizer.decode_batch([[token] for token in range(self._tokenizer.get_vocab_size())])
        self._words: dict[bool, tuple[list[str], Any]] = {}
        for spaced in (True, False):
            words = [
                (fold(t.strip()), n)
                for n, t in enumerate(texts)
                if t.removeprefix(" " * spaced).isalpha() and (t[0] == " ") == spaced
            ]
            keys, tokens = zip(*sorted(words), strict=True)
            self._words[spaced] = list(keys), np.array(tokens)
        self._context: str | None = None
        self._cached: list[int] = []

    def __call__(self, before: str) -> list[str]:
        begun = fold(begun_word(before))
        context = before[: len(before) - len(begun)]
        if context != self._context:
            self._context = context
            self._advance(context.rstrip(" "))
        keys, tokens = self._words[context.endswith(" ")]
        first, end = bisect_left(keys, begun + "\0"), bisect_left(keys, begun + "\uffff")
        logits = self._logits[tokens[first:end]]
        return [keys[first + at] for at in (np.argpartition(-logits, 3)[:3] if len(logits) > 3 else range(len(logits)))]

    def _advance(self, context: str) -> None:
        """Its window moves in the same steps as ours."""
        tokens = self._tokenizer.encode(context[max(0, len(context) // 1024 - 1) * 1024 :]).ids
        tokens = (
            self._tokenizer.encode(layout.PRIMER).ids
            + tokens[max(0, -((CONTEXT_TOKENS - len(tokens)) // WINDOW_STEP)) * WINDOW_STEP :]
        )
        if tokens != self._cached:
            same = next(
                (at for at, (a, b) in enumerate(zip(tokens, self._cached, strict=False)) if a != b), len(self._cached)
            )
            kept = min(same, len(tokens) - 1)
            self._logits, self._cached = self._runtime.run(kept, tokens[kept:]), tokens
