"""Typed references to models, and the parsers that make them from the names that users write.

A name is parsed once, where it enters. The code behind that goes by the reference's type:

    "instant"        InstantNgrams()
    "emails"         CorpusNgrams("emails"), if `models build` has made it
    "fast"           HubCheckpoint("HuggingFaceTB/SmolLM2-135M", adapter="everyday"), fetched at a pinned commit
    "someone/model"  HubCheckpoint("someone/model"), fetched at the head of its main branch
    "~/tuned"        FolderCheckpoint(Path("/home/ann/tuned"))
    "none"           None, for a model that is optional
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from assistant.errors import UserError
from assistant.storage.folders import RESOURCES, cache_folder

NO_MODEL = "none"
# The commit that is fetched of each model that we name, so that a change on the hub cannot change our results.
PINNED_REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "HuggingFaceTB/SmolLM2-360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
}

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
# The first T5s have no owner in their names.
_OWNERLESS_T5 = re.compile(r"t5-\w+")
_CORPUS_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
# Asking the file system about a longer name can itself be an error.
_MOST_FOLDER_NAME_CHARACTERS = 255


class ModelRole(Enum):
    """What a neural model is used for."""

    # Predicts and scores words.
    LANGUAGE_MODEL = auto()
    # Rewrites a whole sentence, as a second opinion.
    CORRECTOR = auto()


@dataclass(frozen=True)
class InstantNgrams:
    """The built-in n-gram model, which needs no download."""

    name = "instant"


@dataclass(frozen=True)
class CorpusNgrams:
    """An n-gram model that the user builds from a corpus."""

    name: str

    @property
    def path(self) -> Path:
        return cache_folder() / "ngrams" / f"{self.name}.ngrams"


@dataclass(frozen=True)
class HubCheckpoint:
    """A neural model on the Hugging Face hub."""

    repository: str
    role: ModelRole = ModelRole.LANGUAGE_MODEL
    # The name of the adapter in our resources that is merged into it, if any is.
    adapter: str = ""

    @property
    def name(self) -> str:
        """Our own name for it, if it has one, and otherwise the hub's."""
        return _BUILT_IN_NAMES.get(self, self.repository)

    @property
    def source(self) -> str:
        return self.repository

    @property
    def revision(self) -> str:
        """What to ask the hub for. It does not identify the stored model, so a finished download stays in use."""
        return PINNED_REVISIONS.get(self.repository, "main")


@dataclass(frozen=True)
class FolderCheckpoint:
    """A neural model in a folder of the user's. The path is absolute."""

    folder: Path
    role: ModelRole = ModelRole.LANGUAGE_MODEL
    adapter = ""

    @property
    def name(self) -> str:
        return str(self.folder)

    @property
    def source(self) -> str:
        return str(self.folder)


NgramReference = InstantNgrams | CorpusNgrams
CheckpointReference = HubCheckpoint | FolderCheckpoint
ModelReference = NgramReference | CheckpointReference

# The neural models that we give a name.
BUILT_IN_MODELS = {
    "fast": HubCheckpoint("HuggingFaceTB/SmolLM2-135M", adapter="everyday"),
    "accurate": HubCheckpoint("HuggingFaceTB/SmolLM2-360M"),
}
_BUILT_IN_NAMES = {reference: name for name, reference in BUILT_IN_MODELS.items()}


def parse_model(name: str) -> ModelReference:
    """The language model of that name, of any kind."""
    return find_ngrams(name) or parse_neural_model(name)


def parse_neural_model(name: str) -> CheckpointReference:
    """The neural language model of that name. A built-in name comes before a folder, and a folder before the hub."""
    if built_in := BUILT_IN_MODELS.get(name.lower()):
        return built_in
    if folder := _find_folder(name):
        return FolderCheckpoint(folder)
    if _REPOSITORY.fullmatch(name):
        return HubCheckpoint(name)
    raise UserError(
        f"There is no model {name!r}. Choose fast, accurate or instant, "
        "a folder, or a Hugging Face name such as HuggingFaceTB/SmolLM2-135M."
    )


def parse_corrector(name: str) -> CheckpointReference:
    if folder := _find_folder(name):
        return FolderCheckpoint(folder, ModelRole.CORRECTOR)
    if _REPOSITORY.fullmatch(name) or _OWNERLESS_T5.fullmatch(name):
        return HubCheckpoint(name, ModelRole.CORRECTOR)
    raise UserError(
        f"There is no corrector {name!r}. Choose none, a folder, or a hub name such as google/flan-t5-small."
    )


def parse_optional_corrector(name: str) -> CheckpointReference | None:
    return None if name.lower() == NO_MODEL else parse_corrector(name)


def parse_optional_ngrams(name: str) -> NgramReference | None:
    if name.lower() == NO_MODEL:
        return None
    if ngrams := find_ngrams(name):
        return ngrams
    raise UserError(f"There is no n-gram model {name!r}. `typing-assistant models build` makes one.")


def parse_new_corpus(name: str) -> CorpusNgrams:
    """The n-gram model that is about to be built under that name."""
    lower = name.lower()
    if not _CORPUS_NAME.fullmatch(lower) or lower in (InstantNgrams.name, NO_MODEL, *BUILT_IN_MODELS):
        raise UserError(f"{name!r} cannot name an n-gram model. Use letters, digits, - and _, and no built-in name.")
    return CorpusNgrams(lower)


def find_ngrams(name: str) -> NgramReference | None:
    """The n-gram model of that name, if there is one on this computer."""
    lower = name.lower()
    if lower == InstantNgrams.name:
        return InstantNgrams()
    return CorpusNgrams(lower) if lower in corpus_names() else None


def corpus_names() -> list[str]:
    """The names of the n-gram models that the user has built."""
    return sorted(path.stem for path in cache_folder().glob("ngrams/*.ngrams"))


def checkpoint_from_source(source: str, role: ModelRole, adapter: str) -> CheckpointReference:
    """The reference whose `source` that is. Unlike a parser, it does not need a folder to be still there."""
    if Path(source).is_absolute():
        return FolderCheckpoint(Path(source), role)
    return HubCheckpoint(source, role, adapter)


def adapter_file(reference: CheckpointReference) -> Path | None:
    return RESOURCES / "adapters" / f"{reference.adapter}.safetensors" if reference.adapter else None


def _find_folder(name: str) -> Path | None:
    if not 0 < len(name) <= _MOST_FOLDER_NAME_CHARACTERS:
        return None
    path = Path(name).expanduser()
    return path.resolve() if path.is_dir() else None
