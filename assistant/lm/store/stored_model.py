"""A neural model's files in the cache folder, and the manifest that says whether its export can be used."""

import contextlib
import hashlib
import json
import shutil
import uuid
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import UserError
from assistant.lm.reference import (
    BUILT_IN_MODELS,
    CheckpointReference,
    FolderCheckpoint,
    ModelRole,
    adapter_file,
    checkpoint_from_source,
    parse_corrector,
    parse_neural_model,
)
from assistant.lm.runtime import layout
from assistant.storage.checksums import checksum, folder_checksums, folder_matches
from assistant.storage.folders import cache_folder

_MANIFEST = "manifest.json"
# A folder's name has this much of a hash of the source, since two sources can end in the same name.
_DIGEST_CHARACTERS = 10


@dataclass(frozen=True)
class StoredModel:
    """The place of one checkpoint in the cache folder, whether or not anything is there yet.

    models/SmolLM2-135M-70bae3b6f1/
        download/    the checkpoint as the hub has it
        exported/    what the runtime reads, and the manifest
    models/SmolLM2-135M-70bae3b6f1-base/    the same, without the adapter of `fast`
    """

    reference: CheckpointReference

    @classmethod
    def named(cls, name: str) -> "StoredModel":
        """The place of the language model of that name."""
        return cls(parse_neural_model(name))

    @classmethod
    def corrector(cls, name: str) -> "StoredModel":
        """The place of the corrector of that name."""
        return cls(parse_corrector(name))

    @property
    def name(self) -> str:
        return self.reference.name

    @property
    def source(self) -> str:
        """A name on the hub, or the absolute path of the user's folder."""
        return self.reference.source

    @property
    def is_corrector(self) -> bool:
        return self.reference.role is ModelRole.CORRECTOR

    @property
    def is_local(self) -> bool:
        return isinstance(self.reference, FolderCheckpoint)

    @property
    def tuned_version(self) -> "StoredModel | None":
        """The built-in model that is this one with an adapter merged in, if there is one."""
        for built_in in BUILT_IN_MODELS.values():
            if built_in.adapter and replace(built_in, adapter="") == self.reference:
                return StoredModel(built_in)
        return None

    @property
    def home(self) -> Path:
        """The folder that holds all our files of this model."""
        digest = hashlib.sha256(self.source.encode(errors="surrogateescape")).hexdigest()[:_DIGEST_CHARACTERS]
        return cache_folder() / "models" / f"{Path(self.source).name}-{digest}{self._home_suffix}"

    @property
    def download(self) -> Path:
        """The folder of the downloaded checkpoint. It is kept, so that an upgrade can export again with no network."""
        return self.home / "download"

    @property
    def exported(self) -> Path:
        """The folder of the finished export."""
        return self.home / "exported"

    @property
    def draft(self) -> Path:
        """The folder of an export that is being made."""
        return self.home / "draft"

    def remove_unfinished(self) -> None:
        """Deletes what a download or an export that was cut off has left. None may be under way in another process.

        The hub's client gives each try's part file a new name, and never resumes one.
        """
        shutil.rmtree(self.draft, ignore_errors=True)
        for part in self.download.glob(".cache/huggingface/download/*.incomplete"):
            with contextlib.suppress(OSError):
                part.unlink()

    def write_manifest(self, folder: Path) -> None:
        """Marks the export in `folder` as finished."""
        manifest = self._expected_manifest(folder) | {"checksums": folder_checksums(folder)}
        (folder / _MANIFEST).write_text(json.dumps(manifest), encoding="ascii")

    def is_ready(self) -> bool:
        """Whether there is a finished and current export. Its files are not read."""
        saved = _saved_manifest(self.exported)
        checksums = saved.pop("checksums", None)
        return bool(checksums) and saved == self._expected_manifest(self.exported)

    def is_intact(self) -> bool:
        """Whether it is ready, and every byte is as it was written."""
        return self.is_ready() and folder_matches(self.exported, _saved_manifest(self.exported).get("checksums"))

    def size(self) -> int:
        """The bytes that all our files of this model take."""
        return sum(path.stat().st_size for path in self.home.rglob("*") if path.is_file())

    def remove(self) -> None:
        """Deletes our copies. A folder that the user gave is never touched."""
        if not self.home.exists():
            raise UserError(f"The model {self.name} is not on this computer.")
        removed = self.home.with_name(f".removed-{uuid.uuid4()}")
        try:
            self.home.rename(removed)  # Windows refuses this while the model is loaded, and then all of it stays.
        except PermissionError:
            raise UserError(
                f"The model {self.name} is in use or protected. Choose another one, and try again."
            ) from None
        shutil.rmtree(removed)

    @property
    def _home_suffix(self) -> str:
        """What tells it from other models of the same source. A built-in model has none, whatever its adapter."""
        if self.is_corrector:
            return "-corrector"
        return "-base" if self.tuned_version else ""

    def _expected_manifest(self, folder: Path) -> dict[str, object]:
        """What must stay as it was for the export in `folder` to be whole and current."""
        local_weights = sorted(Path(self.source).glob("*.safetensors")) if self.is_local else []
        manifest: dict[str, object] = {
            "format": layout.FORMAT,
            "source": self.source,
            "corrector": self.is_corrector,
            "weights changed": [path.stat().st_mtime_ns for path in local_weights],
            "sizes": {path.name: path.stat().st_size for path in folder.iterdir() if path.name != _MANIFEST},
        }
        if adapter := adapter_file(self.reference):
            manifest["adapter checksum"] = checksum(adapter)
        return manifest


def stored_models() -> list[StoredModel]:
    """The built-in models, and any other that has been exported."""
    models = [StoredModel(reference) for reference in BUILT_IN_MODELS.values()]
    built_in_exports = {model.exported for model in models}
    for folder in sorted(set(cache_folder().glob("models/*/exported")) - built_in_exports):
        manifest = _saved_manifest(folder)
        if "source" in manifest:
            role = ModelRole.CORRECTOR if manifest.get("corrector") else ModelRole.LANGUAGE_MODEL
            model = StoredModel(checkpoint_from_source(str(manifest["source"]), role, adapter=""))
            if model.exported == folder:  # What an interrupted removal has left is under another name.
                models.append(model)
    return models


def _saved_manifest(folder: Path) -> dict[str, object]:
    """An empty manifest stands for one that is missing or unreadable."""
    try:
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
