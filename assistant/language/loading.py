"""From a model's name to the model."""

from collections.abc import Callable

from assistant.errors import UserError
from assistant.language.instant import InstantModel
from assistant.language.lexicon import Lexicon
from assistant.language.model import LanguageModel
from assistant.language.neural.model import NeuralModel
from assistant.language.neural.prepare import Progress, prepare
from assistant.language.neural.store import INSTANT, StoredModel


def load_model(name: str, lexicon: Lexicon, report: Callable[[Progress], None]) -> LanguageModel:
    """Waits for the download and the export, where they are needed."""
    if name.lower() == INSTANT:
        return InstantModel(lexicon)
    stored = StoredModel.named(name)
    prepare(stored, report)
    try:
        return NeuralModel(stored.exported)
    except Exception as error:  # onnxruntime and tokenizers raise classes with no common base.
        raise UserError(
            f"The model {stored.name} does not load ({error}). "
            f"Run `typing-assistant models remove {stored.name}`, and it will be fetched again."
        ) from None


def is_at_hand(name: str) -> bool:
    """Whether the model loads with no download or export."""
    return name.lower() == INSTANT or StoredModel.named(name).is_ready()
