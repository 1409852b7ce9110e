"""A paragraph of a browser's field, read through its inline elements as one text."""

import math
from functools import cached_property

from assistant.desktop.core.text import EMBEDDED, NoAnswer
from assistant.desktop.core.whole_field import Neighbours
from assistant.desktop.linux.atspi.blocks import blocks_after, blocks_before, path_to_caret
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.hypertext import Hypertext, element_of
from assistant.desktop.linux.atspi.spans import Run, Span, measure
from assistant.desktop.linux.atspi.text import AtspiText

# No more of a paragraph's children are read through, since each adds about a dozen calls to a read.
MOST_SPANS = 12
# Where it has more, those near the caret are read. Offsets change with that choice, so it moves by this many at a time.
_SPANS_PER_STEP = 4
_TRACKED_DELETION_TAG = "del"


class ParagraphText(AtspiText):
    """A paragraph's `Text`, with the text of its bold words, links and other spans in the place of their EMBEDDED.

    Images, mentions and code stay EMBEDDED. Offsets are the flat ones of `spans`. `caret` and `length` check that the
    layout still holds, and the other methods go by what those found.
    """

    def __init__(self, field: AtspiText, paragraph: AtspiText | None = None) -> None:
        """The paragraph is by default the caret's. That of a plain field is the field itself."""
        self._field = field
        self._path = [] if paragraph else path_to_caret(field)
        self._paragraph = paragraph or (self._path[-1].child if self._path else field)
        super().__init__(field.bus, self._paragraph.target, field.quirks)
        self._indexes = _children_near_caret(self._paragraph)
        self._layout = self._measure()
        self._padded_below = self._find_padded_length()

    @property
    def parts(self) -> tuple[Accessible, ...]:
        return tuple(span.text.target for span in self._layout.spans())

    @property
    def field_target(self) -> Accessible:
        return self._field.target

    def neighbours(self) -> Neighbours[AtspiText]:
        field = self._field
        earlier = (ParagraphText(field, block) for block in blocks_before(self._path))
        later = (ParagraphText(field, block) for block in blocks_after(field, self._path))
        return Neighbours(earlier, later, can_caret_return=self.can_caret_return())

    def caret(self) -> int:
        return self._current_layout().caret()

    def length(self) -> int:
        length = self._current_layout().length
        is_padded = length < self._padded_below and self._ends_in_line_break() and self._pads_empty_line
        return length - 1 if is_padded else length

    def between(self, start: int, end: int) -> str:
        return "".join(
            run.text.between(run.own_offset(max(start, run.start)), run.own_offset(min(end, run.end)))
            for run in self._runs_in(start, end)
        )

    def selection(self) -> tuple[int, int] | None:
        """A selection that the paragraph cannot place, such as one in the paragraph above, has no length here."""
        if not self._field.has_selection():
            return None
        return self._layout.selection() or (0, 0)

    def select(self, start: int, end: int) -> None:
        """Selects nothing if the text lies in several objects."""
        if self.is_in_one_part(start, end):
            run = self._run_at(end - 1)
            run.text.select(run.own_offset(start), run.own_offset(end))

    def has_deletion(self, start: int, end: int) -> bool:
        elements = [element for run in self._runs_in(start, end) for element in run.elements]
        return any(element.tag == _TRACKED_DELETION_TAG for element in elements)

    def locate(self, offset: int) -> tuple[AtspiText, int]:
        run = self._run_at(offset)
        return run.text, run.own_offset(offset)

    def is_in_one_part(self, start: int, end: int) -> bool:
        return len(self._runs_in(start, end)) <= 1

    def touches_span(self, start: int, end: int) -> bool:
        return any(run.elements for run in self._runs_in(start - 1, end + 1))

    def holds_span_together(self, start: int, end: int) -> bool:
        run = self._run_at(start)
        if any(element.is_link for element in run.elements):
            return start == run.start or end == run.end
        return bool(run.elements) and (run.start, run.end) == (start, end)

    def ends_link(self, end: int) -> bool:
        run = self._run_at(end - 1)
        return run.end == end and any(element.is_link for element in run.elements)

    def ends_line_before_block(self, offset: int) -> bool:
        if not 0 < offset < self._layout.length:
            return False
        if self.between(offset, offset + 1) != EMBEDDED or self.between(offset - 1, offset) == "\n":
            return False
        part, own_offset = self.locate(offset)
        hypertext = Hypertext(self.bus, part.target)
        return not element_of(self.bus, hypertext.child(hypertext.count_before(own_offset))).is_inline

    def can_caret_return(self) -> bool:
        caret = self._layout.caret()
        if caret or not (self._path and self.quirks.reports_line_end_in_next_block):
            return not self.ends_line_before_block(caret)
        parent, index, _ = self._path[-1]
        offset = Hypertext(self.bus, parent.target).offset_of(index)
        return parent.between(max(0, offset - 1), offset) in ("", "\n", EMBEDDED)

    def may_split_undo(self) -> bool:
        """Firefox and Lexical make a step of each kind of key. All that shows of Lexical is its role, and its spans."""
        if not self._layout.children:
            return False
        return self.quirks.undoes_by_kind_of_key or "textbox" in element_of(self.bus, self._field.target).roles

    def keeps_no_break_spaces(self) -> bool:
        """A rich editor makes a plain space of one. Lexical in Firefox may even drop it."""
        return element_of(self.bus, self._field.target).tag in ("input", "textarea")

    def expect_empty_last_line(self) -> None:
        self._padded_below = math.inf

    def begins_formatting(self, start: int, end: int) -> bool:
        """A span is formatting too, even one that looks like the rest."""
        run = self._run_at(start)
        if (start == run.start or end == run.end) and self.touches_span(start, end):
            return True
        return run.text.begins_formatting(run.own_offset(start), run.own_offset(end))

    def _find_padded_length(self) -> float:
        """Returns the length below which a line break at the text's end may be padding, and not the writer's.

        An editor keeps an empty line open with a <br>. The first letter removes it, and erasing that brings it back.
        """
        length = self._layout.length
        caret = self._layout.caret()
        if caret < length - 1:
            return 0
        if not self._ends_in_line_break():
            return length
        return math.inf if caret < length else 0

    @cached_property
    def _pads_empty_line(self) -> bool:
        return self.quirks.pads_last_line or element_of(self.bus, self.target).tag != "textarea"

    def _ends_in_line_break(self) -> bool:
        return self.between(self._layout.length - 1, self._layout.length) == "\n"

    def _runs_in(self, start: int, end: int) -> list[Run]:
        return [run for run in self._layout.runs() if max(start, run.start) < min(end, run.end)]

    def _run_at(self, offset: int) -> Run:
        """Returns the run with that character, or else the one at the nearer end of the text."""
        runs = list(self._layout.runs())
        return next((run for run in runs if offset < run.end), runs[-1])

    def _current_layout(self) -> Span:
        if not self._layout.is_current():
            self._layout = self._measure()
        return self._layout

    def _measure(self) -> Span:
        try:
            return measure(self._paragraph, self._indexes)
        except NoAnswer:  # An editor may replace a span between two of our calls.
            return measure(self._paragraph, self._indexes)


def _children_near_caret(paragraph: AtspiText) -> range:
    """Returns the indexes of the children to read through, of which most are before the caret."""
    hypertext = Hypertext(paragraph.bus, paragraph.target)
    if hypertext.count <= MOST_SPANS:
        return range(MOST_SPANS)
    step = hypertext.count_before(paragraph.caret()) // _SPANS_PER_STEP
    stop = max(MOST_SPANS, (step + 1) * _SPANS_PER_STEP)
    return range(stop - MOST_SPANS, stop)
