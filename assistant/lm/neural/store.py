"""Which models there are, and where their files lie."""

import hashlib
import json
import re
import shutil
import uuid
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.lm.neural import layout
from assistant.storage.checksums import folder_checksums, folder_matches
from assistant.storage.folders import cache_folder

INSTANT = "instant"
HUB_NAMES = {"fast": "HuggingFaceTB/SmolLM2-135M", "accurate": "HuggingFaceTB/SmolLM2-360M"}
# The commit that is fetched of each model that we name, so that a change on the hub cannot change our results.
PINNED_REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "HuggingFaceTB/SmolLM2-360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
}
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class StoredModel:
    """`source` is a name on the hub, or the absolute path of the user's folder."""

    source: str
    # Whether it rewrites sentences, and is no language model.
    is_corrector: bool = False

    @classmethod
    def corrector(cls, name: str) -> "StoredModel":
        """The first T5s have no owner in their names."""
        if name and len(name) < 256 and Path(name).expanduser().is_dir():
            return cls(str(Path(name).expanduser().resolve()), True)
        if _HUB_NAME.fullmatch(name) or re.fullmatch(r"t5-\w+", name):
            return cls(name, True)
        raise UserError(
            f"There is no corrector {name!r}. Choose none, a folder, or a hub name such as google/flan-t5-small."
        )

    @classmethod
    def named(cls, name: str) -> "StoredModel":
        if name.lower() in HUB_NAMES:
            return cls(HUB_NAMES[name.lower()])
        if name and len(name) < 256 and Path(name).expanduser().is_dir():
            return cls(str(Path(name).expanduser().resolve()))
        if _HUB_NAME.fullmatch(name):
            return cls(name)
        raise UserError(
            f"There is no model {name!r}. Choose fast, accurate or instant, "
            "a folder, or a Hugging Face name such as HuggingFaceTB/SmolLM2-135M."
        )

    @property
    def name(self) -> str:
        return next((name for name, source in HUB_NAMES.items() if source == self.source), self.source)

    @property
    def revision(self) -> str:
        """What to ask the hub for. It is no part of `home` or the manifest: a finished download stays in use."""
        return PINNED_REVISIONS.get(self.source, "main")

    @property
    def is_local(self) -> bool:
        return Path(self.source).is_absolute()

    @property
    def home(self) -> Path:
        digest = hashlib.sha256(self.source.encode(errors="surrogateescape")).hexdigest()[:10]
        return cache_folder() / "models" / f"{Path(self.source).name}-{digest}{'-corrector' * self.is_corrector}"

    @property
    def download(self) -> Path:
        """Kept, so that an upgrade can export again with no network."""
        return self.home / "download"

    @property
    def exported(self) -> Path:
        return self.home / "exported"

    def write_manifest(self, folder: Path) -> None:
        """Marks the export in `folder` as finished."""
        manifest = self._manifest(folder) | {"checksums": folder_checksums(folder)}
        (folder / layout.MANIFEST).write_text(json.dumps(manifest), encoding="ascii")

    def is_ready(self) -> bool:
        """Whether there is a finished and current export. Its files are not read."""
        saved = _saved_manifest(self.exported)
        return bool(saved.pop("checksums", None)) and saved == self._manifest(self.exported)

    def is_intact(self) -> bool:
        """Whether it is ready, and every byte is as it was written."""
        return self.is_ready() and folder_matches(self.exported, _saved_manifest(self.exported).get("checksums"))

    def _manifest(self, folder: Path) -> dict[str, object]:
        """What must stay as it was for the export in `folder` to be whole and current."""
        sources = sorted(Path(self.source).glob("*.safetensors")) if self.is_local else []
        return {
            "format": layout.FORMAT,
            "source": self.source,
            "corrector": self.is_corrector,
            "weights changed": [path.stat().st_mtime_ns for path in sources],
            "sizes": {path.name: path.stat().st_size for path in folder.iterdir() if path.name != layout.MANIFEST},
        }

    def size(self) -> int:
        return sum(path.stat().st_size for path in self.home.rglob("*") if path.is_file())

    def remove(self) -> None:
        """Deletes our copies. A folder that the user gave is never touched."""
        if not self.home.exists():
            raise UserError(f"The model {self.name} is not on this computer.")
        leaving = self.home.with_name(f".removed-{uuid.uuid4()}")
        try:
            self.home.rename(leaving)  # Windows refuses this while the model is loaded, and then all of it stays.
        except PermissionError:
            raise UserError(
                f"The model {self.name} is in use or protected. Choose another one, and try again."
            ) from None
        shutil.rmtree(leaving)


def stored_models() -> list[StoredModel]:
    """The built-in models, and any other that has been exported."""
    manifests = map(_saved_manifest, sorted(cache_folder().glob("models/*/exported")))
    exported = (StoredModel(str(its["source"]), bool(its.get("corrector"))) for its in manifests if "source" in its)
    return list(dict.fromkeys([*map(StoredModel, HUB_NAMES.values()), *exported]))


def _saved_manifest(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads((folder / layout.MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
