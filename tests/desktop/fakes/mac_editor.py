"""Stand-ins for rich web editors on macOS, after Chromium's browser_accessibility_cocoa.mm and WebKit's wrapper.

A line break in the text stands for the boundary of two paragraphs, and a capital letter for a bold one.
"""

from typing import NamedTuple

from tests.desktop.fakes.field import Field

PAGE = "xyz xyz"
# A read is well under way after this many calls.
_CALLS_INTO_A_READ = 8


class Marker(NamedTuple):
    """A place in the page. It leads nowhere once the page's `version` is another."""

    place: int
    version: int


def _units(text):
    return len(text.encode("utf-16-le")) // 2


class WebEditor(Field):
    """A field in a page, with text markers. If `is_inline`, the page's own text goes on in the same paragraph."""

    def __init__(self, is_inline=False):
        super().__init__(multi_line=True)
        self._gap = " " if is_inline else "\n"
        self._version = 0
        self._calls_until_change = None
        # Each text that it has handed out.
        self.given = []

    def outdate_markers_soon(self):
        self._calls_until_change = _CALLS_INTO_A_READ

    def select_markers(self, start, end):
        self.select(start.place - self._start, end.place - self._start)

    def answer(self, name, value):
        """Returns the value of a parameterized attribute, or None."""
        self._count_call()
        if name == "AXTextMarkerRangeForUIElement":
            return self._markers(self._start, self._start + len(self.text))
        if "Marker" not in name:
            return self._answer_by_offsets(name, *value[1])
        markers = [value] if isinstance(value, Marker) else value
        if any(marker.version != self._version for marker in markers):
            return None
        places = sorted(marker.place for marker in markers)
        return self._answer_at(name, *places) if len(places) == 1 else self._answer_between(name, *places)

    @property
    def _start(self):
        return len(self._page_before)

    @property
    def _page_before(self):
        return PAGE + self._gap

    @property
    def _page(self):
        return self._page_before + self.text + self._page_before[::-1]

    def _count_call(self):
        if self._calls_until_change:
            self._calls_until_change -= 1
            if not self._calls_until_change:
                self._version += 1

    def _markers(self, *places):
        return tuple(Marker(place, self._version) for place in places)

    def _selected_markers(self):
        return self._markers(self._start + self.anchor, self._start + self.caret)

    def _paragraph(self, place):
        page = self._page
        return page.rfind("\n", 0, place) + 1, (page + "\n").index("\n", place)

    def _answer_at(self, name, place):
        if name == "AXParagraphTextMarkerRangeForTextMarker":
            return self._markers(*self._run(place))
        if name == "AXUIElementForTextMarker":
            return self._run(place)
        neighbour = place - 1 if name.startswith("AXPrevious") else place + 1
        if not 0 <= neighbour <= len(self._page):
            return None
        start, end = self._paragraph(neighbour)
        found = {
            "AXPreviousTextMarkerForTextMarker": neighbour,
            "AXNextTextMarkerForTextMarker": neighbour,
            "AXPreviousParagraphStartTextMarkerForTextMarker": start,
            "AXNextParagraphEndTextMarkerForTextMarker": end,
        }
        return Marker(found[name], self._version)

    def _answer_between(self, name, start, end):
        text = self._as_shown(self._page[start:end])
        if name == "AXStringForTextMarkerRange":
            self.given.append(text)
            return text
        return {
            "AXTextMarkerRangeForUnorderedTextMarkers": self._markers(start, end),
            "AXLengthForTextMarkerRange": _units(text),
            "AXBoundsForTextMarkerRange": ("rectangle", ((10.0 + 7 * start, 20.0), (7.0 * (end - start), 16.0))),
        }.get(name)


class ChromiumEditor(WebEditor):
    """A contenteditable in Chromium. Only AXNumberOfCharacters counts the breaks between its paragraphs."""

    def attributes(self, plain, node):
        start, end = (_units(self._as_shown(self.text[:at])) for at in self.selection)
        return plain | {
            "AXParent": node("AXWebArea", plain["AXParent"], AXURL="https://example.com/"),
            "AXChildren": [node("AXGroup", self)] if self.text else [],
            "ChromeAXNodeId": "12",
            "AXSelectedTextRange": ("range", (start, end - start)),
            "AXSelectedTextMarkerRange": self._selected_markers(),
        }

    def _as_shown(self, text):
        return text.replace("\n", "")

    def _answer_by_offsets(self, name, start, length):
        data = self._as_shown(self.text).encode("utf-16-le")
        if name != "AXStringForRange" or 2 * (start + length) > len(data):
            return None
        return data[2 * start : 2 * (start + length)].decode("utf-16-le", "surrogatepass")

    def _run(self, place):
        """What Chromium gives as a paragraph stops at a change of formatting."""
        page = self._page
        first, last = self._paragraph(place)
        start = min(place, max(first, last - 1))
        end = start
        is_bold = page[start : start + 1].isupper()
        while start > first and page[start - 1].isupper() == is_bold:
            start -= 1
        while end < last and page[end].isupper() == is_bold:
            end += 1
        return start, end


class MailBody(WebEditor):
    """The body of a message in Mail: a whole WebKit page that can be edited, and has no offsets."""

    _page_before = ""

    def attributes(self, plain, node):
        kept = {name: plain[name] for name in ("AXParent", "AXPosition", "AXSize")}
        return kept | {"AXRole": "AXWebArea", "AXFocused": False, "AXSelectedTextMarkerRange": self._selected_markers()}

    def _as_shown(self, text):
        return text

    def _answer_by_offsets(self, name, start, length):
        return None

    def _run(self, place):
        return self._paragraph(place)
