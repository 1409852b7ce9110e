"""Edits a field through AT-SPI's EditableText interface."""

from collections.abc import Callable

from assistant.desktop.core.page_breaks import FlowedOn
from assistant.desktop.core.text import NoAnswer, reads
from assistant.desktop.core.writers import TextWriter, is_word_sized
from assistant.desktop.linux.atspi.bus import AtspiCall
from assistant.desktop.linux.atspi.libreoffice import is_in_writer
from assistant.desktop.linux.atspi.text import AtspiText

# No more keys than this come between an accept and its edit.
_MOST_RETYPED_UNITS = 8


class EditableTextWriter:
    """A `TextWriter` that deletes and inserts at absolute offsets, with all the calls in one write.

    It needs no key and no selection. Where a toolkit would lose a word's formatting that way, `by_keys` types it.
    `on_ignored` is called if the field has the interface and does nothing.
    """

    def __init__(
        self, text: AtspiText, by_keys: TextWriter, still_working: Callable[[], None], on_ignored: Callable[[], None]
    ) -> None:
        self._text = text
        self._by_keys = by_keys
        self._still_working = still_working
        self._on_ignored = on_ignored

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        end = start + text.units(old)
        is_fix = is_word_sized(old) and is_word_sized(new)
        if text.quirks.has_paragraph_fields and not is_fix and is_in_writer(text.bus, text.target):
            self._swap_in_pages(start, old, new)
            return True
        is_formatted = bool(old and new) and text.begins_formatting(start, end)
        if is_formatted and text.quirks.retypes_formatted and is_fix:
            return self._by_keys.swap(start, old, new)
        if is_formatted and len(old) > 1:
            calls = self._replacement_from_inside(start, old, new)
        else:
            calls = [*deletion(start, end), *insertion(text, start, new)]
        length_before = text.length()
        self._still_working()
        text.bus.call_together(text.target, calls)
        # A field that is full refuses an insertion, but none has a reason to refuse a deletion.
        if old and old != new and text.length() == length_before and reads(text, start, old):
            self._on_ignored()
        return True

    def place_caret(self, offset: int) -> None:
        # After an edit, Calc and Qt's one-line fields leave the caret elsewhere.
        if self._text.caret() != offset:
            self._text.call("Text.SetCaretOffset", "i", offset)

    def give_up(self, caret: int) -> None:
        self._by_keys.give_up(caret)

    def _swap_in_pages(self, start: int, old: str, new: str) -> None:
        """Writes a long text in a word processor. Raises FlowedOn if that moves any to another page.

        The caret could not be placed there, so the insertion comes last and takes in the keys typed since.
        """
        text = self._text
        end = start + text.units(old)
        caret = text.caret()
        grows_at_caret = len(new) > len(old) and caret - end <= _MOST_RETYPED_UNITS
        typed_since = text.between(end, caret) if grows_at_caret else ""
        length_before = text.length()
        calls = [*deletion(start, end + text.units(typed_since)), *insertion(text, start, new + typed_since)]
        self._still_working()
        text.bus.call_together(text.target, calls)
        try:
            length = text.length()
            is_ignored = length == length_before and reads(text, start, old)
            # Unless the part ends with the start of what was written, something else has happened to that.
            ends_in_new = not new or (new + typed_since).startswith(text.between(min(start, length), length))
        except NoAnswer:
            raise FlowedOn from None  # A part that scrolls out of view is gone.
        is_short = length < length_before - text.units(old) + text.units(new)
        if is_short and not is_ignored and (ends_in_new or reads(text, start, new)):
            raise FlowedOn

    def _replacement_from_inside(self, start: int, old: str, new: str) -> list[AtspiCall]:
        """Returns calls that keep the formatting, since text takes on that which is on both sides of it.

        The new word goes in after the old one's first letter, and the old letters around it are then deleted:
        `teh`, `t[the]eh`, `t[the]`, `[the]`.
        """
        second = start + self._text.units(old[0])
        end = start + self._text.units(old)
        added = self._text.units(new)
        return [
            *insertion(self._text, second, new),
            *deletion(second + added, end + added),
            *deletion(start, second),
        ]


def deletion(start: int, end: int) -> list[AtspiCall]:
    """Returns the call that deletes between the offsets, or none if there is nothing to delete."""
    if start >= end:
        return []
    return [AtspiCall("EditableText.DeleteText", "ii", (start, end))]


def insertion(text: AtspiText, start: int, new: str) -> list[AtspiCall]:
    """Returns the call that inserts at the offset, or none if there is nothing to insert."""
    if not new:
        return []
    length = text.units(new) if text.quirks.inserts_units else len(new.encode())
    return [AtspiCall("EditableText.InsertText", "isi", (start, new, length))]
