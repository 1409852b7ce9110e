"""Reading and writing the user's text files."""

import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.errors import UserError


def read_text(path: Path, most_bytes: float = math.inf, exactly: bool = False) -> str:
    """The text of a file that people may edit by hand. Unless `exactly`, it loses its BOM and has plain line ends."""
    try:
        if path.stat().st_size > most_bytes or (math.isfinite(most_bytes) and path.is_char_device()):
            raise UserError(f"{path} is too large: the limit is {most_bytes / 1e6:g} MB.")
        return path.read_bytes().decode() if exactly else path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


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
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())
