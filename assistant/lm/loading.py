"""The functions that load the model for a reference. They wait for its download and export, where those are needed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from assistant.debug import log
from assistant.english.lexicon import Lexicon
from assistant.errors import UserError
from assistant.lm.model import LanguageModel
from assistant.lm.ngram.instant import instant_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import NgramModel, Smoothing
from assistant.lm.reference import CheckpointReference, CorpusNgrams, ModelReference, NgramReference
from assistant.lm.runtime.neural_model import PREAMBLE, NeuralModel
from assistant.lm.runtime.rewriter import Rewriter
from assistant.lm.store.prepare import ReportProgress, ignore_progress, prepare
from assistant.lm.store.stored_model import StoredModel

Opened = TypeVar("Opened")


def load_ngrams(
    reference: NgramReference, lexicon: Lexicon, smoothing: Smoothing = Smoothing.INTERPOLATION
) -> NgramModel:
    counts = MappedCounts(reference.path) if isinstance(reference, CorpusNgrams) else instant_counts(lexicon)
    return NgramModel.smoothed(counts, smoothing)


def load_model(
    reference: ModelReference,
    lexicon: Lexicon,
    report: ReportProgress = ignore_progress,
    smoothing: Smoothing = Smoothing.INTERPOLATION,
) -> LanguageModel:
    """`report` matters only for a neural model, and `smoothing` only for n-grams."""
    if isinstance(reference, NgramReference):
        return load_ngrams(reference, lexicon, smoothing)
    return _open_language_model(_prepared(reference, report))


def load_with_lexicon(
    reference: ModelReference, report: ReportProgress, smoothing: Smoothing
) -> tuple[Lexicon, LanguageModel]:
    """Loads both at the same time where it can: a neural model needs no lexicon, and loads outside the GIL."""
    if isinstance(reference, NgramReference):
        lexicon = Lexicon()
        return lexicon, load_ngrams(reference, lexicon, smoothing)
    stored = _prepared(reference, report)
    with ThreadPoolExecutor(1) as pool:
        model = pool.submit(_open_language_model, stored)
        return Lexicon(), model.result()


def load_rewriter(reference: CheckpointReference, report: ReportProgress = ignore_progress) -> Rewriter:
    return _open_export(_prepared(reference, report), Rewriter)


def _prepared(reference: CheckpointReference, report: ReportProgress) -> StoredModel:
    stored = StoredModel(reference)
    prepare(stored, report)
    return stored


def _open_language_model(stored: StoredModel) -> NeuralModel:
    preamble = "" if stored.reference.adapter else PREAMBLE
    return _open_export(stored, lambda folder: NeuralModel(folder, preamble))


def _open_export(stored: StoredModel, open_folder: Callable[[Path], Opened]) -> Opened:
    try:
        return open_folder(stored.exported)
    except Exception as error:  # onnxruntime and tokenizers raise classes with no common base.
        log.debug("An export does not load: %s", error)
        raise UserError(
            f"The model {stored.name} does not load ({error}). "
            f"Run `typing-assistant models remove {stored.name}`, and it will be fetched again."
        ) from None
