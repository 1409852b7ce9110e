"""Which keys lie side by side on QWERTY."""

from typing import NamedTuple

# Each row's keys, and by how many key widths the row is set in.
_ROW_INDENTS = {"qwertyuiop": 0.0, "asdfghjkl": 0.25, "zxcvbnm": 0.75}


class _Position(NamedTuple):
    """Where a key lies, in key widths from "q"."""

    row: int
    column: float

    def touches(self, other: "_Position") -> bool:
        return abs(self.row - other.row) <= 1 and abs(self.column - other.column) <= 1


def _neighbours() -> dict[str, str]:
    positions = {}
    for row, (keys, indent) in enumerate(_ROW_INDENTS.items()):
        for column, key in enumerate(keys):
            positions[key] = _Position(row, indent + column)
    return {
        key: "".join(other for other in positions if other != key and position.touches(positions[other]))
        for key, position in positions.items()
    }


# For each letter, the letters around it: "qwsz" for "a".
NEIGHBOURS = _neighbours()
