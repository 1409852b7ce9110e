"""Fields as UI Automation shows them: those of browsers, Office, Qt and Windows' newer toolkits.

This has run only against a fake.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import regex

from assistant.desktop.core.editing import SelectingWriter, TextWriter
from assistant.desktop.core.field import TextField
from assistant.desktop.core.rules import SMALLEST_SIDE
from assistant.desktop.core.text import NoAnswer, graphemes, utf16_units, whole_letters
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.web import names_an_address, reason_to_avoid
from assistant.desktop.windows.pages import page_addresses
from assistant.desktop.windows.uia import (
    ANNOTATION_TYPES,
    CHARACTER,
    COMBO_BOX,
    DELETION_CHANGE,
    DOCUMENT,
    EDIT,
    END,
    IS_GRID_ITEM,
    IS_READ_ONLY,
    PANE,
    START,
    TEXT_PATTERN,
    VALUE_IS_READ_ONLY,
    WINDOW,
)
from assistant.protocol.desktop import CHARACTERS_AFTER_CARET, Off, Rect, Snapshot
from assistant.settings.applications import names_a_secret
from assistant.text.sentences import LINE_BREAKS

# Ranges have no offsets. So a text begins where its document does if that is this near, and else with its paragraph.
REACH = 4000
# An edit may add this much.
_SLACK = 500
# A paragraph's end is looked for in this many characters, then in twice as many, and so on.
_FIRST_READ_CHARACTERS = 125
# Word ends a line with a vertical tab, and a table's cell with a bell.
_BREAK = regex.compile(f"[{LINE_BREAKS}\v\a]")
# A cell is this near to the text in it.
_CELL_DEPTH = 3


class Automation:
    """What is needed of comtypes."""

    def __init__(self, client: Any, text_pattern: Any, faults: tuple[type[Exception], ...]) -> None:
        self.client, self.text_pattern, self._faults = client, text_pattern, faults

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except self._faults:
            raise NoAnswer from None


class RangeText:
    """The text from a start that stays put during an edit, to the end of the selection's paragraph."""

    may_track_changes = True

    def __init__(self, automation: Automation, pattern: Any) -> None:
        self._automation, self._pattern, self._by_paragraph = automation, pattern, False
        self._parts: tuple[str, str, str] | None = None

    def settle(self) -> None:
        """Reads once for all the calls of a snapshot."""
        self._parts = self._look(choosing=True)

    def unsettle(self) -> None:
        self._parts = None

    def units(self, text: str) -> int:
        return len(text)

    def caret(self) -> int:
        return sum(map(len, self._read()[:2]))

    def length(self) -> int:
        return sum(map(len, self._read()))

    def between(self, start: int, end: int) -> str:
        return "".join(self._read())[start:end]

    def selection(self) -> tuple[int, int] | None:
        before, selected, _ = self._read()
        return (len(before), len(before + selected)) if selected else None

    def select(self, start: int, end: int) -> None:
        with self._automation.asking():
            if target := self._span(start, end):
                target.Select()

    def has_deletion(self, start: int, end: int) -> bool:
        """Whether any of this text is struck out as a tracked change, or cannot be found to ask."""
        with self._automation.asking():
            if not (target := self._span(start, end)):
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

    def rectangle(self, before: str) -> Rect | None:
        """A range with no length has no rectangle, so a letter beside the caret is asked."""
        behind = bool(before) and not _BREAK.match(before[-1])
        with self._automation.asking():
            letter = self._collapsed(self.selected_range(), END)
            letter.MoveEndpointByUnit(*((START, CHARACTER, -1) if behind else (END, CHARACTER, 1)))
            if letter.CompareEndpoints(END, self._pattern.DocumentRange, END) > 0:
                return None
            box = [round(number) for number in letter.GetBoundingRectangles()][-4:]
        return Rect(box[0] + box[2] * behind, box[1], 1, box[3]) if box and box[3] > 0 else None

    def _read(self) -> tuple[str, str, str]:
        return self._parts or self._look(choosing=False)

    def _span(self, start: int, end: int) -> Any:
        """The range between two offsets, or None if it does not hold the text that is there."""
        before, *rest = self._read()
        whole, anchor = "".join((before, *rest)), len(before)
        target = self._collapsed(self.selected_range(), START)
        # Providers step by letters as people see them, or by code units. A wrong guess shows in the text.
        steps = len(graphemes(whole[min(start, anchor) : max(start, anchor)]))
        if start != anchor:
            target.MoveEndpointByUnit(*((START, CHARACTER, -steps) if start < anchor else (END, CHARACTER, steps)))
        target = self._collapsed(target, START if start < anchor else END)
        target.MoveEndpointByUnit(END, CHARACTER, len(graphemes(whole[start:end])))
        return target if _text_of(target) == whole[start:end] else None

    def _look(self, choosing: bool) -> tuple[str, str, str]:
        """The text before the selection, in it, and after it. A look for a snapshot chooses where the text begins."""
        with self._automation.asking():
            selection, whole = self.selected_range(), self._pattern.DocumentRange
            before = self._before(selection, whole, choosing)
            later = whole.Clone()
            later.MoveEndpointByRange(START, selection, END)
            # An edit checks the paragraph's length, so it needs all of it.
            after = _rest_of_paragraph(later, CHARACTERS_AFTER_CARET if choosing else REACH)
            return before, _text_of(selection, CHARACTERS_AFTER_CARET if choosing else REACH), after

    def _before(self, selection: Any, whole: Any, choosing: bool) -> str:
        reach = REACH if choosing else REACH + _SLACK
        if not self._by_paragraph:
            # A browser steps slowly, and on into the page around the field. So the field's own start comes first.
            earlier = whole.Clone()
            earlier.MoveEndpointByRange(END, selection, START)
            if len(before := _text_of(earlier, reach + 1)) <= reach:
                return before
            if not choosing:
                raise NoAnswer
            self._by_paragraph = True
        for size in _growing_sizes(reach):
            earlier = self._collapsed(selection, START)
            earlier.MoveEndpointByUnit(START, CHARACTER, -size)
            if has_start := earlier.CompareEndpoints(START, whole, START) <= 0:
                earlier.MoveEndpointByRange(START, whole, START)
            before = _text_of(earlier, -1)
            if has_start and choosing and len(before) <= reach:
                self._by_paragraph = False
                return before
            *others, paragraph = _BREAK.split(before)
            if has_start or others:
                return str(paragraph)
        raise NoAnswer

    @staticmethod
    def _collapsed(span: Any, end: int) -> Any:
        point = span.Clone()
        point.MoveEndpointByRange(START + END - end, span, end)
        return point


