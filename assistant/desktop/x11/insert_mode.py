"""Keeps edits by keys out of an editor that is in overwrite mode, on X11."""

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer, reads
from assistant.desktop.core.writers import TextWriter
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.x11.caret_walker import CaretWalker
from assistant.desktop.x11.key_sender import KeySender

# Like letters, these only type themselves. An editor may close a bracket or a quote.
_PLAIN_MARKS = " .,;:!?-"


class InsertModeWriter:
    """A `TextWriter` that lets another one type only once the field has been seen to insert.

    After the Insert key an editor types over the text that follows, and AT-SPI does not say so. So the character
    before the caret is typed again in front of itself, which leaves the caret's offset as it was in both modes:

        insert mode       the cat|    the cat|t    the cat|    it is doubled, and Delete takes that back
        overwrite mode    the cat|    the cat|                 nothing has changed, and the edit is dropped
    """

    def __init__(self, text: AtspiText, writer: TextWriter, walker: CaretWalker, sender: KeySender) -> None:
        self._text = text
        self._writer = writer
        self._walker = walker
        self._sender = sender
        self._is_known_to_insert = False

    def swap(self, start: int, old: str, new: str) -> bool:
        end = start + self._text.units(old)
        if new and not self._is_known_to_insert and not self._is_line_end(end):
            self._is_known_to_insert = self._inserts(end)
            if not self._is_known_to_insert:
                log.debug("No edit by keys: the field was not seen to insert what is typed")
                return False
        return self._writer.swap(start, old, new)

    def place_caret(self, offset: int) -> None:
        self._writer.place_caret(offset)

    def give_up(self, caret: int) -> None:
        self._writer.give_up(caret)

    def _is_line_end(self, offset: int) -> bool:
        """There, both modes insert."""
        return offset == self._text.length() or reads(self._text, offset, "\n")

    def _inserts(self, end_of_edit: int) -> bool:
        for offset in (self._text.caret(), end_of_edit):
            character = self._text.between(max(0, offset - 1), offset)
            if character and (character.isalnum() or character in _PLAIN_MARKS):
                return self._doubles(character, offset)
        return False

    def _doubles(self, character: str, offset: int) -> bool:
        """Retypes the character that ends at the offset. Returns whether it then stood twice, and stands once again."""
        text = self._text
        walker = self._walker
        length = text.length()
        strokes = self._sender.strokes_for_text(character)
        if strokes is None or not walker.settle_at(offset - 1):
            return False
        delete = self._sender.strokes_for_key("Delete")
        if not walker.send_and_wait(strokes, lambda: text.caret() == offset):
            self._take_back_unseen(offset, length)
            return False
        return text.length() == length + 1 and walker.send_and_wait(delete, lambda: text.length() == length)

    def _take_back_unseen(self, offset: int, length: int) -> None:
        """Deals with a character that the field has not shown: it is read-only, or has stalled and will yet type it."""
        try:
            if (self._text.caret(), self._text.length()) != (offset, length + 1):
                return
        except NoAnswer:
            log.debug("The field has stalled, and is taken to be in the usual mode")
        self._walker.send_unchecked(self._sender.strokes_for_key("Delete"))
