"""An element of UI Automation, as a node in a walk through its window."""

from collections.abc import Iterator
from typing import Any

from assistant.desktop.core.hooked.reading import as_typed
from assistant.desktop.core.node import UNREAD_ARIA_ROLES, Description, Direction, Node, Role
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.windows import uia
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.automation_text import end_of_text
from assistant.desktop.windows.pages import address_of
from assistant.protocol.snapshot import Rect
from assistant.protocol.surroundings import MOST_MESSAGE_CHARACTERS

_CONTAINER_TYPES = (uia.GROUP, uia.PANE, uia.LIST, uia.TABLE, uia.DATA_GRID, uia.TOOL_BAR, uia.CUSTOM)
# Where one of these has no children, its name is its text.
_PROSE_TYPES = (uia.TEXT, uia.HYPERLINK, uia.LIST_ITEM, uia.DATA_ITEM)
_BLOCK_ARIA_ROLES = ("paragraph", "heading")
# The classes of the controls of Windows Terminal, which have the type of a text.
_TERMINAL_CLASSES = ("TermControl", "TermControl2", "WPFTermControl")


class AutomationNode:
    """The `Node` of an element, in the raw view."""

    def __init__(self, automation: Automation, element: Any) -> None:
        self._automation = automation
        self._walker = automation.client.RawViewWalker
        self._element = element

    def describe(self) -> Description:
        element = self._element
        with self._automation.asking():
            if not self._walker.GetParentElement(element):
                return Description(Role.ROOT)
            if element.CurrentIsPassword or self._is_hidden() or self._is_shunned():
                return Description(Role.UNREAD)
            control_type = element.CurrentControlType
            if control_type == uia.EDIT:
                return Description(Role.ONE_LINE_FIELD)
            is_web = element.CurrentFrameworkId in uia.BROWSERS
            if control_type == uia.WINDOW or (is_web and control_type != uia.HYPERLINK and self._is_page()):
                return Description(Role.BOUNDARY)
            if control_type not in (*_CONTAINER_TYPES, *_PROSE_TYPES, uia.DOCUMENT):
                return Description(Role.UNREAD)
            runs_on = control_type in (uia.TEXT, uia.HYPERLINK) and element.CurrentAriaRole not in _BLOCK_ARIA_ROLES
            return Description(Role.INLINE if is_web and runs_on else Role.BLOCK, self._is_editable())

    def label(self) -> str:
        with self._automation.asking():
            return str(self._element.CurrentName or "")

    def box(self) -> Rect:
        with self._automation.asking():
            return bounds_of(self._element)

    def parent(self) -> Node | None:
        with self._automation.asking():
            parent = self._walker.GetParentElement(self._element)
        return AutomationNode(self._automation, parent) if parent else None

    def parts(self, direction: Direction, beyond: Node | None = None) -> Iterator[Node | str]:
        assert beyond is None or isinstance(beyond, AutomationNode)
        walker = self._walker
        is_later = direction is Direction.LATER
        first_of = walker.GetFirstChildElement if is_later else walker.GetLastChildElement
        next_of = walker.GetNextSiblingElement if is_later else walker.GetPreviousSiblingElement
        with self._automation.asking():
            control_type = self._element.CurrentControlType
            if not beyond and control_type in (uia.EDIT, uia.DOCUMENT):
                yield self._own_text()
                return
            child = next_of(beyond._element) if beyond else first_of(self._element)
            if not (beyond or child) and control_type in _PROSE_TYPES:
                yield as_typed(self._element.CurrentName)
            while child:
                yield AutomationNode(self._automation, child)
                child = next_of(child)

    def _own_text(self) -> str:
        pattern = self._element.GetCurrentPattern(uia.TEXT_PATTERN)
        if not pattern:
            return ""
        return end_of_text(pattern.QueryInterface(self._automation.text_pattern), MOST_MESSAGE_CHARACTERS)

    def _is_hidden(self) -> bool:
        """WPF keeps a collapsed panel in the tree. What is only scrolled out of sight has a size."""
        return bool(self._element.CurrentIsOffscreen) and bounds_of(self._element).width <= 0

    def _is_shunned(self) -> bool:
        element = self._element
        if element.CurrentAriaRole in UNREAD_ARIA_ROLES or element.CurrentClassName in _TERMINAL_CLASSES:
            return True
        attributes = {"class": element.CurrentClassName or "", "id": element.CurrentAutomationId or ""}
        return reason_to_stay_off(Facts(attributes=attributes)) is not None

    def _is_page(self) -> bool:
        return self._element.CurrentControlType == uia.DOCUMENT or bool(address_of(self._element, is_field=False))

    def _is_editable(self) -> bool:
        pattern = self._element.GetCurrentPattern(uia.TEXT_PATTERN)
        if not pattern:
            return False
        text = pattern.QueryInterface(self._automation.text_pattern).DocumentRange
        return text.GetAttributeValue(uia.IS_READ_ONLY) is not True


def bounds_of(element: Any) -> Rect:
    box = element.CurrentBoundingRectangle
    return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)
