"""Fields as UI Automation shows them: those of browsers, Office, Qt and Windows' newer toolkits.

This has run only against a fake. The numbers are those of UIAutomationClient.h.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import regex

from assistant.desktop.editing import Pen, SelectingPen
from assistant.desktop.field import TextField
from assistant.desktop.heard import Keyboard
from assistant.desktop.rules import SMALLEST_SIDE
from assistant.desktop.text import NoAnswer, whole_letters
from assistant.engine.desktop import Off, Rect
from assistant.storage.applications import names_a_secret, reason_to_avoid_field
from assistant.text.sentences import LINE_BREAKS

COMBO_BOX, EDIT, DOCUMENT, WINDOW, PANE = 50003, 50004, 50030, 50032, 50033
TEXT_PATTERN, IS_READ_ONLY = 10014, 40015
IS_GRID_ITEM, VALUE, VALUE_IS_READ_ONLY = 30029, 30045, 30046
START, END, CHARACTER = 0, 1, 0
MOST_ANCESTORS = 60
# Ranges have no offsets. So a text begins where its document does if that is this near, and else with its paragraph.
REACH = 4000
# An edit may add this much.
_SLACK = 500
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
        before, *rest = self._read()
        whole, anchor = "".join((before, *rest)), len(before)
        with self._automation.asking():
            target = self._collapsed(self.selected_range(), START)
            # Providers step by letters as people see them, or by code units. A wrong guess shows in the text.
            steps = _letters(whole[min(start, anchor) : max(start, anchor)])
            if start != anchor:
                target.MoveEndpointByUnit(*((START, CHARACTER, -steps) if start < anchor else (END, CHARACTER, steps)))
            target = self._collapsed(target, START if start < anchor else END)
            target.MoveEndpointByUnit(END, CHARACTER, _letters(whole[start:end]))
            if _text_of(target) == whole[start:end]:
                target.Select()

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

    def _look(self, choosing: bool) -> tuple[str, str, str]:
        """The text before the selection, in it, and after it."""
        reach = REACH + _SLACK * (not choosing)
        with self._automation.asking():
            selection, whole = self.selected_range(), self._pattern.DocumentRange
            # A browser steps slowly, and on into the page around the field. So the field's own ends come first.
            earlier, later = whole.Clone(), whole.Clone()
            earlier.MoveEndpointByRange(END, selection, START)
            later.MoveEndpointByRange(START, selection, END)
            before, selected, after = _text_of(earlier, reach + 1), _text_of(selection), _text_of(later)
            if not (has_start := len(before) <= reach):
                earlier = self._collapsed(selection, START)
                earlier.MoveEndpointByUnit(START, CHARACTER, -reach)
                if has_start := earlier.CompareEndpoints(START, whole, START) <= 0:
                    earlier.MoveEndpointByRange(START, whole, START)
                before = _text_of(earlier, -1)
        self._by_paragraph = not has_start if choosing else self._by_paragraph
        if self._by_paragraph:
            *others, before = _BREAK.split(before)
            has_start = has_start or bool(others)
        if not has_start:
            raise NoAnswer
        return before, selected, _BREAK.split(after, maxsplit=1)[0]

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
        # A browser gives a page's address as its document's value.
        documents = [each for each in self._outwards(element) if each.CurrentControlType == DOCUMENT]
        pages = [str(page.GetCurrentPropertyValue(VALUE)) for page in documents if page is not element]
        reasons = [reason_to_avoid_field(attributes | {"uri": page}) for page in ("", *pages)]
        if not self._says_multi_line and aria.get("haspopup") == "listbox":
            reasons.append("address")
        self._off = next((Off[reason.upper()] for reason in reasons if reason), None)
        if not self._says_multi_line and names_a_secret(f"{element.CurrentName or ''} {attributes['id']}"):
            self._off = Off.PASSWORD

    def _outwards(self, element: Any) -> Iterator[Any]:
        """The element and its ancestors, inside their window."""
        for _ in range(MOST_ANCESTORS):
            if not element or element.CurrentControlType == WINDOW:
                return
            yield element
            element = self._automation.client.ControlViewWalker.GetParentElement(element)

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
            around = itertools.islice(self._outwards(selection.GetEnclosingElement()), _CELL_DEPTH)
            is_cell = any(each.GetCurrentPropertyValue(IS_GRID_ITEM) is True for each in around)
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

    def _pen(self) -> Pen:
        self._text.unsettle()
        return SelectingPen(self._text, self._write, self._keyboard.still_working)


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


def _letters(text: str) -> int:
    return len(regex.findall(r"\X", text))


def _text_of(span: Any, most: int = REACH) -> str:
    """A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later."""
    return whole_letters(span.GetText(most) or "").replace("\u00a0", " ")
