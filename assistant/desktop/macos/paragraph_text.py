"""The caret's paragraph in a rich web editor, read by text markers.

Offsets cannot be used there. Mail's body has none. Chromium counts the break between two paragraphs in
AXNumberOfCharacters and leaves it out of every string, those of markers too, so that "Hello" and "world" read as
"Helloworld". Markers do tell where a paragraph begins and ends, so each paragraph is read as a text of its own.
"""

import contextlib
from typing import Any

import regex

from assistant.desktop.core.hooked.reading import Reading, ReadingText
from assistant.desktop.core.text import NoAnswer, graphemes, utf16_units
from assistant.desktop.macos import ax
from assistant.desktop.macos.element_text import is_struck_out
from assistant.desktop.macos.markers import Markers, Span, StaleMarker
from assistant.protocol.snapshot import Rect
from assistant.text.sentences import LINE_BREAKS

# A longer paragraph is not read.
MOST_PARAGRAPH_UNITS = 4000
# An edit may take it this far beyond that.
_MOST_ADDED_UNITS = 500
# A read takes many calls, and is repeated if the page changed between them.
_READ_ATTEMPTS = 3
_LINE_BREAK = regex.compile(f"[{LINE_BREAKS}]")


class ParagraphText(ReadingText):
    """The `Text` of the paragraph in which the selection begins."""

    def __init__(self, element: Any) -> None:
        super().__init__()
        self._markers = Markers(element)
        # How much of the field's text comes before the paragraph of the last snapshot. It tells paragraphs apart.
        self.position = 0

    def select(self, start: int, end: int) -> None:
        if span := self._span_between(start, end):
            self._markers.select(span)

    def has_deletion(self, start: int, end: int) -> bool:
        """Returns whether any of this text is struck out, or cannot be found to ask."""
        span = self._span_between(start, end)
        return not span or is_struck_out(self._markers.attribute("AXAttributedStringForTextMarkerRange", span))

    def bounds_before_caret(self, letter: str) -> Rect:
        """Returns the rectangle of the letter before the caret, or of the caret itself if there is none."""
        caret = self._markers.selection().end
        start = self._markers.moved(caret, -1) if letter else caret
        return ax.rectangle_of(self._markers.attribute("AXBoundsForTextMarkerRange", Span(start, caret)))

    def element_at_caret(self) -> Any:
        return self._markers.element_at(self._markers.selection().end)

    def _span_between(self, start: int, end: int) -> Span | None:
        """Returns the markers of two offsets, or None if they do not hold the text that is there."""
        reading = self._read()
        whole = reading.whole
        anchor = len(reading.before)
        # Browsers step by letters as people see them, and some stop at an image too. A wrong guess shows in the text.
        steps = len(graphemes(whole[anchor:start])) if start >= anchor else -len(graphemes(whole[start:anchor]))
        first = self._markers.moved(self._markers.selection().start, steps)
        wanted = whole[start:end]
        span = Span(first, self._markers.moved(first, len(graphemes(wanted))))
        return span if not wanted or self._markers.text(span) == wanted else None

    def _fetch(self, for_snapshot: bool) -> Reading:
        most_units = MOST_PARAGRAPH_UNITS if for_snapshot else MOST_PARAGRAPH_UNITS + _MOST_ADDED_UNITS
        for _ in range(_READ_ATTEMPTS):
            with contextlib.suppress(StaleMarker):
                position, reading = self._fetch_once(most_units)
                if not for_snapshot and position != self.position:
                    raise NoAnswer  # An edit's offsets mean nothing in another paragraph.
                self.position = position
                return reading
        raise NoAnswer

    def _fetch_once(self, most_units: int) -> tuple[int, Reading]:
        """Returns the paragraph's position in the field, and its text."""
        markers = self._markers
        field = markers.field()
        field_units = markers.length(field)
        selection = markers.selection()
        start, end = self._paragraph_at(selection.start, field, field_units)
        before_units = markers.length(Span(start, selection.start))
        selected_units = self._selected_units(selection)
        after_units = max(0, markers.length(Span(selection.start, end)) - selected_units)
        if before_units + selected_units + after_units > most_units:
            raise NoAnswer
        before = markers.text(Span(start, selection.start)) if before_units else ""
        selected = markers.text(selection) if selected_units else ""
        after = markers.text(Span(selection.end, end)) if after_units else ""
        # Beside an empty paragraph, the markers take in a neighbour too.
        own_before = _LINE_BREAK.split(before)[-1]
        own_after = _LINE_BREAK.split(after)[0]
        position = markers.length(Span(field.start, start)) + utf16_units(before) - utf16_units(own_before)
        if markers.length(markers.field()) != field_units:
            raise StaleMarker
        return position, Reading(own_before, selected, own_after)

    def _selected_units(self, selection: Span) -> int:
        """Raises NoAnswer if only a break is selected. Chromium gives that no length, and typing would delete it."""
        markers = self._markers
        units = markers.length(selection)
        may_hide_break = not units and selection.start != selection.end
        if may_hide_break and markers.element_at(selection.start) != markers.element_at(selection.end):
            raise NoAnswer
        return units

    def _paragraph_at(self, caret: Any, field: Span, field_units: int) -> Span:
        """Returns the caret's paragraph, cut to the field. Only lengths are asked, so that the page stays unread."""
        markers = self._markers
        units_before = markers.length(markers.ordered(field.start, caret))
        units_after = markers.length(markers.ordered(caret, field.end))
        if max(units_before, units_after) > field_units:
            raise StaleMarker  # The selection lies outside the field.
        start, end = self._paragraph_in_page(caret)
        if start is None or markers.length(Span(start, caret)) > units_before:
            start = field.start
        if end is None or markers.length(Span(caret, end)) > units_after:
            end = field.end
        return Span(start, end)

    def _paragraph_in_page(self, caret: Any) -> Span:
        """Either marker is None where the page ends first.

        Asked at a paragraph's start, a browser gives the start of the one before. So the caret begins a paragraph
        if it begins a run of text, and the paragraph that was given has nothing after it.
        """
        markers = self._markers
        run = markers.run_at(caret)
        start = markers.paragraph_start_before(caret)
        if start is not None:
            end = markers.paragraph_end_after(start)
            if end is None or markers.length(Span(run.start, caret)):
                return Span(start, end)
            if markers.length(Span(start, caret)) < markers.length(Span(start, end)):
                return Span(start, end)
        elif markers.length(Span(run.start, caret)):
            raise StaleMarker  # Text comes before the caret, so a paragraph's start must too.
        is_empty = not markers.length(run)
        return Span(caret, caret if is_empty else markers.paragraph_end_after(caret))
