"""From a model's name to the model."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from assistant.english.lexicon import Lexicon
from assistant.errors import UserError
from assistant.lm.model import LanguageModel
from assistant.lm.neural.model import NeuralModel
from assistant.lm.neural.prepare import Progress, prepare
from assistant.lm.neural.store import INSTANT, StoredModel
from assistant.lm.ngram.instant import instant_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import TUNED, NgramModel
from assistant.lm.ngram.names import check_ngram, corpus_path, is_ngram
from assistant.lm.rewriter.model import Rewriter

T = TypeVar("T")


def load_ngrams(name: str, lexicon: Lexicon, smoothing: str = "interpolation") -> NgramModel:
    check_ngram(name)
    counts = instant_counts(lexicon) if name.lower() == INSTANT else MappedCounts(corpus_path(name))
    return NgramModel(counts, TUNED if smoothing == "interpolation" else None)


def load_model(
    name: str, lexicon: Lexicon, report: Callable[[Progress], None], smoothing: str = "interpolation"
) -> LanguageModel:
    """Waits for the download and the export, where they are needed."""
    if is_ngram(name):
        return load_ngrams(name, lexicon, smoothing)
    return _opened(StoredModel.named(name), NeuralModel, report)


def load_with_lexicon(name: str, report: Callable[[Progress], None], smoothing: str) -> tuple[Lexicon, LanguageModel]:
    """Both at once: a neural model loads outside the interpreter's lock, and needs no lexicon."""
    if is_ngram(name):
        return (lexicon := Lexicon()), load_ngrams(name, lexicon, smoothing)
    prepare(stored := StoredModel.named(name), report)
    with ThreadPoolExecutor(1) as pool:
        model = pool.submit(_opened, stored, NeuralModel, report)
        return Lexicon(), model.result()


def load_rewriter(name: str, report: Callable[[Progress], None]) -> Rewriter:
    return _opened(StoredModel.corrector(name), Rewriter, report)


def _opened(stored: StoredModel, open_export: Callable[[Path], T], report: Callable[[Progress], None]) -> T:
    prepare(stored, report)
    try:
        return open_export(stored.exported)
    except Exception as error:  # onnxruntime and tokenizers raise classes with no common base.
        raise UserError(
            f"The model {stored.name} does not load ({error}). "
            f"Run `typing-assistant models remove {stored.name}`, and it will be fetched again."
        ) from None
