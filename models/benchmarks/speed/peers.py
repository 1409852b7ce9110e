"""The peers for speed: the same model in plain transformers and llama.cpp, used as a careful programmer would."""

import math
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

from assistant.lm.architectures.llama import load_reference
from assistant.lm.runtime import layout
from assistant.lm.runtime.neural_model import CONTEXT_TOKENS, WINDOW_STEP_TOKENS
from assistant.lm.runtime.session import Floats, thread_count
from assistant.text.words import begun_word, fold
from models.benchmarks.speed.latency import window_of

WORDS_SUGGESTED = 3


class PeerRuntime(Protocol):
    """Another library's way to run the model, with a K/V cache."""

    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        """The last token's logits, after the first `kept` of those in the cache."""


class Transformers:
    """The model in transformers, at fp32."""

    def __init__(self, source: Path) -> None:
        self._model = load_reference(source)
        self._cache: Any = None

    @torch.inference_mode()
    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        if kept == 0:
            self._cache = None
        elif surplus := self._cache.get_seq_length() - kept:
            self._cache.crop(-surplus)
        output = self._model(torch.tensor([tokens]), cache=self._cache, use_cache=True, logits_to_keep=1)
        self._cache = output.cache
        return np.asarray(output.logits[0, -1])


class LlamaCpp:
    """The model in llama.cpp at Q8_0, through the C interface, with as many threads as we use."""

    def __init__(self, source: Path) -> None:
        llama_cpp.llama_backend_init()
        parameters = llama_cpp.llama_context_default_params()
        parameters.n_ctx = layout.SLOTS
        parameters.n_threads = thread_count()
        parameters.n_threads_batch = thread_count()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.gguf")
            self._vocabulary_size = _write_gguf(source, path)
            llama_cpp._logger.set_verbose(False)
            model = llama_cpp.llama_model_load_from_file(bytes(path), llama_cpp.llama_model_default_params())
        self._context: Any = model and llama_cpp.llama_init_from_model(model, parameters)

    def run(self, kept: int, tokens: Sequence[int]) -> Floats:
        llama_cpp.llama_memory_seq_rm(llama_cpp.llama_get_memory(self._context), 0, kept, -1)
        numbers = (llama_cpp.llama_token * len(tokens))(*tokens)
        if llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(numbers, len(tokens))):
            raise RuntimeError("llama.cpp failed to decode.")
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, -1), (self._vocabulary_size,))


def _write_gguf(source: Path, path: Path) -> int:
    """Converts the model, with no vocabulary since the tokens come as numbers. Returns the vocabulary's size."""
    model = load_reference(source)
    config = model.config
    writer = gguf.GGUFWriter(path, "llama")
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
        weight = parameter.detach().numpy()
        if "q_proj" in name or "k_proj" in name:
            # The rotary embedding pairs neighbouring channels in llama.cpp, and a head's two halves in transformers.
            weight = weight.reshape(-1, 2, config.head_dim // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weight, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return int(config.vocab_size)


class _WordTokens:
    """The tokens that are a whole word, sorted by its folded form."""

    def __init__(self, token_texts: Sequence[str], lead: str) -> None:
        """Takes the tokens that are `lead`, which is a space or nothing, and then letters."""
        words = sorted(
            (fold(text.removeprefix(lead)), token)
            for token, text in enumerate(token_texts)
            if text.startswith(lead) and text.removeprefix(lead).isalpha()
        )
        self._keys = [key for key, _ in words]
        self._tokens = np.array([token for _, token in words])

    def best(self, prefix: str, logits: Floats) -> list[str]:
        """The likeliest words that are longer than the prefix and begin with it, in no order."""
        first = bisect_left(self._keys, prefix + "\0")
        end = bisect_left(self._keys, prefix + "\uffff")
        if end - first <= WORDS_SUGGESTED:
            return self._keys[first:end]
        offsets = np.argpartition(-logits[self._tokens[first:end]], WORDS_SUGGESTED)[:WORDS_SUGGESTED]
        return [self._keys[first + offset] for offset in offsets]


class TokenSuggester:
    """A simple predictor, which runs the model once for each word and completes the word by filtering the tokens.

    So it offers only words of one token, and no fixes.
    """

    def __init__(self, runtime: PeerRuntime, source: Path) -> None:
        self._runtime = runtime
        self._tokenizer = Tokenizer.from_file(str(source / layout.TOKENIZER))
        token_texts = self._tokenizer.decode_batch([[token] for token in range(self._tokenizer.get_vocab_size())])
        self._after_space = _WordTokens(token_texts, lead=" ")
        self._after_other = _WordTokens(token_texts, lead="")
        self._context: str | None = None
        self._cached_tokens: list[int] = []

    def suggest(self, before: str) -> list[str]:
        prefix = fold(begun_word(before))
        context = before[: len(before) - len(prefix)]
        if context != self._context:
            self._context = context
            self._advance(context.rstrip(" "))
        words = self._after_space if context.endswith(" ") else self._after_other
        return words.best(prefix, self._logits)

    def _advance(self, context: str) -> None:
        """Runs the tokens of the context that are not in the cache. Its window moves in the same steps as ours."""
        tokens = self._tokenizer.encode(window_of(context, len(context))).ids
        steps_dropped = max(0, math.ceil((len(tokens) - CONTEXT_TOKENS) / WINDOW_STEP_TOKENS))
        tokens = self._tokenizer.encode(layout.PRIMER).ids + tokens[steps_dropped * WINDOW_STEP_TOKENS :]
        if tokens != self._cached_tokens:
            # The last token is always run, since its logits are wanted.
            kept = _shared_length(tokens[:-1], self._cached_tokens)
            self._logits = self._runtime.run(kept, tokens[kept:])
            self._cached_tokens = tokens


def _shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    """How many tokens at the start of the two are the same."""
    for index, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return index
    return min(len(one), len(other))
