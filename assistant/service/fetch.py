"""The thread that waits for one model's download and export, and the messages that it sends the loader."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from assistant.debug import log
from assistant.errors import describe
from assistant.lm.store.prepare import Progress, prepare
from assistant.lm.store.stored_model import StoredModel


@dataclass(frozen=True)
class FetchProgressed:
    """The message that a fetch has come further."""

    model: StoredModel
    progress: Progress


@dataclass(frozen=True)
class FetchEnded:
    """The last message of a fetch. It has no fault if the model is ready, or the fetch was cancelled."""

    model: StoredModel
    fault: str = ""


class _Cancelled(Exception):
    """The exception that leaves `prepare`, and so ends the export process."""


class Fetch:
    """One download and export. It starts at once, and shares nothing with the loader but its messages and one flag."""

    def __init__(self, model: StoredModel, send: Callable[[FetchProgressed | FetchEnded], None]) -> None:
        self._model = model
        self._send = send
        self._cancelled = threading.Event()
        threading.Thread(target=self._run, name="fetcher", daemon=True).start()

    def cancel(self) -> None:
        """Has it end within about a second."""
        self._cancelled.set()

    def resume(self) -> None:
        """Takes `cancel` back, unless it has already taken effect."""
        self._cancelled.clear()

    def _run(self) -> None:
        fault = ""
        try:
            prepare(self._model, self._on_progress, self._check_cancelled)
        except _Cancelled:
            log.debug("A fetch was cancelled")
        except Exception as error:
            fault = describe(error)
        self._send(FetchEnded(self._model, fault))

    def _check_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise _Cancelled

    def _on_progress(self, progress: Progress) -> None:
        self._send(FetchProgressed(self._model, progress))
