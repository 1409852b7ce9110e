"""Greedy decoding of an exported T5. A correction mostly copies its input, so the input serves as a draft."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from assistant.lm.neural.session import Embeddings, Floats, open_graph
from assistant.lm.rewriter import layout

# Tokens of the input that one pass checks, once the last few tokens have been found there.
DRAFT, ANCHOR = 8, 2
# A rewrite that outgrows its input by more than this share, and a few tokens, is given up.
MOST_GROWTH, SLACK = 1.25, 6
# ByT5's first tokens are padding, the end and "unknown".
_FIRST_BYTE = 3


class Rewriter:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = open_graph(folder / layout.ENCODER), open_graph(folder / layout.DECODER)
        self._embeddings = Embeddings(folder / layout.EMBEDDINGS)
        self._details = json.loads((folder / layout.DETAILS).read_bytes())
        with np.load(folder / layout.BIASES) as biases:
            self._biases: dict[str, Floats] = dict(biases)
        self._tokenizer: Any = None
        if (folder / layout.TOKENIZER).exists():
            self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
            self._tokenizer.encode_special_tokens = True  # A typed "</s>" is text.
            self._tokenizer.no_padding()

    def rewrite(self, text: str) -> str:
        """The text itself, where the model runs on without end."""
        end, own = self._details["end"], self._encode(text)
        given = [*self._encode(self._details["prefix"] + text), end]
        bias = self._bias("encoder", range(len(given)), len(given))
        sources = self._encoder.run(None, {"embeddings": self._embeddings.of(given), "bias": bias})
        inputs = {f"source{index}": part for index, part in enumerate(sources)}
        pasts, written = np.zeros(self._details["cache"], np.float32), [self._details["start"]]
        expected = [*written, *own]
        while len(written) <= MOST_GROWTH * len(own) + SLACK:
            draft, done = _draft(expected, written), len(written) - 1
            inputs["embeddings"] = self._embeddings.of([written[-1], *draft])
            inputs["bias"] = self._bias("decoder", range(done, done + 1 + len(draft)), done + 1 + len(draft))
            inputs |= {f"past{index}": past[:, :, :done] for index, past in enumerate(pasts)}
            logits, *pasts = self._decoder.run(None, inputs)
            for token, drafted in zip(logits[0].argmax(axis=-1).tolist(), [*draft, None], strict=True):
                if token == end:
                    return self._decode(written[1:])
                written.append(token)
                if token != drafted:
                    break
        return text

    def _bias(self, stack: str, queries: range, keys: int) -> Floats:
        table, ahead = self._biases[stack], np.arange(keys) - np.array(queries)[:, None]
        reach = table.shape[1] // 2
        bias = table[None, :, ahead.clip(-reach, reach) + reach]
        return np.where(ahead > 0, np.float32(-1e30), bias) if stack == "decoder" else bias

    def _encode(self, text: str) -> list[int]:
        if self._tokenizer:
            return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
        return [byte + _FIRST_BYTE for byte in text.encode()]

    def _decode(self, tokens: Sequence[int]) -> str:
        if self._tokenizer:
            return str(self._tokenizer.decode(tokens))
        return bytes(token - _FIRST_BYTE for token in tokens if 0 <= token - _FIRST_BYTE < 256).decode(errors="replace")


def _draft(expected: list[int], written: list[int]) -> list[int]:
    """What follows the last tokens written, where they stand in the input nearest to their own place."""
    last = written[-ANCHOR:]
    ends = [end for end in range(len(last), len(expected)) if expected[end - len(last) : end] == last]
    end = min(ends, key=lambda end: abs(end - len(written)), default=len(expected))
    return expected[end : end + DRAFT]
