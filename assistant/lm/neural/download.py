"""Fetches a model from Hugging Face: the product's only use of the network. Imported by the child only."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm

from assistant.errors import UserError
from assistant.lm.neural.prepare import Progress
from assistant.lm.neural.store import StoredModel

_COMPLETE = ".complete"
# A T5 with this many tokens reads bytes, and needs no tokenizer.
_BYTE_TOKENS = 384


def obtain(model: StoredModel, report: Callable[[Progress], None]) -> Path:
    """The folder that holds the model's checkpoint, fetched first if need be."""
    if model.is_local:
        _check_supported(model, Path(model.source))
        return Path(model.source)
    if _is_damaged(model.download):
        shutil.rmtree(model.download)
    if not (model.download / _COMPLETE).exists():
        try:
            _download(model, report)
        except HfHubHTTPError as error:
            status = error.response.status_code
            if status in (401, 403, 404):
                raise UserError(
                    f"Hugging Face has no model {model.source} that is open to you (HTTP {status}). Check the name."
                ) from None
            raise UserError(f"Hugging Face cannot serve {model.source} now (HTTP {status}). Try again later.") from None
        except Exception as error:
            if isinstance(error, UserError) or (isinstance(error, OSError) and error.errno):
                raise
            # The hub's client passes on the exceptions of whichever HTTP library it stands on.
            raise UserError(
                f"Cannot reach Hugging Face to download the model {model.name} ({type(error).__name__}). "
                f"Check the network{'.' if model.is_corrector else ', or use the model instant, which needs none.'}"
            ) from None
        (model.download / _COMPLETE).touch()
    return model.download


def _is_damaged(download: Path) -> bool:
    """The hub's client notes each file's ETag, which is the SHA-256 of a large file and git's hash of a small one."""
    for note in download.glob(".cache/huggingface/download/*.metadata"):
        path = download / note.stem
        etag = "".join(note.read_text(errors="replace").splitlines()[1:2])
        if not path.exists() or (len(etag) in (40, 64) and etag != _hash_like(etag, path)):
            return True
    return False


def _hash_like(etag: str, path: Path) -> str:
    start = hashlib.sha256() if len(etag) == 64 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest()


def _download(model: StoredModel, report: Callable[[Progress], None]) -> None:
    report(Progress("Looking for"))
    listing = hub.model_info(model.source, revision=model.revision, timeout=20)
    names = [file.rfilename for file in listing.siblings or () if "/" not in file.rfilename]
    weights = [name for name in names if name.endswith((".safetensors", ".safetensors.index.json"))]

    def fetch(name: str, **options: Any) -> Any:
        return hub.hf_hub_download(model.source, name, revision=listing.sha, local_dir=model.download, **options)

    for name in {"config.json", "tokenizer.json"}.intersection(names):
        fetch(name)
    _check_supported(model, model.download, has_weights=bool(weights))
    sizes = {name: fetch(name, dry_run=True).file_size for name in weights}
    done, total = 0, sum(sizes.values())

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *_: object, initial: int = 0, **__: object) -> None:
            super().__init__(disable=True, initial=initial)

        def update(self, n: float = 1) -> None:
            self.n += n
            report(Progress("Downloading", done + int(self.n), total))

    for name, size in sizes.items():
        fetch(name, tqdm_class=Bar)
        done += size


def _check_supported(model: StoredModel, folder: Path, has_weights: bool = False) -> None:
    def read(name: str) -> Any:
        try:
            return json.loads((folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            raise UserError(f"{model.source} is not a model: it has no readable {name}.") from None

    config = read("config.json")
    architecture = config.get("model_type")
    if model.is_corrector:
        if architecture not in ("t5", "mt5"):
            raise UserError(f"{model.source} has the architecture {architecture!r}. A corrector must be a 't5'.")
        if config.get("vocab_size") != _BYTE_TOKENS:
            read("tokenizer.json")
    elif architecture != "llama":
        raise UserError(f"{model.source} has the architecture {architecture!r}. Only 'llama' can be exported.")
    elif config.get("attention_bias") or config.get("mlp_bias") or config.get("hidden_act", "silu") != "silu":
        raise UserError(f"{model.source} is a 'llama' with biases or without SiLU, which cannot be exported.")
    elif (read("tokenizer.json").get("decoder") or {}).get("type") != "ByteLevel":
        raise UserError(f"{model.source} has a tokenizer that is not byte-level BPE, which cannot be served.")
    if not has_weights and not any(folder.glob("*.safetensors")):
        raise UserError(f"{model.source} has no safetensors weights. Other formats can run code, and are refused.")
