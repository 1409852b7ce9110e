"""Text markers: the opaque positions by which a web page's text is reached through the accessibility API."""

from typing import Any, NamedTuple

import ApplicationServices as Services

from assistant.desktop.core.hooked.reading import as_typed
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.macos import ax

MARKED_SELECTION = "AXSelectedTextMarkerRange"


class StaleMarker(NoAnswer):
    """A marker leads nowhere. The page may have changed since it was given."""


class Span(NamedTuple):
    """Two markers, in the order of the text."""

    start: Any
    end: Any


class Markers:
    """The calls that take and give the markers of one field. They can lead out of it, into the page around it."""

    def __init__(self, element: Any) -> None:
        self._element = element

    def field(self) -> Span:
        return _split(self._require("AXTextMarkerRangeForUIElement", self._element))

    def selection(self) -> Span:
        selected = ax.get(self._element, MARKED_SELECTION)
        if selected is None:
            raise StaleMarker
        # Chromium gives the two ends in the order in which the user made them.
        return self.ordered(*_split(selected))

    def select(self, span: Span) -> None:
        ax.put(self._element, MARKED_SELECTION, _joined(span))

    def ordered(self, one: Any, other: Any) -> Span:
        return _split(self._require("AXTextMarkerRangeForUnorderedTextMarkers", [one, other]))

    def length(self, span: Span) -> int:
        """Returns the length in UTF-16 units, and reads no text."""
        return int(self._require("AXLengthForTextMarkerRange", _joined(span)))

    def text(self, span: Span) -> str:
        return as_typed(self._require("AXStringForTextMarkerRange", _joined(span)))

    def attribute(self, name: str, span: Span) -> Any:
        """Returns an attribute of the text, such as "AXBoundsForTextMarkerRange", or None."""
        return ax.get_for(self._element, name, _joined(span))

    def element_at(self, marker: Any) -> Any:
        return self._require("AXUIElementForTextMarker", marker)

    def moved(self, marker: Any, letters: int) -> Any:
        """Returns the marker that many letters further on, or back if the number is negative."""
        step = "AXNextTextMarkerForTextMarker" if letters > 0 else "AXPreviousTextMarkerForTextMarker"
        for _ in range(abs(letters)):
            marker = self._require(step, marker)
        return marker

    def run_at(self, marker: Any) -> Span:
        """Returns the marker's paragraph in WebKit. Chromium gives only the part that has the same formatting."""
        return _split(self._require("AXParagraphTextMarkerRangeForTextMarker", marker))

    def paragraph_start_before(self, marker: Any) -> Any:
        """Returns the nearest one that is not the marker itself, or None at the page's start."""
        return ax.get_for(self._element, "AXPreviousParagraphStartTextMarkerForTextMarker", marker)

    def paragraph_end_after(self, marker: Any) -> Any:
        """Returns the nearest one that is not the marker itself, or None at the page's end."""
        return ax.get_for(self._element, "AXNextParagraphEndTextMarkerForTextMarker", marker)

    def _require(self, attribute: str, parameter: Any) -> Any:
        value = ax.get_for(self._element, attribute, parameter)
        if value is None:
            raise StaleMarker
        return value


def _joined(span: Span) -> Any:
    return Services.AXTextMarkerRangeCreate(None, span.start, span.end)


def _split(marker_range: Any) -> Span:
    """Neither WebKit nor Chromium can be relied on to answer the attributes that do this."""
    start = Services.AXTextMarkerRangeCopyStartMarker(marker_range)
    end = Services.AXTextMarkerRangeCopyEndMarker(marker_range)
    if start is None or end is None:
        raise StaleMarker
    return Span(start, end)
