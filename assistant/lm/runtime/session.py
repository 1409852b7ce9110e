"""The exported graphs under onnxruntime, with their K/V buffers."""

import os
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.host import usable_cores
from assistant.lm.runtime import layout

Floats = NDArray[np.float32]

# A step is bound by memory speed, so more threads gain little and take cores from the user's own work.
MOST_THREADS = 4
# Added to an attention score, it leaves that key no weight.
MASKED = np.float32(-1e30)
_LOG_FATAL_ONLY = 4


class Embeddings:
    """The table of token embeddings. Rows are read one by one: mapped, all of it would come to count as our memory."""

    def __init__(self, path: Path) -> None:
        table = np.load(path, mmap_mode="r")
        self._header_bytes = table.offset
        self._row_bytes = table.strides[0]
        self._element_type = table.dtype
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)

    def of(self, tokens: Sequence[int]) -> Floats:
        """Returns the tokens' rows as a batch of one."""
        rows = []
        for token in tokens:
            self._file.seek(self._header_bytes + token * self._row_bytes)
            rows.append(self._file.read(self._row_bytes))
        return np.frombuffer(b"".join(rows), self._element_type).reshape(1, len(tokens), -1).astype(np.float32)


def thread_count() -> int:
    return min(MOST_THREADS, usable_cores())


def open_graph(path: Path) -> Any:
    onnxruntime = _import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = _LOG_FATAL_ONLY  # Errors reach us as exceptions.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _import_onnxruntime() -> Any:
    # onnxruntime reports to its makers unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return onnxruntime


class Session:
    """A language model's body and head, and the K/V buffers. Each token that has been run holds one slot of them."""

    def __init__(self, folder: Path) -> None:
        self._body = open_graph(folder / layout.BODY)
        self._head = open_graph(folder / layout.HEAD)
        self._embeddings = Embeddings(folder / layout.EMBEDDINGS)
        with np.load(folder / layout.PRIMED) as primed:
            primer_cache = primed["cache"]
            self.primer_hidden: Floats = primed["hidden"]
        buffers, heads, _, width = primer_cache.shape
        self._cache = np.zeros((buffers, 1, heads, layout.SLOTS, width), np.float32)
        self._cache[:, 0, :, :1] = primer_cache

        # Each buffer is both an input and an output, so that a pass extends it in place.
        self._binding = self._body.io_binding()
        for index, buffer in enumerate(self._cache):
            shared = _import_onnxruntime().OrtValue.ortvalue_from_numpy(buffer)
            self._binding.bind_ortvalue_input(f"past{index}", shared)
            self._binding.bind_ortvalue_output(f"present{index}", shared)

    def run(self, tokens: Sequence[int], positions: Sequence[int], visible: NDArray[np.bool_]) -> Floats:
        """Runs tokens into the last of the slots that `visible` has columns for, and returns their hidden states.

        `visible` has a row for each token, true at the slots that it attends to.
        """
        _, slots = visible.shape
        inputs: dict[str, NDArray[Any]] = {
            "embeddings": self._embeddings.of(tokens),
            "positions": np.array([positions], np.int64),
            "mask": np.where(visible, np.float32(0), MASKED)[None, None],
            "last_slot": np.array([slots - 1], np.int32),
            "slots": np.array(slots, np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        hidden = np.empty_like(inputs["embeddings"])
        self._binding.bind_output("hidden", "cpu", 0, np.float32, hidden.shape, hidden.ctypes.data)
        self._body.run_with_iobinding(self._binding)
        return hidden[0]  # type: ignore[no-any-return]

    def probabilities(self, hidden: Floats) -> Floats:
        """Returns the next token's distribution for each row of hidden states."""
        (batch,) = self._head.run(None, {"hidden": hidden[None]})
        return batch[0]  # type: ignore[no-any-return]

    def move(self, slots: Sequence[int], first: int) -> None:
        """Packs the K/V of `slots` together from slot `first` on."""
        self._cache[:, :, :, first : first + len(slots)] = self._cache[:, :, :, list(slots)]
