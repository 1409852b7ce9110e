"""A field's text through UI Automation's ranges, which have ends that can be moved but no offsets."""

from collections.abc import Iterator
from typing import Any

import regex

from assistant.desktop.core.hooked.reading import Reading, ReadingText, as_typed
from assistant.desktop.core.text import NoAnswer, graphemes, utf16_units
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.uia import ANNOTATION_TYPES, CHARACTER, DELETION_CHANGE, END, START
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, Rect
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY
from assistant.text.sentences import LINE_BREAKS

# The text begins where its document does if that is no further from the caret, and else with its paragraph.
MOST_CHARACTERS_BACK = 4000
# An edit may add this much without moving that start.
_MOST_ADDED_CHARACTERS = 500
# A paragraph's end is looked for in this many characters, then in twice as many, and so on.
_FIRST_READ_CHARACTERS = 125
# GetText's limit for no limit.
_UNLIMITED = -1
# A range's rectangles come as one list of numbers: left, top, width and height for each line.
_NUMBERS_PER_RECTANGLE = 4
# Word ends a line with a vertical tab, and a table's cell with the character BEL.
LINE_BREAK = regex.compile(f"[{LINE_BREAKS}\v\a]")


class RangeText(ReadingText):
    """The `Text` from a start to the end of the caret's paragraph. Both stay put during an edit."""

    def __init__(self, automation: Automation, pattern: Any) -> None:
        super().__init__()
        self._automation = automation
        self._pattern = pattern
        self._starts_at_paragraph = False
        # How many line breaks the last snapshot had before its caret.
        self._breaks_before_caret = 0

    def select(self, start: int, end: int) -> None:
        with self._automation.asking():
            if target := self._range_between(start, end):
                target.Select()

    def has_deletion(self, start: int, end: int) -> bool:
        """Returns whether any of this text is struck out as a tracked change, or cannot be found to ask."""
        with self._automation.asking():
            target = self._range_between(start, end)
        if not target:
            return True
        try:
            with self._automation.asking():
                # Word gives the types of all the range's annotations. Others may give an object that stands for none.
                types = target.GetAttributeValue(ANNOTATION_TYPES)
        except NoAnswer:
            return False  # An older provider knows no such attribute. One that has stalled fails the next call too.
        return DELETION_CHANGE in (types if isinstance(types, tuple | list) else [types])

    def selected_range(self) -> Any:
        ranges = self._pattern.GetSelection()
        if ranges.Length != 1:
            raise NoAnswer
        return ranges.GetElement(0)

    def earlier_paragraphs(self) -> Iterator[str]:
        """Yields the text before the caret's paragraph, if this text begins with that, with plain line breaks."""
        if self._starts_at_paragraph:
            with self._automation.asking():
                text = _text_up_to(_collapsed(self.selected_range(), START), self._pattern, MOST_CHARACTERS_EACH_WAY)
            paragraphs, line_break, _ = text.rpartition("\n")
            yield paragraphs + line_break

    def later_paragraphs(self) -> Iterator[str]:
        """Yields the text after the caret's paragraph, with plain line breaks."""
        with self._automation.asking():
            later = self._pattern.DocumentRange.Clone()
            later.MoveEndpointByRange(START, self.selected_range(), END)
            text = _with_plain_line_breaks(_text_of(later, MOST_CHARACTERS_EACH_WAY))
        _, line_break, paragraphs = text.partition("\n")
        yield line_break + paragraphs

    def caret_rectangle(self, before: str) -> Rect | None:
        """Returns the caret's place, if it can be told. An empty range has none, so a letter beside it is asked."""
        follows_letter = bool(before) and not LINE_BREAK.match(before[-1])
        with self._automation.asking():
            selection = self.selected_range()
            letter = letter_before(selection) if follows_letter else _letter_after(selection)
            if letter.CompareEndpoints(END, self._pattern.DocumentRange, END) > 0:
                return None
            numbers = [round(number) for number in letter.GetBoundingRectangles()]
        if not numbers:
            return None
        box = Rect(*numbers[-_NUMBERS_PER_RECTANGLE:])
        x = box.x + box.width if follows_letter else box.x
        return Rect(x, box.y, 1, box.height) if box.height > 0 else None

    def _range_between(self, start: int, end: int) -> Any:
        """Returns the range between two offsets, or None if it does not hold the text that is there."""
        reading = self._read()
        whole = reading.whole
        anchor = len(reading.before)
        target = _collapsed(self.selected_range(), START)
        # Providers step by letters as people see them, or by code units. A wrong guess shows in the text.
        if start < anchor:
            target.MoveEndpointByUnit(START, CHARACTER, -len(graphemes(whole[start:anchor])))
        elif start > anchor:
            target.MoveEndpointByUnit(END, CHARACTER, len(graphemes(whole[anchor:start])))
        target = _collapsed(target, START if start < anchor else END)
        target.MoveEndpointByUnit(END, CHARACTER, len(graphemes(whole[start:end])))
        return target if _text_of(target, MOST_CHARACTERS_BACK) == whole[start:end] else None

    def _fetch(self, for_snapshot: bool) -> Reading:
        # An edit checks the paragraph's length, so it needs all of it.
        most_after = CHARACTERS_AFTER_CARET if for_snapshot else MOST_CHARACTERS_BACK
        with self._automation.asking():
            selection = self.selected_range()
            document = self._pattern.DocumentRange
            before = self._text_before(selection, document, may_move_start=for_snapshot)
            later = document.Clone()
            later.MoveEndpointByRange(START, selection, END)
            selected = _text_of(selection, most_after)
            breaks = len(LINE_BREAK.findall(before + selected))
            if for_snapshot:
                self._breaks_before_caret = breaks
            # An edit may have taken the selection to an earlier paragraph.
            breaks_back = max(0, self._breaks_before_caret - breaks)
            most_after += MOST_CHARACTERS_BACK + _MOST_ADDED_CHARACTERS if breaks_back else 0
            return Reading(before, selected, _rest_of_paragraph(later, most_after, breaks_back))

    def _text_before(self, selection: Any, document: Any, may_move_start: bool) -> str:
        most = MOST_CHARACTERS_BACK if may_move_start else MOST_CHARACTERS_BACK + _MOST_ADDED_CHARACTERS
        if not self._starts_at_paragraph:
            # A browser steps slowly, and on into the page around the field. So the field's own start comes first.
            earlier = document.Clone()
            earlier.MoveEndpointByRange(END, selection, START)
            before = _text_of(earlier, most + 1)
            if len(before) <= most:
                return before
            if not may_move_start:
                raise NoAnswer
            self._starts_at_paragraph = True
        return self._paragraph_before(selection, document, most, may_move_start)

    def _paragraph_before(self, selection: Any, document: Any, most: int, may_move_start: bool) -> str:
        """Reads back to the paragraph's start, or to the document's if that has come near again."""
        for size in _growing_sizes(most):
            earlier = _collapsed(selection, START)
            earlier.MoveEndpointByUnit(START, CHARACTER, -size)
            is_at_document_start = earlier.CompareEndpoints(START, document, START) <= 0
            if is_at_document_start:
                earlier.MoveEndpointByRange(START, document, START)
            before = _text_of(earlier, _UNLIMITED)
            if is_at_document_start and may_move_start and len(before) <= most:
                self._starts_at_paragraph = False
                return before
            *earlier_paragraphs, paragraph = LINE_BREAK.split(before)
            if is_at_document_start or earlier_paragraphs:
                return str(paragraph)
        raise NoAnswer


