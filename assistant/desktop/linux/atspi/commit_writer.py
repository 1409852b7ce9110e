"""Edits a field as an input method does: the old text is selected through AT-SPI, and the new is committed."""

from collections.abc import Callable

from assistant.desktop.core.text import reads
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.linux.atspi.text import AtspiText


def commit_writer(text: AtspiText, commit: Callable[[str], None], still_working: Callable[[], None]) -> TextWriter:
    """Returns a writer that selects the old text and commits the new.

    In a contenteditable, Chromium puts the selected word in the primary selection. No way round is safe.
    It has no EditableText and no action that deletes, and a preedit cannot cover text that is already there.
    It deletes surrounding text at the caret that it last reported, which may be stale. IBus's signal for that is
    also reported to crash Mutter 46 and 51 when their copy of the text is missing or too short, and we cannot keep
    the focus still between a check and the signal. On GNOME, a forwarded Backspace gets any Ctrl that has come down,
    and erases words.
    """
    writer = SelectingWriter(text, commit, still_working)
    if text.quirks.retypes_formatted and not text.quirks.edited_by_keys:
        return _FormatKeepingWriter(text, writer)
    return writer


class _FormatKeepingWriter:
    """A writer that leaves a word's first letter until the new word is in.

    Qt gives an input method's text the formatting of the letter before it. So to make a bold "hte" into "the", it
    writes "the" over "te", which gives "hthe", and then deletes the "h".
    """

    def __init__(self, text: AtspiText, writer: TextWriter) -> None:
        self._text = text
        self._writer = writer

    def swap(self, start: int, old: str, new: str) -> bool:
        first_letter = old[0]
        second_start = start + self._text.units(first_letter)
        if first_letter == new[0] and len(new) > 1:
            return self._writer.swap(second_start, old[1:], new[1:])
        was_tried = self._writer.swap(second_start, old[1:], new)
        if was_tried and reads(self._text, start, first_letter + new):
            self._text.call("EditableText.DeleteText", "ii", start, second_start)
        return was_tried

    def place_caret(self, offset: int) -> None:
        self._writer.place_caret(offset)

    def give_up(self, caret: int) -> None:
        self._writer.give_up(caret)
