"""The list of every model that the user can choose or remove, for the commands and the dialog alike."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.lm.reference import (
    BUILT_IN_MODELS,
    NO_MODEL,
    CheckpointReference,
    CorpusNgrams,
    InstantNgrams,
    ModelReference,
    NgramReference,
    corpus_names,
    find_ngrams,
    parse_model,
    parse_optional_corrector,
    parse_optional_ngrams,
)
from assistant.lm.store.stored_model import StoredModel, stored_models

_DOWNLOAD_MB: dict[ModelReference, int] = {BUILT_IN_MODELS["fast"]: 270, BUILT_IN_MODELS["accurate"]: 725}
# The settings whose value is the name of a model.
_SETTING_PARSERS: dict[str, Callable[[str], ModelReference | None]] = {
    "model": parse_model,
    "mix": parse_optional_ngrams,
    "corrector": parse_optional_corrector,
}


@dataclass(frozen=True)
class CatalogueEntry:
    """One model, and how much of it is on this computer."""

    reference: ModelReference
    # Its hub name or folder, or else a few words on where it comes from.
    source: str
    ready: bool
    bytes: int
    corrector: bool = False

    @property
    def name(self) -> str:
        return self.reference.name

    @property
    def download_mb(self) -> int:
        """The size of the download that it still needs, or 0 where that is not known."""
        return 0 if self.bytes else _DOWNLOAD_MB.get(self.reference, 0)

    @property
    def state(self) -> str:
        """A few words for a table, such as "ready, 460 MB"."""
        if isinstance(self.reference, InstantNgrams):
            return "built in"
        if not self.bytes:
            return "not downloaded"
        readiness = "ready" if self.ready else "unfinished"
        state = f"{readiness}, {self.bytes / 1e6:,.0f} MB"
        return f"corrector, {state}" if self.corrector else state

    @property
    def description(self) -> str:
        """The source for a table, which tells a tuned model from the one that it was tuned from."""
        is_tuned = isinstance(self.reference, CheckpointReference) and self.reference.adapter
        return f"{self.source}, tuned" if is_tuned else self.source

    def is_named(self, name: str) -> bool:
        return name.lower() == self.name.lower()


def catalogue() -> list[CatalogueEntry]:
    """The instant model, then the neural ones, then the user's n-gram models."""
    entries = [CatalogueEntry(InstantNgrams(), "word counts from symspellpy", ready=True, bytes=0)]
    for model in stored_models():
        entry = CatalogueEntry(model.reference, model.source, model.is_ready(), model.size(), model.is_corrector)
        entries.append(entry)
    for corpus in map(CorpusNgrams, corpus_names()):
        entries.append(CatalogueEntry(corpus, "n-grams of a corpus", ready=True, bytes=corpus.path.stat().st_size))
    return entries


def remove_model(name: str | None) -> None:
    """Deletes our copy of the model of that name, of whatever kind it is."""
    ngrams = None if name is None else find_ngrams(name)
    if name is None or isinstance(ngrams, InstantNgrams):
        raise UserError("Name a downloaded model to remove, such as fast. The instant model is built in.")
    if ngrams:
        ngrams.path.unlink()
    else:
        _stored_model_to_remove(name).remove()


def value_to_save(setting: str, value: str) -> str:
    """The value as the settings file should have it. The name of a model that cannot exist is refused.

    A folder gets its whole path, and a hub name gives way to ours if both stand for the same weights.
    """
    parse = _SETTING_PARSERS.get(setting)
    if parse is None:
        return value
    reference = parse(value)
    if isinstance(reference, NgramReference):
        return value
    return reference.name if reference else NO_MODEL


def _stored_model_to_remove(name: str) -> StoredModel:
    # The folder that a model came from may be gone, and then its name does not parse.
    names = (name, str(Path(name).expanduser().absolute()))
    for model in stored_models():
        if model.name in names:
            return model
    # A corrector that was never exported is not listed, but its download may be there.
    try:
        corrector = StoredModel.corrector(name)
    except UserError:
        return StoredModel.named(name)
    return corrector if corrector.home.exists() else StoredModel.named(name)