def end_of_text(pattern: Any, most: int) -> str:
    """Returns the last characters of an element's text."""
    return _text_up_to(_collapsed(pattern.DocumentRange, END), pattern, most)


def _text_up_to(end: Any, pattern: Any, most: int) -> str:
    """Returns the characters before an empty range, which it stretches over them."""
    document = pattern.DocumentRange
    end.MoveEndpointByUnit(START, CHARACTER, -most)
    if end.CompareEndpoints(START, document, START) < 0:  # A browser steps on into the page around the element.
        end.MoveEndpointByRange(START, document, START)
    return _with_plain_line_breaks(_text_of(end, _UNLIMITED))


def _with_plain_line_breaks(text: str) -> str:
    return LINE_BREAK.sub("\n", text.replace("\r\n", "\n"))


def letter_before(selection: Any) -> Any:
    """Returns the range of the letter before the caret."""
    letter = _collapsed(selection, END)
    letter.MoveEndpointByUnit(START, CHARACTER, -1)
    return letter


def _letter_after(selection: Any) -> Any:
    letter = _collapsed(selection, END)
    letter.MoveEndpointByUnit(END, CHARACTER, 1)
    return letter


def _collapsed(text_range: Any, end: int) -> Any:
    """Returns an empty range at one end of a range."""
    point = text_range.Clone()
    point.MoveEndpointByRange(END if end == START else START, text_range, end)
    return point


def _growing_sizes(most: int) -> Iterator[int]:
    size = _FIRST_READ_CHARACTERS
    while size < most:
        yield size
        size *= 2
    yield most


def _rest_of_paragraph(later: Any, most: int, breaks_to_pass: int) -> str:
    """Reads from the start of `later`, past that many line breaks and up to the next, but at most `most` characters."""
    for size in _growing_sizes(most):
        text = _text_of(later, size)
        break_offsets = [line_break.start() for line_break in LINE_BREAK.finditer(text)]
        if len(break_offsets) > breaks_to_pass:
            return text[: break_offsets[breaks_to_pass]]
        if utf16_units(text) < size:  # The size is in UTF-16 units, or in code points.
            break
    return text


def _text_of(text_range: Any, most: int) -> str:
    return as_typed(text_range.GetText(most))