class AutomationField(TextField[RangeText]):
    def __init__(
        self,
        name: str,
        application: str,
        automation: Automation,
        element: Any,
        keyboard: Keyboard,
        write: Callable[[str], None],
    ) -> None:
        """The element is one that `reason_it_is_no_field` has passed."""
        pattern = element.GetCurrentPattern(TEXT_PATTERN).QueryInterface(automation.text_pattern)
        super().__init__(name, application, RangeText(automation, pattern), keyboard)
        self._automation, self._element, self._write = automation, element, write
        aria = dict(pair.partition("=")[::2] for pair in (element.CurrentAriaProperties or "").split(";"))
        self._says_multi_line = element.CurrentControlType == DOCUMENT or aria.get("multiline") == "true"
        attributes = {"class": element.CurrentClassName or "", "id": element.CurrentAutomationId or "", **aria}
        with automation.asking():
            self._off = reason_to_avoid(attributes, page_addresses(automation.client.RawViewWalker, element))
        is_address = aria.get("haspopup") == "listbox" or names_an_address(
            [element.CurrentName or "", attributes["id"]]
        )
        if is_address and not self._says_multi_line:
            self._off = self._off or Off.ADDRESS
        if not self._says_multi_line and names_a_secret(f"{element.CurrentName or ''} {attributes['id']}"):
            self._off = Off.PASSWORD

    def read(self, number: int) -> Snapshot | Off:
        try:
            return super().read(number)
        finally:
            self._text.unsettle()  # It holds more than the snapshot does.

    def _is_in_cell(self, element: Any) -> bool:
        for _ in range(_CELL_DEPTH):
            if not element or element.CurrentControlType == WINDOW:
                return False
            if element.GetCurrentPropertyValue(IS_GRID_ITEM) is True:
                return True
            element = self._automation.client.ControlViewWalker.GetParentElement(element)
        return False

    def _reason_to_stay_off(self) -> Off | None:
        element = self._element
        with self._automation.asking():
            if element.CurrentIsPassword:
                return Off.PASSWORD
            if self._off or not element.CurrentHasKeyboardFocus:
                return self._off or Off.NO_FIELD
            box, selection = element.CurrentBoundingRectangle, self._text.selected_range()
            if min(box.right - box.left, box.bottom - box.top) < SMALLEST_SIDE:
                return Off.CANVAS
            # In the place of an attribute that a provider lacks, there comes an object. At a field's end, Chromium
            # gives that of the page beyond it.
            is_read_only = selection.GetAttributeValue(IS_READ_ONLY)
            if not isinstance(is_read_only, bool) or (is_read_only and element.CurrentControlType == EDIT):
                is_read_only = element.GetCurrentPropertyValue(VALUE_IS_READ_ONLY)
            if is_read_only is not False:
                return Off.NO_FIELD
            is_cell = self._is_in_cell(selection.GetEnclosingElement())
        self.multi_line = self._says_multi_line and not is_cell
        return None

    def _text_at_caret(self) -> RangeText:
        self._text.settle()
        # Some toolkits say of no field that it has several lines. Then a line break shows it.
        self._says_multi_line |= bool(_BREAK.search(self._text.between(0, self._text.caret())))
        return self._text

    def _rectangle(self, offset: int, before: str) -> Rect:
        if caret := self._text.rectangle(before):
            return caret
        with self._automation.asking():
            box = self._element.CurrentBoundingRectangle
        return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)

    def _writer(self) -> TextWriter:
        self._text.unsettle()
        return SelectingWriter(self._text, self._type, self._keyboard.still_working)

    def _type(self, text: str) -> None:
        """Keys go to whatever has the focus, which may have moved since the edit began."""
        with self._automation.asking():
            if not self._element.CurrentHasKeyboardFocus:
                raise NoAnswer
        self._write(text)


