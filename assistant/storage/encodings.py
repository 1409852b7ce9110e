"""Turns the bytes of a user's file into text, and text back into bytes of the same kind."""

import codecs
import math
import re
from dataclasses import dataclass

import charset_normalizer

from assistant.errors import UserError

# Nearly any bytes are valid Windows-1252, so it comes last.
_CANDIDATES = ["utf_8", "utf_16", "cp1252"]
_BOM = "\ufeff"
# A BOM, an accented letter or a curly quote in UTF-8.
_UTF8_CHARACTER = re.compile(rb"\A\xef\xbb\xbf|\xc3[\xa0-\xbf]|\xe2\x80")


@dataclass(frozen=True)
class Encoding:
    """How a file holds its text. `name` is also that of Python's codec."""

    name: str = "UTF-8"
    has_bom: bool = False

    @property
    def bom(self) -> bytes:
        return _BOM.encode(self.name) if self.has_bom else b""

    @property
    def is_utf16(self) -> bool:
        return self.name.startswith("UTF-16")

    def can_hold(self, text: str) -> bool:
        """Whether the text would read the same after it was saved."""
        try:
            return decode(self.encode(text), "The text")[0].lstrip(_BOM) == text.lstrip(_BOM)
        except (UnicodeEncodeError, UserError):
            return False

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.name)


def decode(data: bytes, source: str) -> tuple[str, Encoding]:
    """The text, without its BOM, and its encoding. `source` names the data in an error."""
    # With no threshold it gives every encoding that fits. Its own ranking reads "°C" in UTF-8 as "Â°C".
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_CANDIDATES, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: _CANDIDATES.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise UserError(f"{source} is not text in UTF-8, Windows-1252, or UTF-16 with a BOM. Save it as UTF-8.")
    if match.encoding == "cp1252" and _UTF8_CHARACTER.search(data):
        raise UserError(f"{source} is partly UTF-8, and partly damaged or in another encoding. Save it as UTF-8.")
    utf16 = "UTF-16-BE" if data.startswith(codecs.BOM_UTF16_BE) else "UTF-16-LE"
    names = {"utf_8": "UTF-8", "utf_16": utf16, "cp1252": "Windows-1252"}
    return str(match), Encoding(names[match.encoding], match.bom)
