"""Stands in for UI Automation. As in a browser, a range can move out of its field, into the page around it."""

from types import SimpleNamespace

from assistant.desktop.windows.automation import Automation
from tests.desktop.fakes.field import Field

PAGE = "Words of the page. "
EDIT, DOCUMENT, GROUP, WINDOW, PANE = 50004, 50030, 50026, 50032, 50033
ANNOTATION_TYPES, SPELLING_ERROR, DELETION = 40031, 60001, 60012


class Gone(Exception):
    """comtypes.COMError."""


class Range:
    def __init__(self, element, start, end):
        self._element, self.ends = element, [start, end]

    def Clone(self):
        return Range(self._element, *self.ends)

    def CompareEndpoints(self, mine, other, its):
        return self.ends[mine] - other.ends[its]

    def MoveEndpointByRange(self, mine, other, its):
        self._put(mine, other.ends[its])

    def MoveEndpointByUnit(self, end, unit, count):
        old, length = self.ends[end], len(self._element.field.text)
        self._element.steps += abs(count)
        self._put(end, max(-len(PAGE), min(old + count, length + len(PAGE))))
        return self.ends[end] - old

    def GetText(self, most):
        start, end = (len(PAGE) + at for at in self.ends)
        text = (PAGE + self._element.field.text + PAGE)[start:end][: None if most < 0 else most]
        self._element.given.append(text)
        return text

    def GetAttributeValue(self, attribute):
        if attribute == ANNOTATION_TYPES:  # As in Word, a range has those of any of its letters.
            return (SPELLING_ERROR, DELETION) if self._element.field.is_struck(*self.ends) else (SPELLING_ERROR,)
        return self._element.is_read_only or self.ends[1] == len(self._element.field.text)

    def GetBoundingRectangles(self):
        start, end = self.ends
        return (10.0 + 7 * start, 20.0, 7.0 * (end - start), 16.0) if start < end else ()

    def GetEnclosingElement(self):
        return self._element

    def Select(self):
        assert 0 <= self.ends[0] <= self.ends[1] <= len(self._element.field.text)
        self._element.field.select(*self.ends)

    def _put(self, end, place):
        """An end that passes the other takes it along."""
        self.ends[end] = place
        if self.ends[0] > self.ends[1]:
            self.ends = [place, place]


class Element:
    CurrentControlType, CurrentHasKeyboardFocus, CurrentNativeWindowHandle = EDIT, True, 0
    CurrentClassName = CurrentAutomationId = None
    CurrentFrameworkId = "Chrome"
    CurrentBoundingRectangle = SimpleNamespace(left=10, top=20, right=410, bottom=110)
    parent, value, is_read_only, is_cell, is_gone, steps = None, "", False, False, False, 0

    def __init__(self, field, **properties):
        self.field, self.CurrentIsPassword, self.CurrentName = field, field.is_secret, field.label
        self.CurrentAriaProperties = f"readonly=false;multiline={str(field.multi_line).lower()}"
        # Each text that it has handed out.
        self.given = []
        vars(self).update(properties)

    @property
    def DocumentRange(self):
        return Range(self, 0, len(self.field.text))

    def GetCurrentPattern(self, pattern):
        return SimpleNamespace(QueryInterface=lambda interface: self)

    def GetCurrentPropertyValue(self, number):
        return {30029: self.is_cell, 30045: self.value, 30046: self.is_read_only}[number]

    def GetSelection(self):
        if self.is_gone:
            raise Gone
        return SimpleNamespace(Length=1, GetElement=lambda index: Range(self, *self.field.selection))


def ancestor(kind, parent, **properties):
    """A container. Without the Value pattern, its value is empty and counts as read-only."""
    return Element(Field(), CurrentControlType=kind, parent=parent, is_read_only=True, **properties)


def _parent_of(element):
    if element.parent is Gone:
        raise Gone
    return element.parent


DESKTOP = ancestor(PANE, None, CurrentNativeWindowHandle=1)
Element.parent = NATIVE_WINDOW = ancestor(WINDOW, DESKTOP, CurrentNativeWindowHandle=9)
_WALKER = SimpleNamespace(GetParentElement=_parent_of)
AUTOMATION = Automation(SimpleNamespace(ControlViewWalker=_WALKER, RawViewWalker=_WALKER), None, (Gone,))
