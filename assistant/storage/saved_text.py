"""A text as it was read from a file, which can be saved again in the same encoding and with the same line ends."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from assistant.storage.encodings import Encoding, decode
from assistant.storage.files import read_bytes

LINE_END = re.compile(r"\r\n?|\n")
# A hint that keeps the comparison of two long texts quick while few of their lines differ.
_EXPECTED_CHANGED_LINES = 64


@dataclass(frozen=True)
class SavedText:
    """A file's text and encoding. `exact` has the file's own line ends, which the pattern `line_end` finds.

    The default is a new, empty file.
    """

    exact: str = ""
    encoding: Encoding = Encoding()
    line_end: re.Pattern[str] = LINE_END

    @classmethod
    def read(cls, path: Path, max_bytes: int, line_end: re.Pattern[str] = LINE_END) -> "SavedText":
        """Reads the file. One that is not there yet is empty."""
        data = read_bytes(path, max_bytes) if path.exists() else b""
        exact, encoding = decode(data, str(path))
        return cls(exact, encoding, line_end)

    @property
    def text(self) -> str:
        r"""The text with "\n" for every line end."""
        return self.line_end.sub("\n", self.exact)

    def changed_to(self, text: str) -> "SavedText":
        r"""Returns the file with a new text, whose lines all end in "\n".

        Each old line keeps its own end, though its words may have changed. A new line gets the commonest end. So
        "a\r\nb\nc\r\n", changed to "new\na\nB\nc\n", becomes "new\r\na\r\nB\nc\r\n".
        """
        *lines, last_line = text.split("\n")
        ends = self._ends_for(lines)
        exact = "".join(line + end for line, end in zip(lines, ends, strict=True)) + last_line
        return SavedText(exact, self.encoding, self.line_end)

    def to_bytes(self) -> bytes:
        return self.encoding.encode(self.exact)

    def _ends_for(self, lines: list[str]) -> list[str]:
        old_ends = self.line_end.findall(self.exact)
        end_counts = Counter(old_ends)
        commonest_end = max(end_counts, key=lambda end: end_counts[end], default="\n")
        ends = [commonest_end] * len(lines)
        if len(end_counts) > 1:  # Only a file with mixed ends needs its lines compared.
            old_lines = self.line_end.split(self.exact)[:-1]
            for block in Levenshtein.opcodes(old_lines, lines, score_hint=_EXPECTED_CHANGED_LINES):
                if block.tag in ("equal", "replace"):
                    ends[block.dest_start : block.dest_end] = old_ends[block.src_start : block.src_end]
            _keep_ends_apart(lines, ends)
        return ends


def _keep_ends_apart(lines: list[str], ends: list[str]) -> None:
    """Changes the LF of an empty line that follows a CR, because the two would read as one line end."""
    for index in range(1, len(lines)):
        if ends[index - 1] == "\r" and not lines[index] and ends[index] == "\n":
            ends[index] = "\r\n"
