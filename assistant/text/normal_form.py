"""The normal form, which all texts that look the same share: accents are composed, and soft hyphens are left out."""

import unicodedata
from bisect import bisect_right

import regex

from assistant.text.edit import Edit

SOFT_HYPHEN = "\u00ad"
# A cluster is a character with the marks and soft hyphens after it. A soft hyphen at a line's end shows, and stays.
# Composing a run of marks takes quadratic time, so a run is cut at 30, as in Unicode's stream-safe format.
_CLUSTER = regex.compile(rf"[^\p{{M}}{SOFT_HYPHEN}]?(?:\p{{M}}|{SOFT_HYPHEN}(?! ?[\r\n])){{1,30}}+")
_MARK = regex.compile(rf"[\p{{M}}{SOFT_HYPHEN}]")


def normal_form(text: str) -> str:
    """The text as the lexicon and the models know it. It may be shorter: `NormalText` keeps track of positions."""
    return _CLUSTER.sub(_composed, text) if _has_marks(text) else text


class NormalText:
    """A text in normal form, with the way back to the original.

    Work on `text`, and then pass each edit through `original_edit`. If the original writes the "é" of "café x" as two
    code points, the "x" stands at 5 in `text` and at 6 in the original.
    """

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = normal_form(original)
        # Where each cluster ends in either text. Up to the next cluster, the two run in step.
        self._normal_ends = [0]
        self._original_ends = [0]
        self._differs = self.text != original
        if self._differs:
            for cluster in _CLUSTER.finditer(original):
                start = self._normal_ends[-1] + cluster.start() - self._original_ends[-1]
                self._normal_ends.append(start + len(_composed(cluster)))
                self._original_ends.append(cluster.end())

    def normal_position(self, original_position: int) -> int:
        """Where a position of the original lies in `text`."""
        return _translated(original_position, self._original_ends, self._normal_ends)

    def original_position(self, normal_position: int) -> int:
        """Where a position of `text` lies in the original."""
        return _translated(normal_position, self._normal_ends, self._original_ends)

    def original_edit(self, edit: Edit) -> Edit:
        """The same edit for the original text. The letters that stay at either end keep their code points."""
        if not self._differs:
            return edit
        change = edit.smallest()
        start = self.original_position(edit.start)
        end = self.original_position(edit.end)
        head = self.original[start : self.original_position(change.start)]
        tail = self.original[self.original_position(change.end) : end]
        new = head + change.new + tail
        if normal_form(new) != edit.new:
            new = edit.new
        return Edit(start, self.original[start:end], new)


def _has_marks(text: str) -> bool:
    return not text.isascii() and bool(_MARK.search(text))


def _composed(cluster: regex.Match[str]) -> str:
    return unicodedata.normalize("NFC", cluster[0].replace(SOFT_HYPHEN, ""))


def _translated(position: int, ends: list[int], other_ends: list[int]) -> int:
    """The position in the other text, given where the clusters end in each."""
    previous = bisect_right(ends, position) - 1
    translated = other_ends[previous] + position - ends[previous]
    following = previous + 1
    if following == len(ends):
        return translated
    return min(translated, other_ends[following])  # A position inside a cluster stays within that cluster.
