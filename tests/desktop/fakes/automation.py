"""A stand-in for UI Automation. As in a browser, a range can move out of its field, into the page around it."""

from types import SimpleNamespace

from assistant.desktop.windows.automation import Automation
from tests.desktop.fakes.field import Field

PAGE = "Words of the page. "
EDIT = 50004
BUTTON = 50000
DOCUMENT = 50030
GROUP = 50026
TEXT = 50020
WINDOW = 50032
PANE = 50033
IS_GRID_ITEM = 30029
VALUE = 30045
VALUE_IS_READ_ONLY = 30046
ANNOTATION_TYPES = 40031
SPELLING_ERROR = 60001
DELETION = 60012


class Gone(Exception):
    """The stand-in for comtypes.COMError."""


class Range:
    """A stretch of an element's text. As in UI Automation, its start is the end number 0."""

    def __init__(self, element, start, end):
        self._element = element
        self.ends = [start, end]

    def Clone(self):
        return Range(self._element, *self.ends)

    def CompareEndpoints(self, mine, other, its):
        return self.ends[mine] - other.ends[its]

    def MoveEndpointByRange(self, mine, other, its):
        self._put(mine, other.ends[its])

    def MoveEndpointByUnit(self, end, unit, count):
        old = self.ends[end]
        length = len(self._element.field.text)
        self._element.steps += abs(count)
        self._put(end, max(-len(PAGE), min(old + count, length + len(PAGE))))
        return self.ends[end] - old

    def GetText(self, most):
        start, end = (len(PAGE) + at for at in self.ends)
        text = (PAGE + self._element.field.text + PAGE)[start:end]
        if most >= 0:
            text = text[:most]
        self._element.given.append(text)
        return text

    def GetAttributeValue(self, attribute):
        if attribute == ANNOTATION_TYPES:  # As in Word, a range has those of any of its letters.
            return (SPELLING_ERROR, DELETION) if self._element.field.is_struck(*self.ends) else (SPELLING_ERROR,)
        # As in Chromium, the answer at the field's end is that of the page beyond it.
        return self._element.is_read_only or not 0 <= self.ends[0] < len(self._element.field.text)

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
    """An element that shows a fake field. It counts the `steps` that its ranges have moved by."""

    CurrentControlType = EDIT
    CurrentHasKeyboardFocus = True
    CurrentNativeWindowHandle = 0
    CurrentClassName = None
    CurrentAutomationId = None
    CurrentFrameworkId = "Chrome"
    CurrentBoundingRectangle = SimpleNamespace(left=10, top=20, right=410, bottom=110)
    CurrentAriaRole = ""
    CurrentIsOffscreen = False
    parent = None
    children = ()
    has_text_pattern = True
    value = ""
    is_read_only = False
    is_cell = False
    is_gone = False
    steps = 0

    def __init__(self, field, **properties):
        self.field = field
        self.CurrentIsPassword = field.is_secret
        self.CurrentName = field.label
        self.CurrentAriaProperties = f"readonly=false;multiline={str(field.multi_line).lower()}"
        # Each text that it has handed out.
        self.given = []
        vars(self).update(properties)
        for child in self.children:
            child.parent = self

    @property
    def DocumentRange(self):
        return Range(self, 0, len(self.field.text))

    def GetCurrentPattern(self, pattern):
        return SimpleNamespace(QueryInterface=lambda interface: self) if self.has_text_pattern else None

    def GetCurrentPropertyValue(self, number):
        lacks_value_pattern = self.CurrentControlType in (GROUP, TEXT)
        is_read_only = self.is_read_only or lacks_value_pattern
        return {IS_GRID_ITEM: self.is_cell, VALUE: self.value, VALUE_IS_READ_ONLY: is_read_only}[number]

    def GetSelection(self):
        if self.is_gone:
            raise Gone
        return SimpleNamespace(Length=1, GetElement=lambda index: Range(self, *self.field.selection))


def ancestor(kind, parent, **properties):
    """Returns a container. Without the Value pattern, its value is empty and counts as read-only."""
    return Element(Field(), CurrentControlType=kind, parent=parent, is_read_only=True, **properties)


def _parent_of(element):
    if element.parent is Gone:
        raise Gone
    return element.parent


def _sibling_of(element, step):
    siblings = [None, *element.parent.children, None]
    return siblings[siblings.index(element) + step] if element in siblings else None


DESKTOP = ancestor(PANE, None, CurrentNativeWindowHandle=1)
NATIVE_WINDOW = ancestor(WINDOW, DESKTOP, CurrentNativeWindowHandle=9)
Element.parent = NATIVE_WINDOW
_WALKER = SimpleNamespace(
    GetParentElement=_parent_of,
    GetFirstChildElement=lambda element: next(iter(element.children), None),
    GetLastChildElement=lambda element: next(reversed(element.children), None),
    GetNextSiblingElement=lambda element: _sibling_of(element, 1),
    GetPreviousSiblingElement=lambda element: _sibling_of(element, -1),
)
AUTOMATION = Automation(SimpleNamespace(ControlViewWalker=_WALKER, RawViewWalker=_WALKER), None, (Gone,))
