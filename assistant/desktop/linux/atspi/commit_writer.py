"""Edits a field as an input method does: the old text is selected through AT-SPI, and the new is committed."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from assistant.debug import log
from assistant.desktop.core.text import reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.linux.atspi.kinds import FOCUSED, states_of
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.atspi.uneditable_text import UneditableText
from assistant.protocol.capacity import Capacity
from assistant.protocol.snapshot import Rect
from assistant.text.edit import Edit

# Inserts a text. Where the input method has seen the focus move, it first asks whether the field still has it:
# Chromium also leaves its field and comes back when the selection moves to other formatting.
Commit = Callable[[str, Callable[[], bool]], None]
# ProseMirror sets its selection 20 ms after Firefox has given it a commit.
_SETTLING_TIME_S = 0.03
# A page that heeds a selection shows it well within this time.
_FOLLOWING_TIME_S = 0.1
# A fix is seldom further than this from the caret.
_MOST_RETYPED_UNITS = 80


@dataclass(frozen=True)
class CommittingDisplay:
    """The `FieldDisplay` of a Wayland desktop, where we are the input method."""

    locate_caret: Callable[[AtspiText, int, str], Rect]
    measure_room: Callable[[AtspiText, int, str], float | None]
    commit: Commit
    still_working: Callable[[], None]

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        return self.locate_caret(text, offset, before)

    def room_lines(self, text: AtspiText, offset: int, before: str) -> float | None:
        return self.measure_room(text, offset, before)

    def typing_writer(self, text: AtspiText) -> TextWriter:
        return commit_writer(text, self.commit, self.still_working)

    def capacity(self, text: AtspiText, has_editable_text: bool) -> Capacity:
        """Returns the safe default. What applications make of a line break that is committed is not known."""
        return Capacity()


def commit_writer(text: AtspiText, commit: Commit, still_working: Callable[[], None]) -> TextWriter:
    """Returns a writer that selects the old text and commits the new.

    In a contenteditable, Chromium puts the selected word in the primary selection. No way round is safe.
    It has no EditableText and no action that deletes, and a preedit cannot cover text that is already there.
    It deletes surrounding text at the caret that it last reported, which may be stale. IBus's signal for that is
    also reported to crash Mutter 46 and 51 when their copy of the text is missing or too short, and we cannot keep
    the focus still between a check and the signal. On GNOME, a forwarded Backspace gets any Ctrl that has come down,
    and erases words.
    """

    def has_focus() -> bool:
        return bool(states_of(text.bus, text.field_target) & FOCUSED)

    writer = SelectingWriter(text, lambda new: commit(new, has_focus), still_working)
    if text.quirks.has_web_engine:
        return _BrowserWriter(text, writer)
    if text.quirks.retypes_formatted and not isinstance(text, UneditableText):
        return _FormatKeepingWriter(text, writer)
    return writer


class _Wrapper:
    """A writer that decides what to swap, and leaves all else to another."""

    def __init__(self, text: AtspiText, writer: TextWriter) -> None:
        self._text = text
        self._writer = writer

    def place_caret(self, offset: int) -> None:
        self._writer.place_caret(offset)

    def give_up(self, caret: int) -> None:
        self._writer.give_up(caret)


class _BrowserWriter(_Wrapper):
    """A writer for a browser. In or beside a span such as a link, it replaces only the letters that differ.

    An editor drops a link from text that is written over either of its ends. Firefox takes the next space into a span
    that is written over whole. So neither is tried.

    A page may set its own selection again shortly after a commit, so ours waits for that, and is checked. On a busy
    machine that can come later still. So a rich editor's commit reaches to the caret where it can, which then stays.
    """

    def __init__(self, text: AtspiText, writer: TextWriter) -> None:
        super().__init__(text, writer)
        self._settled_at = 0.0

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        change = Edit(start, old, new)
        if old and new and text.touches_span(start, start + text.units(old)):
            part = _differing_part(old, new)
            change = Edit(start + text.units(old[: part.start]), part.old, part.new)
        # A deletion is committed as the letter beside it. Firefox makes a key of one letter, which Alt then swallows.
        change = _widened(text, change, least_letters=2 if text.quirks.makes_key_of_one_letter else 1)
        if change.old and text.holds_span_together(change.start, change.start + text.units(change.old)):
            log.debug("Nothing was written: the word would lose its link or its formatting")
            return False
        if change.old and (
            text.ends_line_before_block(change.start + text.units(change.old)) or not text.can_caret_return()
        ):
            log.debug("Nothing was written: the selection or the caret would reach into the next line")
            return False
        if text.target != text.field_target:  # It is a paragraph of a rich editor.
            change = _up_to_caret(text, change)
        self._let_page_settle()
        was_tried = self._writer.swap(change.start, change.old, change.new)
        self._settled_at = time.monotonic() + _SETTLING_TIME_S
        return was_tried

    def place_caret(self, offset: int) -> None:
        text = self._text
        if text.caret() != offset:
            self._let_page_settle()
            text.select(offset, offset)
            wait_until(lambda: text.caret() == offset, _FOLLOWING_TIME_S)
        self._writer.place_caret(offset)  # This asks again if the page has undone that.

    def _let_page_settle(self) -> None:
        time.sleep(max(0, self._settled_at - time.monotonic()))


def _differing_part(old: str, new: str) -> Edit:
    """Returns the least part to write over. It has at least one old letter, whose formatting the new ones take."""
    change = Edit(0, old, new).smallest()
    if change.old:
        return change
    if change.start:
        letter = old[change.start - 1]
        return Edit(change.start - 1, letter, letter + change.new)
    return Edit(0, old[0], change.new + old[0])


def _widened(text: AtspiText, change: Edit, least_letters: int) -> Edit:
    """Returns the change with as many of the letters beside it as it takes for its new text to have that many."""
    while len(change.new) < least_letters:
        end = change.start + text.units(change.old)
        if letter := _letter_to_retype(text, change.start - 1, change.start - 1, end):
            change = Edit(change.start - 1, letter + change.old, letter + change.new)
        elif letter := _letter_to_retype(text, end, change.start, end + 1):
            change = Edit(change.start, change.old + letter, change.new + letter)
        else:
            break
    return change


def _up_to_caret(text: AtspiText, change: Edit) -> Edit:
    """Returns the change with the few plain letters between it and the caret, if they can be written over with it."""
    end = change.start + text.units(change.old)
    caret = text.caret()
    if not 0 < caret - end <= _MOST_RETYPED_UNITS or not _can_write_over(text, change.start, caret):
        return change
    # The letter before counts too: Chromium gives a part that is written over whole the formatting of that.
    if not text.has_one_formatting(max(0, change.start - 1), caret):
        return change
    rest = text.between(end, caret)
    return Edit(change.start, change.old + rest, change.new + rest) if rest.isascii() and rest.isprintable() else change


def _can_write_over(text: AtspiText, start: int, end: int) -> bool:
    return text.is_in_one_part(start, end) and not text.holds_span_together(start, end)


def _letter_to_retype(text: AtspiText, offset: int, start: int, end: int) -> str:
    """Returns the letter at the offset, or "" if the text from `start` to `end` could not be written over with it."""
    if start < 0 or end > text.length() or not _can_write_over(text, start, end):
        return ""
    letter = text.between(offset, offset + 1)
    return letter if letter.isalnum() or (letter.isascii() and letter.isprintable()) else ""


class _FormatKeepingWriter(_Wrapper):
    """A writer that leaves a word's first letter until the new word is in.

    Qt gives an input method's text the formatting of the letter before it. So to make a bold "hte" into "the", it
    writes "the" over "te", which gives "hthe", and then deletes the "h".
    """

    def swap(self, start: int, old: str, new: str) -> bool:
        first_letter = old[0]
        second_start = start + self._text.units(first_letter)
        if first_letter == new[0] and len(new) > 1:
            return self._writer.swap(second_start, old[1:], new[1:])
        was_tried = self._writer.swap(second_start, old[1:], new)
        if was_tried and reads(self._text, start, first_letter + new):
            self._text.call("EditableText.DeleteText", "ii", start, second_start)
        return was_tried
