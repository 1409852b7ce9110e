"""Every model that the user can choose, for the commands and the dialog alike."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.lm.neural.store import INSTANT, StoredModel, stored_models
from assistant.lm.ngram.names import check_ngram, corpus_names, corpus_path, is_ngram

_DOWNLOAD_MB = {"fast": 270, "accurate": 725}


@dataclass(frozen=True)
class Entry:
    name: str
    source: str
    ready: bool
    bytes: int
    corrector: bool = False

    @property
    def to_download(self) -> int:
        """Megabytes, where that is known."""
        return 0 if self.bytes else _DOWNLOAD_MB.get(self.name, 0)

    @property
    def state(self) -> str:
        if self.name == INSTANT:
            return "built in"
        if not self.bytes:
            return "not downloaded"
        return f"{'corrector, ' * self.corrector}{'ready' if self.ready else 'unfinished'}, {self.bytes / 1e6:,.0f} MB"


def catalogue() -> list[Entry]:
    return [
        Entry(INSTANT, "word counts from symspellpy", True, 0),
        *(
            Entry(model.name, model.source, model.is_ready(), model.size(), model.is_corrector)
            for model in stored_models()
        ),
        *(Entry(name, "n-grams of a corpus", True, corpus_path(name).stat().st_size) for name in corpus_names()),
    ]


def remove_model(name: str | None) -> None:
    if name is None or name.lower() == INSTANT:
        raise UserError("Name a downloaded model to remove, such as fast. The instant model is built in.")
    if name.lower() in corpus_names():
        corpus_path(name).unlink()
        return
    # The folder that a model came from may be gone by now.
    stored = [model for model in stored_models() if model.source in (name, str(Path(name).expanduser().absolute()))]
    with contextlib.suppress(UserError):  # One that was never exported is not listed.
        stored += [model for model in [StoredModel.corrector(name)] if model.home.exists()]
    (stored[0] if stored else StoredModel.named(name)).remove()


def value_to_save(setting: str, value: str) -> str:
    """Refuses a model that cannot exist. A folder is saved with its whole path."""
    if setting == "model" and not is_ngram(value):
        return StoredModel.named(value).name
    if setting == "corrector":
        return "none" if value.lower() == "none" else StoredModel.corrector(value).name
    if setting == "mix" and value.lower() != "none":
        check_ngram(value)
    return value
