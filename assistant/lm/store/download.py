"""The download of a checkpoint from Hugging Face: the product's only use of the network.

The tray never imports this module. It runs in the export process.
"""

import hashlib
import shutil
from http import HTTPStatus
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm

from assistant.errors import UserError
from assistant.lm.architectures.architecture import CONFIG_FILE, TOKENIZER_FILE, Checkpoint
from assistant.lm.architectures.supported import architecture_of
from assistant.lm.reference import FolderCheckpoint, HubCheckpoint, ModelRole
from assistant.lm.store.prepare import Progress, ReportProgress
from assistant.lm.store.stored_model import StoredModel

# This file is made in the download's folder once everything is there.
_COMPLETE_MARKER = ".complete"
_LISTING_TIMEOUT_S = 20
_SHA1_DIGITS = 40
_SHA256_DIGITS = 64


def obtain_checkpoint(model: StoredModel, report: ReportProgress) -> Path:
    """Returns the folder that holds the model's checkpoint, and downloads it first if need be.

    A checkpoint that cannot be exported is refused by its small files, before its weights are downloaded.
    """
    reference = model.reference
    if isinstance(reference, FolderCheckpoint):
        _check_exportable(Checkpoint(reference, reference.folder))
        return reference.folder
    if _is_damaged(model.download):
        shutil.rmtree(model.download)
    marker = model.download / _COMPLETE_MARKER
    if not marker.exists():
        _download_or_explain(reference, model.download, report)
        marker.touch()
    return model.download


def _is_damaged(download: Path) -> bool:
    """Whether a file is missing, or differs from the ETag that the hub's client has noted for it."""
    for metadata in download.glob(".cache/huggingface/download/*.metadata"):
        path = download / metadata.stem
        lines = metadata.read_text(errors="replace").splitlines()
        etag = lines[1] if len(lines) > 1 else ""
        if not path.exists() or not _matches_etag(path, etag):
            return True
    return False


def _matches_etag(path: Path, etag: str) -> bool:
    """An ETag is the SHA-256 of a large file, and git's hash of a small one. One of another kind proves nothing."""
    if len(etag) == _SHA256_DIGITS:
        hasher = hashlib.sha256()
    elif len(etag) == _SHA1_DIGITS:
        hasher = hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    else:
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hasher).hexdigest() == etag


def _download_or_explain(reference: HubCheckpoint, folder: Path, report: ReportProgress) -> None:
    """Turns the network's faults into messages for the user."""
    try:
        _download(reference, folder, report)
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            raise UserError(
                f"Hugging Face has no model {reference.source} that is open to you (HTTP {status}). Check the name."
            ) from None
        raise UserError(f"Hugging Face cannot serve {reference.source} now (HTTP {status}). Try again later.") from None
    except Exception as error:
        is_from_the_system = isinstance(error, OSError) and bool(error.errno)
        if isinstance(error, UserError) or is_from_the_system:
            raise
        # The hub's client passes on the exceptions of whichever HTTP library it is built on.
        advice = "Check the network"
        if reference.role is ModelRole.LANGUAGE_MODEL:
            advice += ", or use the model instant, which needs none"
        raise UserError(
            f"Cannot reach Hugging Face to download the model {reference.name} ({type(error).__name__}). {advice}."
        ) from None


def _download(reference: HubCheckpoint, folder: Path, report: ReportProgress) -> None:
    report(Progress("Looking for"))
    listing = hub.model_info(reference.repository, revision=reference.revision, timeout=_LISTING_TIMEOUT_S)
    names = [file.rfilename for file in listing.siblings or () if "/" not in file.rfilename]
    weights = [name for name in names if name.endswith((".safetensors", ".safetensors.index.json"))]

    def fetch(name: str, **options: Any) -> Any:
        return hub.hf_hub_download(reference.repository, name, revision=listing.sha, local_dir=folder, **options)

    for name in {CONFIG_FILE, TOKENIZER_FILE}.intersection(names):
        fetch(name)
    _check_exportable(Checkpoint(reference, folder), hub_has_weights=bool(weights))

    sizes = {name: fetch(name, dry_run=True).file_size for name in weights}
    total_bytes = sum(sizes.values())
    finished_bytes = 0

    class ReportingBar(tqdm):  # type: ignore[misc]
        """A progress bar that reports and does not draw. The hub's client has no other way to tell its progress."""

        def __init__(self, *_: object, initial: int = 0, **__: object) -> None:
            super().__init__(disable=True, initial=initial)

        def update(self, n: float = 1) -> None:
            self.n += n
            report(Progress("Downloading", finished_bytes + int(self.n), total_bytes))

    for name, size in sizes.items():
        fetch(name, tqdm_class=ReportingBar)
        finished_bytes += size


def _check_exportable(checkpoint: Checkpoint, hub_has_weights: bool = False) -> None:
    architecture_of(checkpoint).check(checkpoint)
    if not hub_has_weights and not any(checkpoint.folder.glob("*.safetensors")):
        raise UserError(f"{checkpoint.source} has no safetensors weights. Other formats can run code, and are refused.")