def reason_it_is_no_field(element: Any) -> Off | None:
    kind = element.CurrentControlType
    if element.CurrentIsPassword:
        return Off.PASSWORD
    if kind in (WINDOW, PANE) and element.CurrentNativeWindowHandle:
        return Off.MUTE  # Windows speaks for a window that does not.
    if kind == COMBO_BOX:
        return Off.ADDRESS
    if kind not in (EDIT, DOCUMENT):
        return Off.NO_FIELD
    return None if element.GetCurrentPattern(TEXT_PATTERN) else Off.NOT_EDITABLE


def _growing_sizes(most: int) -> Iterator[int]:
    size = _FIRST_READ_CHARACTERS
    while size < most:
        yield size
        size *= 2
    yield most


def _rest_of_paragraph(later: Any, most: int) -> str:
    """From the start of `later`, and no more than `most` characters."""
    for size in _growing_sizes(most):
        text = _text_of(later, size)
        paragraph, *others = _BREAK.split(text, maxsplit=1)
        # The size is in UTF-16 units, or in code points.
        if others or utf16_units(text) < size:
            break
    return str(paragraph)


def _text_of(span: Any, most: int = REACH) -> str:
    """A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later."""
    return whole_letters(span.GetText(most) or "").replace("\u00a0", " ")
