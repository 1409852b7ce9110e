"""Fields as UI Automation shows them: what it tells of each, and how one is edited."""

from collections.abc import Callable, Iterator
from typing import Any

from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.surroundings import Outside
from assistant.desktop.core.text import EditInterrupted
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.automation_node import AutomationNode, bounds_of
from assistant.desktop.windows.automation_text import LINE_BREAK, RangeText, letter_before
from assistant.desktop.windows.pages import page_addresses
from assistant.desktop.windows.uia import (
    BROWSERS,
    COMBO_BOX,
    DOCUMENT,
    EDIT,
    FIREFOX,
    GROUP,
    IS_GRID_ITEM,
    IS_READ_ONLY,
    PANE,
    TEXT,
    TEXT_PATTERN,
    VALUE_IS_READ_ONLY,
    WINDOW,
)
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.snapshot import Rect

# A cell is no further than this above the text in it.
_MOST_LEVELS_TO_CELL = 3


def element_facts(element: Any) -> Iterator[Facts]:
    """Gathers whether the focused element is a text field at all."""
    control_type = element.CurrentControlType
    yield Facts(is_password=bool(element.CurrentIsPassword))
    # Windows answers for a window that does not, with an element that is only that window.
    is_bare_window = control_type in (WINDOW, PANE) and bool(element.CurrentNativeWindowHandle)
    yield Facts(
        shares_text=not is_bare_window,
        is_text_field=control_type in (EDIT, DOCUMENT, COMBO_BOX) or _is_editor_without_role(element),
        has_own_list=control_type == COMBO_BOX,
    )
    yield Facts(supports_edits=bool(element.GetCurrentPattern(TEXT_PATTERN)))


class AutomationAccess:
    """The `TextAccess` of a UI Automation element. It is edited by selecting a word and typing over it."""

    def __init__(
        self, automation: Automation, element: Any, keyboard: Keyboard, type_text: Callable[[str], None]
    ) -> None:
        self._automation = automation
        self._element = element
        self._keyboard = keyboard
        self._type_text = type_text
        pattern = element.GetCurrentPattern(TEXT_PATTERN).QueryInterface(automation.text_pattern)
        self._text = RangeText(automation, pattern)
        aria = _aria_properties(element)
        self._has_no_role = _is_editor_without_role(element)
        self._has_several_lines = self._is_made_for_several_lines(aria)
        # It also depends on whether the caret is in a cell, so it is set before each read.
        self.is_multi_line = False
        self.is_in_cell = False
        with automation.asking():
            self.page_addresses = page_addresses(automation.client.RawViewWalker, element)
        self._lasting_reason = reason_to_stay_off(self._lasting_facts(aria))

    def facts(self) -> Iterator[Facts]:
        element = self._element
        with self._automation.asking():
            yield Facts(is_password=bool(element.CurrentIsPassword), known_reason=self._lasting_reason)
            yield Facts(has_focus=bool(element.CurrentHasKeyboardFocus))
            bounds = bounds_of(element)
            selection = self._text.selected_range()
            yield Facts(shorter_side_px=min(bounds.width, bounds.height))
            yield Facts(is_editable=self._is_editable_at(selection))
            self.is_in_cell = self._is_in_cell(selection.GetEnclosingElement())
        self.is_multi_line = self._has_several_lines and not self.is_in_cell

    def text_at_caret(self) -> RangeText:
        self._text.cache()
        # Some toolkits say of no field that it has several lines. Then a line break shows it.
        if LINE_BREAK.search(self._text.between(0, self._text.caret())):
            self._has_several_lines = True
        return self._text

    def forget_text(self) -> None:
        """Drops what was read for a snapshot, which is more than the snapshot holds."""
        self._text.drop_cache()

    def outside_of(self, text: RangeText) -> Outside:
        return Outside(
            text.earlier_paragraphs(), text.later_paragraphs(), AutomationNode(self._automation, self._element)
        )

    def caret_rectangle(self, text: RangeText, offset: int, before: str) -> Rect:
        if caret := text.caret_rectangle(before):
            return caret
        with self._automation.asking():
            return bounds_of(self._element)

    def writer(self, text: RangeText) -> TextWriter:
        text.drop_cache()
        return SelectingWriter(text, self._type_if_focused, self._keyboard.still_working)

    def _is_made_for_several_lines(self, aria: dict[str, str]) -> bool:
        """Chromium says so of every rich editor that does not deny it. Firefox says so of no field."""
        element = self._element
        if element.CurrentControlType == DOCUMENT or aria.get("multiline") == "true":
            return True
        if element.CurrentFrameworkId != FIREFOX:
            return False
        first_child = self._automation.client.RawViewWalker.GetFirstChildElement(element)
        if first_child and first_child.CurrentAriaRole == "paragraph":
            return True
        return bool(element.CurrentControlType == GROUP)

    def _lasting_facts(self, aria: dict[str, str]) -> Facts:
        element = self._element
        attributes = {"class": element.CurrentClassName or "", "id": element.CurrentAutomationId or "", **aria}
        names = [element.CurrentName or "", attributes["id"]]
        return Facts(
            is_multi_line=self._has_several_lines,
            labels=names,
            attributes=attributes,
            page_addresses=self.page_addresses,
            purpose_names=names,
            has_own_list=aria.get("haspopup") == "listbox" and not self._has_several_lines,
        )

    def _is_editable_at(self, selection: Any) -> bool:
        is_read_only = selection.GetAttributeValue(IS_READ_ONLY)
        if self._has_no_role and is_read_only is not False:  # It has no Value pattern to ask instead.
            return letter_before(selection).GetAttributeValue(IS_READ_ONLY) is False
        # In the place of an attribute that a provider lacks, there comes an object. At a field's end, Chromium
        # gives that of the page beyond it.
        if not isinstance(is_read_only, bool) or (is_read_only and self._element.CurrentControlType == EDIT):
            is_read_only = self._element.GetCurrentPropertyValue(VALUE_IS_READ_ONLY)
        return is_read_only is False

    def _is_in_cell(self, element: Any) -> bool:
        for _ in range(_MOST_LEVELS_TO_CELL):
            if not element or element.CurrentControlType == WINDOW:
                return False
            if element.GetCurrentPropertyValue(IS_GRID_ITEM) is True:
                return True
            element = self._automation.client.ControlViewWalker.GetParentElement(element)
        return False

    def _type_if_focused(self, text: str) -> None:
        """Keys go to whatever has the focus, which may have moved since the edit began."""
        with self._automation.asking():
            if not self._element.CurrentHasKeyboardFocus:
                raise EditInterrupted(EditFailure.FOCUS_LEFT)
        self._type_text(text)


def _is_editor_without_role(element: Any) -> bool:
    """A contenteditable with no role keeps its tag's control type. The Text pattern tells it from a plain <div>."""
    if element.CurrentControlType not in (GROUP, TEXT) or element.CurrentFrameworkId not in BROWSERS:
        return False
    return bool(element.GetCurrentPattern(TEXT_PATTERN))


def _aria_properties(element: Any) -> dict[str, str]:
    """They come as one string, such as "readonly=false;multiline=true"."""
    properties = {}
    for pair in (element.CurrentAriaProperties or "").split(";"):
        name, _, value = pair.partition("=")
        properties[name] = value
    return properties
