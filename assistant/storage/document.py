"""A text file in the pad. It is saved with the BOM and the line ends that it came with."""

import os
import shutil
from pathlib import Path

from assistant.errors import UserError
from assistant.storage.files import read_text, replacing

# A long novel has 3 MB.
MOST_BYTES = 5_000_000
_BOM = "\ufeff"


class Document:
    def __init__(self, path: Path, like: "Document | None" = None) -> None:
        self.path = path
        self._bom: str = like._bom if like else ""
        self._line_end: str = like._line_end if like else "\n"
        self._seen = self._stamp()

    def read(self) -> str:
        """A file that is not there yet is empty."""
        self._seen = self._stamp()
        text = read_text(self.path, MOST_BYTES, exactly=True) if self.path.exists() else ""
        if "\0" in text:
            raise UserError(f"{self.path} is not UTF-8 text. Save it as UTF-8 and try again.")
        self._bom, self._line_end = _BOM * text.startswith(_BOM), "\r\n" if "\r\n" in text else "\n"
        return text.removeprefix(_BOM).replace("\r\n", "\n")

    def was_changed_by_another(self) -> bool:
        return self._stamp() not in (self._seen, None)

    def write(self, text: str) -> None:
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise UserError(f"{self.path} is read-only. Save the text under another name.")
        with replacing(self.path) as draft:
            draft.write_bytes((self._bom + text.replace("\n", self._line_end)).encode(errors="replace"))
            if self.path.exists():
                shutil.copymode(self.path, draft)
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
