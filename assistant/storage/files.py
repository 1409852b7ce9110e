"""Reading and writing the user's text files."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.errors import UserError
from assistant.storage.encodings import decode


def read_bytes(path: Path, most_bytes: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read() if most_bytes is None else file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if most_bytes is not None and len(data) > most_bytes:
        raise UserError(f"{path} is too large: the limit is {most_bytes // 10**6} MB.")
    return data


def read_text(path: Path, most_bytes: int | None = None) -> str:
    r"""The text of a file that people may edit by hand, with "\n" for every line end."""
    text, _ = decode(read_bytes(path, most_bytes), str(path))
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft that then replaces the file in one step, so a kill or a full disk leaves the old one whole."""
    path = path.resolve()  # A link into the user's dotfiles stays a link.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Beside the file, so that on Windows it inherits the folder's permissions.
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".saving-")
        os.close(descriptor)
        draft = Path(name)
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())
