"""A text file in the pad."""

import os
import re
from dataclasses import replace
from pathlib import Path

from assistant.errors import UserError
from assistant.storage.encodings import Encoding
from assistant.storage.files import replacing
from assistant.storage.saved_text import LINE_END, SavedText

# A long novel has 3 million.
MOST_CHARACTERS = 5_000_000
# No encoding takes more than 4 bytes for a character, a line end or the BOM.
_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)
# Qt's editor begins a new line at these characters too.
_EDITOR_LINE_END = re.compile(LINE_END.pattern + "|[\u2029\ufdd0\ufdd1]")


class Document:
    """It is saved with the encoding, BOM and line ends that it came with. What it saves, it can open."""

    def __init__(self, path: Path, like: "Document | None" = None) -> None:
        """`like` is the document of which this one is a copy under another name."""
        self.path = path
        self._saved: SavedText = like._saved if like else SavedText()
        self._seen = self._stamp()

    @property
    def encoding(self) -> Encoding:
        return self._saved.encoding

    def read(self) -> str:
        """A file that is not there yet is empty."""
        self._seen = self._stamp()
        self._saved = SavedText.read(self.path, _MOST_BYTES, _EDITOR_LINE_END)
        text = self._saved.text
        if len(text) > MOST_CHARACTERS:
            raise UserError(f"{self.path} is too long for the pad: the limit is {MOST_CHARACTERS:,} characters.")
        return text

    def was_changed_by_another(self) -> bool:
        return self._stamp() not in (self._seen, None)

    def write(self, text: str, encoding: Encoding) -> None:
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise UserError(f"{self.path} is read-only. Save the text under another name.")
        if len(text) > MOST_CHARACTERS:
            raise UserError(f"Nothing was saved: the limit is {MOST_CHARACTERS:,} characters. Cut a part out first.")
        if not encoding.can_hold(text):
            raise UserError("Nothing was saved: the text holds a character that no text file can, such as a NUL.")
        saved = replace(self._saved.changed_to(text), encoding=encoding)
        with replacing(self.path) as draft:
            draft.write_bytes(saved.to_bytes())
        self._saved = saved
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
