"""macOS's accessibility API (AX), with its error codes turned into None or NoAnswer.

An element is an application, a window or a widget. It has attributes with names such as "AXRole".
"""

import math
from collections.abc import Sequence
from typing import Any

import ApplicationServices as Services

from assistant.desktop.core.text import NoAnswer
from assistant.protocol.snapshot import Rect

# An application that takes longer than this to answer is left alone.
CALL_TIMEOUT_S = 0.5
_NO_SUCH_ATTRIBUTE = (Services.kAXErrorNoValue, Services.kAXErrorAttributeUnsupported, Services.kAXErrorNotImplemented)


def _system_wide_element() -> Any:
    element = Services.AXUIElementCreateSystemWide()
    Services.AXUIElementSetMessagingTimeout(element, CALL_TIMEOUT_S)  # On this element, it holds for all.
    return element


def application(process: int) -> Any:
    """Returns the element of the application with this process id."""
    return Services.AXUIElementCreateApplication(process)


def get(element: Any, attribute: str, strictly: bool = False) -> Any:
    """Returns an attribute's value, or None if the element has no such attribute. Raises NoAnswer for other errors.

    TextEdit answers with a plain failure for an attribute that it lacks. So that gives None too, unless `strictly`.
    """
    error, value = Services.AXUIElementCopyAttributeValue(element, attribute, None)
    if not error:
        return value
    if error in _NO_SUCH_ATTRIBUTE or (error == Services.kAXErrorFailure and not strictly):
        return None
    raise NoAnswer


def put(element: Any, attribute: str, value: Any) -> None:
    """Sets an attribute. Applications report success when they have done nothing, so callers must read it back."""
    Services.AXUIElementSetAttributeValue(element, attribute, value)


def can_put(element: Any, attribute: str) -> bool:
    error, is_settable = Services.AXUIElementIsAttributeSettable(element, attribute, None)
    return not error and bool(is_settable)


def for_range(element: Any, attribute: str, start: int, end: int) -> Any:
    """Returns an attribute of a range of the element's text, such as "AXStringForRange"."""
    value = get_for(element, attribute, span(start, end))
    if value is None:
        raise NoAnswer
    return value


def get_for(element: Any, attribute: str, parameter: Any) -> Any:
    """Returns the value of an attribute that takes a parameter, or None. Raises NoAnswer if no reply comes."""
    error, value = Services.AXUIElementCopyParameterizedAttributeValue(element, attribute, parameter, None)
    if error == Services.kAXErrorCannotComplete:
        raise NoAnswer
    return None if error else value


def focused_element(process: int) -> Any:
    return get(application(process), "AXFocusedUIElement")


def process_of(element: Any) -> int:
    error, process = Services.AXUIElementGetPid(element, None)
    if error:
        raise NoAnswer
    return int(process)


def has_keyboard(process: int) -> bool:
    """Whether no other application is known to have the keyboard. A browser that is not yet woken gives no answer."""
    try:
        focused = get(_system_wide_element(), "AXFocusedApplication")
        return focused is None or process_of(focused) == process
    except NoAnswer:
        return True


def span(start: int, end: int) -> Any:
    """Returns the AX value for a range of text."""
    return Services.AXValueCreate(Services.kAXValueCFRangeType, (start, end - start))


def ends_of(value: Any) -> tuple[int, int]:
    """Returns the start and the end of an AX value that holds a range."""
    start, length = _unwrapped(value, Services.kAXValueCFRangeType)
    return start, start + length


def rectangle_of(value: Any) -> Rect:
    """Returns the rectangle in an AX value. It is in points, from the top left of the main screen."""
    corner, size = _unwrapped(value, Services.kAXValueCGRectType)
    return _rectangle(corner, size)


def bounds(element: Any) -> Rect:
    """Returns the element's own rectangle on the screen."""
    corner = _unwrapped(get(element, "AXPosition"), Services.kAXValueCGPointType)
    size = _unwrapped(get(element, "AXSize"), Services.kAXValueCGSizeType)
    return _rectangle(corner, size)


def _rectangle(corner: Sequence[float], size: Sequence[float]) -> Rect:
    if not all(map(math.isfinite, (*corner, *size))):  # Chromium gives NaN for text that is not laid out.
        raise NoAnswer
    return Rect(*(round(number) for number in (*corner, *size)))


def _unwrapped(value: Any, kind: int) -> Any:
    """Returns the content of an AX value. Raises NoAnswer if there is none, or if it is of another kind."""
    if value is None:
        raise NoAnswer
    is_that_kind, content = Services.AXValueGetValue(value, kind, None)
    if not is_that_kind:
        raise NoAnswer
    return content
