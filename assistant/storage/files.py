"""Safe access to files: reads with a limit on size, and writes that land whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from assistant.errors import UserError
from assistant.storage.encodings import decode

MEGABYTE = 1_000_000
# The limit on a text that the user gives us. A long novel has 3 MB.
MOST_TEXT_BYTES = 20 * MEGABYTE


@contextmanager
def naming_read_errors(file: Path | str) -> Iterator[None]:
    """Turns an OSError in the block into a UserError that names the file."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None


def too_large_message(name: str, max_bytes: int = MOST_TEXT_BYTES) -> str:
    """Returns the refusal of a text that the user could give in parts."""
    return f"{name} is over the limit of {max_bytes // MEGABYTE} MB. Split it into parts."


def read_within_limit(stream: IO[bytes], max_bytes: int, refusal: str) -> bytes:
    """Returns all of the stream, or raises UserError with `refusal`. It stops at the limit, as a stream may not end."""
    data = stream.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise UserError(refusal)
    return data


def read_bytes(path: Path, max_bytes: int | None = None) -> bytes:
    with naming_read_errors(path), path.open("rb") as stream:
        if max_bytes is None:
            return stream.read()
        return read_within_limit(stream, max_bytes, f"{path} is too large: the limit is {max_bytes // MEGABYTE} MB.")


def read_text(path: Path, max_bytes: int | None = None) -> str:
    r"""Returns the text of a file that people may edit by hand, with "\n" for every line end."""
    return decode_lines(read_bytes(path, max_bytes), str(path))


def decode_lines(data: bytes, name: str) -> str:
    r"""Returns the data as text, with "\n" for every line end. `name` names it in an error."""
    text, _ = decode(data, name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def atomic_replacement(path: Path) -> Iterator[Path]:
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


def write_atomically(path: Path, text: str) -> None:
    """Saves the text as UTF-8, whole or not at all."""
    with atomic_replacement(path) as draft:
        draft.write_bytes(text.encode())
