"""The layout of a browser's paragraph: which of its inline elements holds which part of the text.

A browser gives `See <strong>the <em>big</em></strong> dog` as three objects, where @ is the EMBEDDED character:

    paragraph  "See @ dog"
    strong     "the @"
    em         "big"

A *flat* offset counts in the whole text, "See the big dog". An *own* offset counts in one object's.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.hypertext import Element, Hypertext, element_of
from assistant.desktop.linux.atspi.kinds import EDITABLE, states_of
from assistant.desktop.linux.atspi.text import AtspiText

# Inside one of a paragraph's spans, no more elements than this are looked at. The others stay EMBEDDED.
_MOST_NESTED_ELEMENTS = 8


class Run(NamedTuple):
    """A stretch of the whole text that lies in one object."""

    text: AtspiText
    # The inline elements around it, from the outermost.
    elements: tuple[Element, ...]
    own_start: int
    start: int
    end: int

    def own_offset(self, offset: int) -> int:
        return self.own_start + offset - self.start


@dataclass
class Span:
    """A paragraph, or an inline element in one, as it was when it was measured. It holds lengths and no text."""

    text: AtspiText
    elements: tuple[Element, ...]
    own_length: int
    # The children that are read through, by their own offsets in this span.
    children: dict[int, "Span"] = field(default_factory=dict)
    # The inline code, likewise. It stays EMBEDDED, but the caret may be in it.
    code: dict[int, AtspiText] = field(default_factory=dict)

    @property
    def length(self) -> int:
        return self._flat_offset(self.own_length)

    def spans(self) -> Iterator["Span"]:
        """Yields this span and all those in it."""
        yield self
        for child in self.children.values():
            yield from child.spans()

    def is_current(self) -> bool:
        """Returns whether each object is still there, and as long as it was."""
        try:
            return all(span.text.length() == span.own_length for span in self.spans())
        except NoAnswer:
            return False

    def runs(self, start: int = 0) -> Iterator[Run]:
        """Yields the runs in order, of which some may be empty. `start` is this span's flat offset."""
        own_start = 0
        for own_end in (*self.children, self.own_length):
            end = start + own_end - own_start
            yield Run(self.text, self.elements, own_start, start, end)
            if child := self.children.get(own_end):
                yield from child.runs(end)
                start = end + child.length
                own_start = own_end + 1

    def caret(self) -> int:
        """Returns the caret's flat offset, which is negative if the caret is elsewhere."""
        own = self.text.caret()
        if own < 0:
            return own
        for offset in (own, own - 1):
            if (child := self.children.get(offset)) and (inner := child.caret()) >= 0:
                return self._flat_offset(offset) + inner
        is_in_code = own in self.code and self.code[own].caret() > 0
        return self._flat_offset(own + 1 if is_in_code else own)

    def selection(self) -> tuple[int, int] | None:
        """Returns the selection's flat offsets. One that reaches out of a child counts as holding all of it."""
        own = self.text.selection()
        if own is None or own[1] - own[0] == 1:
            for offset, child in self.children.items():
                if inner := child.selection():
                    return self._flat_offset(offset) + inner[0], self._flat_offset(offset) + inner[1]
        return own and (self._flat_offset(own[0]), self._flat_offset(own[1]))

    def _flat_offset(self, own: int) -> int:
        return own + sum(child.length - 1 for offset, child in self.children.items() if offset < own)


def measure(paragraph: AtspiText, indexes: range) -> Span:
    """Returns the paragraph's layout. Only its children with these indexes are looked at."""
    span = Span(paragraph, (), paragraph.length())
    hypertext = Hypertext(paragraph.bus, paragraph.target)
    for index in range(indexes.start, min(indexes.stop, hypertext.count)):
        _add_child(span, hypertext, index, nested=itertools.count())
    return span


def _add_child(parent: Span, hypertext: Hypertext, index: int, nested: Iterator[int]) -> None:
    """Adds the child, unless it is a block, an image, or what the user cannot edit, such as a mention."""
    bus = parent.text.bus
    text = AtspiText(bus, hypertext.child(index), parent.text.quirks)
    element = element_of(bus, text.target)
    if not element.is_inline or element.is_object or not states_of(bus, text.target) & EDITABLE:
        return
    offset = hypertext.offset_of(index)
    if element.is_code:
        parent.code[offset] = text
        return
    span = Span(text, (*parent.elements, element), text.length())
    parent.children[offset] = span
    inner = Hypertext(bus, text.target)
    for inner_index in range(inner.count):
        if next(nested) >= _MOST_NESTED_ELEMENTS:
            break
        _add_child(span, inner, inner_index, nested)
