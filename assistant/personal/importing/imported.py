"""What an import has taken from a file, and what it has skipped."""

import io
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.errors import UserError, counted, quoted
from assistant.personal.entries import Entry
from assistant.storage.files import MEGABYTE, MOST_TEXT_BYTES, decode_lines, read_within_limit, too_large_message

# Our own export may be larger than any other file: 10,000 snippets of the greatest length have 50 MB.
MOST_EXPORT_BYTES = 100 * MEGABYTE
_EXPORT_START = b'{"text": '
_ZIP_START = b"PK\x03\x04"
# The one file in the archive that Gboard exports.
_GBOARD_MEMBER = "dictionary.txt"


class Skipped(NamedTuple):
    """A part of a file that was not taken."""

    # A line's number, or a snippet's trigger.
    place: str
    reason: str

    @classmethod
    def by_trigger(cls, trigger: str, reason: str) -> "Skipped":
        return cls(quoted(trigger), reason)

    def __str__(self) -> str:
        return f"Skipped {self.place}: {self.reason}"


@dataclass
class Imported:
    """The entries of a file, in its order, and the parts that gave none."""

    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def skip_line(self, number: int, reason: str) -> None:
        self.skipped.append(Skipped(f"line {number}", reason))

    def summary(self, noun: str, plural: str) -> str:
        """A sentence such as "Took 5 entries, and skipped 1." """
        taken = f"Took {counted(len(self.entries), noun, plural)}"
        return f"{taken}, and skipped {len(self.skipped):,}." if self.skipped else f"{taken}."


def text_of(data: bytes, name: str) -> str:
    r"""The text of a file, or of Gboard's archive, with "\n" for every line end."""
    if len(data) > MOST_TEXT_BYTES and not data.startswith(_EXPORT_START):
        raise UserError(too_large_message(name))
    if data.startswith(_ZIP_START):
        data = zip_member(data, _GBOARD_MEMBER, name, "an archive that Gboard has exported")
    return decode_lines(data, name)


def zip_member(data: bytes, member: str, name: str, kind: str) -> bytes:
    """One file out of a ZIP archive. An error says that `name` is not of that `kind`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(member) as stream:
            return read_within_limit(stream, MOST_TEXT_BYTES, too_large_message(name))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, OSError):
        raise UserError(f"{name} is not {kind}, or is damaged.") from None
