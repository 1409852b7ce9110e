"""The encodings of users' files: how their bytes become text, and text becomes bytes of the same kind."""

import codecs
import math
import re
from dataclasses import dataclass

import charset_normalizer

from assistant.errors import UserError

# In the order of preference. Nearly any bytes are valid Windows-1252, so it comes last.
_CANDIDATES = ["utf_8", "utf_16", "cp1252"]
_BOM = "\ufeff"
# A BOM, an accented letter or a curly quote in UTF-8.
_UTF8_CHARACTER = re.compile(rb"\A\xef\xbb\xbf|\xc3[\xa0-\xbf]|\xe2\x80")


@dataclass(frozen=True)
class Encoding:
    """The way in which a file holds its text. `name` is for people, and also names Python's codec."""

    name: str = "UTF-8"
    has_bom: bool = False

    @property
    def bom(self) -> bytes:
        return _BOM.encode(self.name) if self.has_bom else b""

    @property
    def is_utf16(self) -> bool:
        return self.name.startswith("UTF-16")

    def can_hold(self, text: str) -> bool:
        """Returns whether the text would read the same after it was saved."""
        try:
            read_back, _ = decode(self.encode(text), "The text")
        except (UnicodeEncodeError, UserError):
            return False
        return read_back.lstrip(_BOM) == text.lstrip(_BOM)

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.name)


def decode(data: bytes, source: str) -> tuple[str, Encoding]:
    """Returns the text, without its BOM, and its encoding. `source` names the data in an error."""
    # With no threshold it gives every encoding that fits. Its own ranking reads "°C" in UTF-8 as "Â°C".
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_CANDIDATES, threshold=math.inf, preemptive_behaviour=False
    )
    best = min(matches, key=lambda match: _CANDIDATES.index(match.encoding), default=None)
    if best is None or "\0" in str(best):
        raise UserError(f"{source} is not text in UTF-8, Windows-1252, or UTF-16 with a BOM. Save it as UTF-8.")
    if best.encoding == "cp1252" and _UTF8_CHARACTER.search(data):
        raise UserError(f"{source} is partly UTF-8, and partly damaged or in another encoding. Save it as UTF-8.")
    utf16_name = "UTF-16-BE" if data.startswith(codecs.BOM_UTF16_BE) else "UTF-16-LE"
    names = {"utf_8": "UTF-8", "utf_16": utf16_name, "cp1252": "Windows-1252"}
    return str(best), Encoding(names[best.encoding], best.bom)
