"""Edits: changes to a text, each of which records what it replaces and so can be checked before it is applied."""

from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix


@dataclass(frozen=True, order=True)
class Edit:
    """A change that puts `new` in the place of `old`, which begins `start` code points into the text."""

    start: int
    old: str
    new: str

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    def shifted(self, by: int) -> "Edit":
        """The same change, `by` code points further on."""
        return Edit(self.start + by, self.old, self.new)

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end

    def smallest(self) -> "Edit":
        """The same change, without the letters at either end that stay as they are."""
        head = len(commonprefix([self.old, self.new]))
        old = self.old[head:]
        new = self.new[head:]
        tail = len(commonprefix([old[::-1], new[::-1]]))
        return Edit(self.start + head, old[: len(old) - tail], new[: len(new) - tail])


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with all the edits made. Raises `ValueError` if two overlap, or if one's old text is not there."""
    pieces = []
    done = 0
    for edit in sorted(edits):
        if edit.start < done or not text.startswith(edit.old, edit.start):
            raise ValueError("The edit was made for another text.")
        pieces += [text[done : edit.start], edit.new]
        done = edit.end
    return "".join([*pieces, text[done:]])


def inverse_edits(edits: Iterable[Edit]) -> list[Edit]:
    """The edits that undo `edits` once they are applied."""
    inverses = []
    growth = 0
    for edit in sorted(edits):
        inverses.append(Edit(edit.start + growth, edit.new, edit.old))
        growth += len(edit.new) - len(edit.old)
    return inverses
