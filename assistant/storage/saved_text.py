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
_EXPECTED_CHANGES = 64


@dataclass(frozen=True)
class SavedText:
    """`exact` has the file's own line ends, which `line_end` finds. The default is a new, empty file."""

    exact: str = ""
    encoding: Encoding = Encoding()
    line_end: re.Pattern[str] = LINE_END

    @classmethod
    def read(cls, path: Path, most_bytes: int, line_end: re.Pattern[str] = LINE_END) -> "SavedText":
        """A file that is not there yet is empty."""
        data = read_bytes(path, most_bytes) if path.exists() else b""
        return cls(*decode(data, str(path)), line_end)

    @property
    def text(self) -> str:
        r"""With "\n" for every line end."""
        return self.line_end.sub("\n", self.exact)

    def changed_to(self, text: str) -> "SavedText":
        """Each old line keeps its end, though its words may have changed. A new line gets the commonest end."""
        old_ends = self.line_end.findall(self.exact)
        counts = Counter(old_ends)
        usual_end = max(counts, key=counts.__getitem__, default="\n")
        *lines, last_line = text.split("\n")
        ends = [usual_end] * len(lines)
        if len(counts) > 1:
            old_lines = self.line_end.split(self.exact)[:-1]
            for block in Levenshtein.opcodes(old_lines, lines, score_hint=_EXPECTED_CHANGES):
                if block.tag in ("equal", "replace"):
                    ends[block.dest_start : block.dest_end] = old_ends[block.src_start : block.src_end]
            _keep_ends_apart(lines, ends)
        exact = "".join(line + end for line, end in zip(lines, ends, strict=True)) + last_line
        return SavedText(exact, self.encoding, self.line_end)

    def to_bytes(self) -> bytes:
        return self.encoding.encode(self.exact)


def _keep_ends_apart(lines: list[str], ends: list[str]) -> None:
    """A CR, and the LF of an empty line after it, would read as one line end."""
    for index in range(1, len(lines)):
        if (ends[index - 1], lines[index], ends[index]) == ("\r", "", "\n"):
            ends[index] = "\r\n"
