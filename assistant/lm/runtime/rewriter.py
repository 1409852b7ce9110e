"""The runtime of a corrector: greedy decoding of an exported encoder and decoder."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from assistant.lm.runtime import rewriter_layout
from assistant.lm.runtime.session import MASKED, Embeddings, Floats, open_graph

# The last tokens written are looked up in the input, and one pass checks those that follow them there.
ANCHOR_TOKENS = 2
DRAFT_TOKENS = 8
# A rewrite that outgrows its input by more than this factor, and a few tokens, is given up.
MOST_GROWTH = 1.25
SPARE_TOKENS = 6
# ByT5's first tokens are padding, the end and "unknown". A token for each byte follows.
_BYTE_TOKENS = range(3, 3 + 256)


class Rewriter:
    """A model that rewrites a sentence.

    A correction mostly copies its input, so the input serves as a draft. Once "She goes to" is written for "She go to
    school every days", no such pair as "goes to" is in the input, and a pass writes one token. But "to school" is
    there, so the next pass checks "every days" whole, and keeps the model's tokens up to the first that differs.
    The result is that of decoding token by token.
    """

    def __init__(self, folder: Path) -> None:
        self._encoder = open_graph(folder / rewriter_layout.ENCODER)
        self._decoder = open_graph(folder / rewriter_layout.DECODER)
        self._embeddings = Embeddings(folder / rewriter_layout.EMBEDDINGS)
        details = json.loads((folder / rewriter_layout.DETAILS).read_bytes())
        self._prefix: str = details["prefix"]
        self._start_token: int = details["start"]
        self._end_token: int = details["end"]
        self._empty_cache_shape: list[int] = details["cache"]
        with np.load(folder / rewriter_layout.BIASES) as biases:
            self._encoder_biases: Floats = biases["encoder"]
            self._decoder_biases: Floats = biases["decoder"]
        self._tokenizer: Any = None
        if (folder / rewriter_layout.TOKENIZER).exists():
            self._tokenizer = Tokenizer.from_file(str(folder / rewriter_layout.TOKENIZER))
            self._tokenizer.encode_special_tokens = True  # A typed "</s>" is text.
            self._tokenizer.no_padding()

    def rewrite(self, text: str) -> str:
        """Returns the model's version of the text, or the text itself where the model runs on without end."""
        text_tokens = self._encode(text)
        sources = self._run_encoder([*self._encode(self._prefix + text), self._end_token])
        cache = list(np.zeros(self._empty_cache_shape, np.float32))
        unchanged = [self._start_token, *text_tokens]
        written = [self._start_token]
        while len(written) <= MOST_GROWTH * len(text_tokens) + SPARE_TOKENS:
            draft = _draft(unchanged, written)
            predicted, cache = self._run_decoder(sources, cache, len(written) - 1, [written[-1], *draft])
            for token, drafted in zip(predicted, [*draft, None], strict=True):
                if token == self._end_token:
                    return self._decode(written[1:])
                written.append(token)
                if token != drafted:
                    break
        return text

    def _run_encoder(self, tokens: list[int]) -> dict[str, Floats]:
        """Returns the keys and values for the decoder, under the names of its inputs."""
        bias = _position_bias(self._encoder_biases, _distances(0, len(tokens)))
        outputs = self._encoder.run(None, {"embeddings": self._embeddings.of(tokens), "bias": bias})
        return {f"source{index}": output for index, output in enumerate(outputs)}

    def _run_decoder(
        self, sources: dict[str, Floats], cache: list[Floats], first_position: int, tokens: list[int]
    ) -> tuple[list[int], list[Floats]]:
        """Returns the best token after each of these, and the new cache.

        What the cache has from `first_position` on is left from a draft that was wrong, and is dropped.
        """
        distances = _distances(first_position, first_position + len(tokens))
        bias = np.where(distances > 0, MASKED, _position_bias(self._decoder_biases, distances))
        pasts = {f"past{index}": buffer[:, :, :first_position] for index, buffer in enumerate(cache)}
        inputs = {"embeddings": self._embeddings.of(tokens), "bias": bias, **sources, **pasts}
        logits, *new_cache = self._decoder.run(None, inputs)
        return logits[0].argmax(axis=-1).tolist(), new_cache

    def _encode(self, text: str) -> list[int]:
        if self._tokenizer:
            return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
        return [_BYTE_TOKENS[byte] for byte in text.encode()]

    def _decode(self, tokens: Sequence[int]) -> str:
        if self._tokenizer:
            return str(self._tokenizer.decode(tokens))
        return bytes(_BYTE_TOKENS.index(token) for token in tokens if token in _BYTE_TOKENS).decode(errors="replace")


def _distances(first_query: int, end: int) -> Any:
    """How far each key before `end` lies ahead of each query from `first_query` to `end`. Queries are the rows."""
    return np.arange(end) - np.arange(first_query, end)[:, None]


def _position_bias(table: Floats, distances: Any) -> Floats:
    """Each head's bias at those distances, as a batch of one. One beyond the table's counts as the table's last."""
    farthest = table.shape[1] // 2
    return table[None, :, distances.clip(-farthest, farthest) + farthest]


def _draft(unchanged: list[int], written: list[int]) -> list[int]:
    """What follows the last tokens written, where they stand in the input nearest to their own place."""
    anchor = written[-ANCHOR_TOKENS:]
    starts = [start for start in range(len(anchor), len(unchanged)) if unchanged[start - len(anchor) : start] == anchor]
    if not starts:
        return []
    nearest = min(starts, key=lambda start: abs(start - len(written)))
    return unchanged[nearest : nearest + DRAFT_TOKENS]
