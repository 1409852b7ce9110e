"""The check of a whole text in the worker's spare time, for the pad."""

import time
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.correction.corrector import Corrector, Judged
from assistant.correction.fix import Fix
from assistant.correction.passages import find_passages
from assistant.debug import log
from assistant.english.inflection import regular_forms
from assistant.service.model_set import ModelSet
from assistant.service.worker import Job
from assistant.text.words import WORD, fold

# The time between reports on a long text. It grows with the fixes, since each report has all of them so far.
REPORT_INTERVAL_S = 0.5
REPORT_INTERVAL_PER_FIX_S = 0.001
# The passages of earlier versions of the text are dropped once there are more than the text could have.
_LEAST_PASSAGE_CHARACTERS = 10
_SPARE_PASSAGES = 100
# With more changed words than this, as after an import, the whole text is checked again.
_MOST_CHANGED_WORDS = 100


@dataclass(frozen=True)
class Reviewed:
    """A report on a text: what has been found in it so far."""

    text: str
    # Every fix up to `done`, the refused ones too. A non-word with no fix has one that changes nothing.
    fixes: list[Fix]
    done: int


class Review:
    """The repeated check of one document.

    It remembers each passage's fixes, so a text that has changed costs only the passages that have. A change of the
    user's words likewise costs only the passages that it bears on.
    """

    def __init__(self, report: Callable[[Reviewed], None]) -> None:
        """`report` is called on the worker's thread."""
        self._report = report
        self._judged: Judged = {}
        # The text of each passage in `_judged`, under the same key.
        self._passage_texts: dict[Hashable, str] = {}
        # What those passages were judged with.
        self._corrector: Corrector | None = None
        self._own_words: frozenset[str] = frozenset()

    def of(self, text: str) -> Job:
        """Returns the worker's job that checks this version of the text."""
        return partial(self._check, text)

    def _check(self, text: str, models: ModelSet) -> Iterator[None]:
        most_passages = len(text) // _LEAST_PASSAGE_CHARACTERS + _SPARE_PASSAGES
        if models.corrector is not self._corrector or len(self._judged) > most_passages:
            self._corrector = models.corrector
            self._forget_all()
        self._follow_own_words(models)

        fixes: list[Fix] = []
        passages = deque(find_passages(text))
        passage_start = 0
        next_report = time.monotonic() + REPORT_INTERVAL_S
        for passage_end, found in models.corrector.judge_passages(text, known=self._judged):
            if len(self._judged) > len(self._passage_texts):  # This passage is new, and so the last entry.
                self._passage_texts[next(reversed(self._judged))] = text[passage_start:passage_end]
            passage_start = passage_end
            fixes += found
            while passages and passages[0].end <= passage_end:
                fixes += models.corrector.non_words(passages.popleft(), found)
            if time.monotonic() > next_report and passage_end < len(text):
                self._report(Reviewed(text, list(fixes), passage_end))
                next_report = time.monotonic() + REPORT_INTERVAL_S + len(fixes) * REPORT_INTERVAL_PER_FIX_S
            yield
            self._follow_own_words(models)  # The worker may have followed a change of words meanwhile.
        log.debug("Reviewed %d characters: %d fixes", len(text), len(fixes))
        self._report(Reviewed(text, fixes, len(text)))

    def _follow_own_words(self, models: ModelSet) -> None:
        """Forgets the passages whose fixes may differ now that words have been added or forgotten."""
        if models.all_own_words is self._own_words:
            return
        changed = models.all_own_words ^ self._own_words
        self._own_words = models.all_own_words
        # With no difference, it may be a word that was learned and forgotten since the last look.
        if not changed or len(changed) > _MOST_CHANGED_WORDS:
            self._forget_all()
        else:
            forms = {fold(form) for word in changed for form in (word, f"{word}'s", *regular_forms(word))}
            stale = [key for key, text in self._passage_texts.items() if _has_word_near(text, forms)]
            log.debug("%d changed words bear on %d of %d passages", len(changed), len(stale), len(self._judged))
            for key in stale:
                del self._judged[key]
                del self._passage_texts[key]

    def _forget_all(self) -> None:
        self._judged.clear()
        self._passage_texts.clear()


def _has_word_near(text: str, forms: Collection[str]) -> bool:
    """Whether the text has one of the forms, which the corrector leaves alone, or a slip of one, which it repairs."""
    words = WORD.findall(fold(text))
    return any(process.extractOne(form, words, scorer=OSA.distance, score_cutoff=1) for form in forms)
