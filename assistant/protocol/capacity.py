"""What one edit can put into a field."""

import unicodedata
from dataclasses import dataclass

NO_BREAK_SPACE = "\u00a0"
# It is enough for any word, phrase or repeated line. A field that is edited by keys takes less.
USUAL_MOST_CHARACTERS = 200
# For a field that takes a text in one call, however long. It leaves room for the dates in the longest snippet.
MOST_CHARACTERS_IN_ONE_CALL = 10_000
# Controls, halves of a character, and Unicode's own separators of lines and paragraphs.
_CATEGORIES_OF_NO_TEXT = ("Cc", "Cs", "Zl", "Zp")
# Applications mark their frames, fields and objects with these, or drop them.
_RESERVED = frozenset(map(chr, (*range(0xFDD0, 0xFDF0), 0xFEFF, *range(0xFFF9, 0xFFFD), 0xFFFE, 0xFFFF)))


@dataclass(frozen=True)
class Keycodes:
    """The characters that keys can type, where an edit is made by keys."""

    in_layout: frozenset[str]
    # Each other character needs one of these for itself.
    spare: int


@dataclass(frozen=True)
class Capacity:
    """What one edit can put into a field whole, and take out again, with no key that could send or move the focus.

    The defaults are safe anywhere: one short line of printable characters.
    """

    most_characters: int = USUAL_MOST_CHARACTERS
    # The field's own line break, or nothing if none can go in.
    line_break: str = ""
    takes_tabs: bool = False
    # Whether it takes what has no glyph of its own, such as a no-break space or the joiner in an emoji.
    takes_invisibles: bool = False
    # Whether a no-break space reads as a plain one in the snapshots.
    hides_no_break_spaces: bool = False
    keycodes: Keycodes | None = None

    def allows(self, text: str) -> bool:
        """Returns whether the text can go in. Its line breaks are the field's own, or "\\n"."""
        characters = set(text.replace(self.line_break or "\n", "\n"))
        if self.line_break:
            characters.discard("\n")
        if self.takes_tabs:
            characters.discard("\t")
        has_keycodes = not self.keycodes or len(characters - self.keycodes.in_layout) <= self.keycodes.spare
        is_short = len(text) - text.count("\r\n") <= self.most_characters
        return is_short and has_keycodes and all(map(self._allows_character, characters))

    def as_written(self, text: str) -> str:
        """Returns the text with the field's own line breaks."""
        return text.replace("\n", self.line_break or "\n")

    def as_read(self, written: str) -> str:
        """Returns what a snapshot shows of a text that has been written."""
        return written.replace(NO_BREAK_SPACE, " ") if self.hides_no_break_spaces else written

    def _allows_character(self, character: str) -> bool:
        return is_text(character) if self.takes_invisibles else character.isprintable()


def is_text(text: str) -> bool:
    """Returns whether every character only stands for itself, so that no application takes it for a key or a mark."""
    return _RESERVED.isdisjoint(text) and all(unicodedata.category(each) not in _CATEGORIES_OF_NO_TEXT for each in text)


def capacity_by_call(is_multi_line: bool) -> Capacity:
    """Returns the capacity of a field that takes text through a call, with no key."""
    line_break = "\n" if is_multi_line else ""
    return Capacity(MOST_CHARACTERS_IN_ONE_CALL, line_break, takes_tabs=is_multi_line, takes_invisibles=True)
