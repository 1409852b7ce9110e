"""The download of a checkpoint from Hugging Face: the product's only use of the network.

The tray never imports this module. It runs in the export process.
"""

import hashlib
import shutil
import time
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from tqdm import tqdm

from assistant.errors import UserError
from assistant.lm.architectures.architecture import CONFIG_FILE, TOKENIZER_FILE, Checkpoint
from assistant.lm.architectures.supported import architecture_of
from assistant.lm.reference import FolderCheckpoint, HubCheckpoint
from assistant.lm.store.download_faults import network_fault, wants_login
from assistant.lm.store.prepare import Progress, ReportProgress
from assistant.lm.store.stored_model import StoredModel

# This file is made in the download's folder once everything is there.
_COMPLETE_MARKER = ".complete"
# The wait before each retry. They are short, since a user with no network sits through them all.
RETRY_DELAYS_S = (1, 3, 8)
_LISTING_TIMEOUT_S = 20
_SHA1_DIGITS = 40
_SHA256_DIGITS = 64


def obtain_checkpoint(model: StoredModel, report: ReportProgress) -> Path:
    """Returns the folder that holds the model's checkpoint, and downloads it first if need be.

    A checkpoint that cannot be exported is refused by its small files, before its weights are downloaded.
    One that is already here for a tuned model is copied, with no network.
    """
    reference = model.reference
    if isinstance(reference, FolderCheckpoint):
        _check_exportable(Checkpoint(reference, reference.folder))
        return reference.folder
    if _is_damaged(model.download):
        shutil.rmtree(model.download)
    marker = model.download / _COMPLETE_MARKER
    if not marker.exists():
        if same_files := _download_of_tuned_version(model):
            without_marker = shutil.ignore_patterns(_COMPLETE_MARKER)
            shutil.copytree(same_files, model.download, ignore=without_marker, dirs_exist_ok=True)
        else:
            _Download(reference, model.download, report).run()
        marker.touch()
    return model.download


def _download_of_tuned_version(model: StoredModel) -> Path | None:
    """The folder in which the same checkpoint has been downloaded for a tuned model, if it is whole."""
    tuned = model.tuned_version
    if tuned and (tuned.download / _COMPLETE_MARKER).exists() and not _is_damaged(tuned.download):
        return tuned.download
    return None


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


class _Download:
    """The download of one checkpoint, over all its tries. A file that is whole is not fetched again."""

    def __init__(self, reference: HubCheckpoint, folder: Path, report: ReportProgress) -> None:
        self._reference = reference
        self._folder = folder
        self._report = report
        self._reported_bytes = 0

    def run(self) -> None:
        """Tries again after a fault that may pass, and turns the network's faults into messages for the user."""
        delays_s = list(RETRY_DELAYS_S)
        while True:
            try:
                self._try_anonymously_first()
                return
            except Exception as error:
                fault = network_fault(error, self._reference)
                if fault is None:
                    raise
                if not (fault.is_transient and delays_s):
                    raise UserError(fault.message) from None
            delay_s = delays_s.pop(0)
            retry = len(RETRY_DELAYS_S) - len(delays_s)
            self._report(Progress(f"Network trouble. Retry {retry} of {len(RETRY_DELAYS_S)} in {delay_s} s for"))
            time.sleep(delay_s)

    def _try_anonymously_first(self) -> None:
        """The user's stored token says who they are, so it is sent only where a model is not given without it."""
        try:
            self._try(token=False)
            return
        except Exception as error:
            if not (wants_login(error) and hub.get_token()):
                raise
        self._try(token=None)  # The client then sends the token, unless the user has told it not to.

    def _try(self, token: bool | None) -> None:
        reference = self._reference
        self._report(Progress("Looking for"))
        listing = hub.model_info(
            reference.repository, revision=reference.revision, timeout=_LISTING_TIMEOUT_S, token=token
        )
        names = [file.rfilename for file in listing.siblings or () if "/" not in file.rfilename]
        weights = [name for name in names if name.endswith((".safetensors", ".safetensors.index.json"))]

        def fetch(name: str, **options: Any) -> Any:
            return hub.hf_hub_download(
                reference.repository, name, revision=listing.sha, local_dir=self._folder, token=token, **options
            )

        for name in {CONFIG_FILE, TOKENIZER_FILE}.intersection(names):
            fetch(name)
        _check_exportable(Checkpoint(reference, self._folder), hub_has_weights=bool(weights))

        sizes = {name: fetch(name, dry_run=True).file_size for name in weights}
        finished_bytes = 0
        for name, size in sizes.items():
            fetch(name, tqdm_class=self._reporting_bar(finished_bytes, sum(sizes.values())))
            finished_bytes += size

    def _reporting_bar(self, finished_bytes: int, total_bytes: int) -> type[tqdm]:
        def report(file_bytes: int) -> None:
            # A file starts again after a retry, and where the server cannot resume it.
            self._reported_bytes = max(self._reported_bytes, finished_bytes + file_bytes)
            self._report(Progress("Downloading", self._reported_bytes, total_bytes))

        class ReportingBar(tqdm):  # type: ignore[misc]
            """A bar that reports and does not draw. The hub's client has no other way to tell its progress."""

            def __init__(self, *_: object, initial: int = 0, **__: object) -> None:
                super().__init__(disable=True, initial=initial)
                report(initial)

            def update(self, n: float = 1) -> None:
                self.n += n
                report(int(self.n))

        return ReportingBar


def _check_exportable(checkpoint: Checkpoint, hub_has_weights: bool = False) -> None:
    architecture_of(checkpoint).check(checkpoint)
    if not hub_has_weights and not any(checkpoint.folder.glob("*.safetensors")):
        raise UserError(f"{checkpoint.source} has no safetensors weights. Other formats can run code, and are refused.")
