"""A text file that is open in the writing pad."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from assistant.errors import UserError
from assistant.storage.encodings import Encoding
from assistant.storage.files import atomic_replacement
from assistant.storage.saved_text import LINE_END, SavedText

# A long novel has 3 million.
MOST_DOCUMENT_CHARACTERS = 5_000_000
# No encoding takes more than 4 bytes for a character, a line end or the BOM.
_MOST_BYTES = 4 * (MOST_DOCUMENT_CHARACTERS + 1)
# Qt's editor begins a new line at these characters too.
_EDITOR_LINE_END = re.compile(LINE_END.pattern + "|[\u2029\ufdd0\ufdd1]")
# A program that wrote Windows-1252 knows UTF-8 only by its BOM.
UTF8_WITH_BOM = Encoding("UTF-8", has_bom=True)


class NarrowEncodingError(UserError):
    """A refusal to save a text that the file's encoding cannot hold, though `UTF8_WITH_BOM` can."""


class _FileStamp(NamedTuple):
    """What tells one version of a file from the next, without reading it."""

    modified_ns: int
    size_bytes: int


class Document:
    """A text file that is saved with the encoding, BOM and line ends that it came with. What it saves, it can open."""

    def __init__(self, path: Path, copy_of: "Document | None" = None) -> None:
        """For "Save as", `copy_of` is the document whose encoding and line ends this one takes over."""
        self.path = path
        self._saved: SavedText = copy_of._saved if copy_of else SavedText()
        self._known_stamp = self._stamp()

    def read(self) -> str:
        """Returns the text. A file that is not there yet is empty."""
        self._known_stamp = self._stamp()
        self._saved = SavedText.read(self.path, _MOST_BYTES, _EDITOR_LINE_END)
        text = self._saved.text
        if len(text) > MOST_DOCUMENT_CHARACTERS:
            raise UserError(
                f"{self.path} is too long for the pad: the limit is {MOST_DOCUMENT_CHARACTERS:,} characters."
            )
        return text

    def was_changed_by_another(self) -> bool:
        """Returns whether a save would overwrite what another program has written. A deleted file has nothing."""
        stamp = self._stamp()
        return stamp is not None and stamp != self._known_stamp

    def write(self, text: str, encoding: Encoding | None = None) -> None:
        """Saves the text, in the file's own encoding unless another is given."""
        encoding = encoding or self._saved.encoding
        self._check_can_write(text, encoding)
        saved = replace(self._saved.changed_to(text), encoding=encoding)
        with atomic_replacement(self.path) as draft:
            draft.write_bytes(saved.to_bytes())
        self._saved = saved
        self._known_stamp = self._stamp()

    def _check_can_write(self, text: str, encoding: Encoding) -> None:
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise UserError(f"{self.path} is read-only. Save the text under another name.")
        if len(text) > MOST_DOCUMENT_CHARACTERS:
            raise UserError(
                f"Nothing was saved: the limit is {MOST_DOCUMENT_CHARACTERS:,} characters. Cut a part out first."
            )
        if encoding.can_hold(text):
            return
        if UTF8_WITH_BOM.can_hold(text):
            raise NarrowEncodingError(
                f"{self.path.name} is in {encoding.name}, which lacks some of the characters in this text."
            )
        raise UserError("Nothing was saved: the text holds a character that no text file can, such as a NUL.")

    def _stamp(self) -> _FileStamp | None:
        try:
            status = self.path.stat()
        except OSError:  # A new document has no file yet.
            return None
        return _FileStamp(status.st_mtime_ns, status.st_size)
