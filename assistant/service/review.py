"""Checks a whole text in the worker's spare time, for the pad."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.correction.corrector import Corrector, Judged
from assistant.correction.fix import Fix
from assistant.service.model_set import ModelSet

# Seconds between reports on a long text.
REPORT_EVERY = 0.5


@dataclass(frozen=True)
class Reviewed:
    text: str
    # Every fix up to `done`, the refused ones too.
    fixes: list[Fix]
    done: int


class Review:
    """Remembers its passages, so that a text that has changed costs only the sentences that have."""

    def __init__(self, report: Callable[[Reviewed], None]) -> None:
        self._report = report
        self._known: Judged = {}
        self._corrector: Corrector | None = None

    def of(self, text: str) -> Callable[[ModelSet], Iterator[None]]:
        def job(parts: ModelSet) -> Iterator[None]:
            if parts.corrector is not self._corrector or len(self._known) > len(text) // 10 + 100:
                self._corrector, self._known = parts.corrector, {}
            fixes: list[Fix] = []
            due = time.monotonic() + REPORT_EVERY
            for done, found in parts.corrector.judge_passages(text, known=self._known):
                fixes += found
                if time.monotonic() > due:
                    self._report(Reviewed(text, list(fixes), done))
                    due = time.monotonic() + REPORT_EVERY + len(fixes) / 1000
                yield
            self._report(Reviewed(text, fixes, len(text)))

        return job
