"""Elements of the accessibility API."""

import math
from collections.abc import Sequence
from typing import Any

import ApplicationServices as Services

from assistant.desktop.core.text import NoAnswer
from assistant.protocol.desktop import Rect

# Seconds. An application that takes longer to answer is left alone.
PATIENCE = 0.5
_LACKING = (Services.kAXErrorNoValue, Services.kAXErrorAttributeUnsupported, Services.kAXErrorNotImplemented)


def system_wide() -> Any:
    element = Services.AXUIElementCreateSystemWide()
    Services.AXUIElementSetMessagingTimeout(element, PATIENCE)  # On this element, it holds for all.
    return element


def application(process: int) -> Any:
    return Services.AXUIElementCreateApplication(process)


def get(element: Any, attribute: str, strictly: bool = False) -> Any:
    """None if the element has no such attribute. Unless `strictly`, a plain failure means that, as in TextEdit."""
    error, value = Services.AXUIElementCopyAttributeValue(element, attribute, None)
    if error and error not in _LACKING and (strictly or error != Services.kAXErrorFailure):
        raise NoAnswer
    return None if error else value


def put(element: Any, attribute: str, value: Any) -> None:
    """Applications say that they did it when they did not, so callers read the result."""
    Services.AXUIElementSetAttributeValue(element, attribute, value)


def can_put(element: Any, attribute: str) -> bool:
    error, can = Services.AXUIElementIsAttributeSettable(element, attribute, None)
    return not error and bool(can)


def for_range(element: Any, attribute: str, start: int, end: int) -> Any:
    error, value = Services.AXUIElementCopyParameterizedAttributeValue(element, attribute, span(start, end), None)
    if error:
        raise NoAnswer
    return value


def process_of(element: Any) -> int:
    error, process = Services.AXUIElementGetPid(element, None)
    if error:
        raise NoAnswer
    return int(process)


def has_keyboard(process: int) -> bool:
    """False only if another application is known to have it. A browser that is not yet woken gives no answer."""
    try:
        focused = get(system_wide(), "AXFocusedApplication")
        return focused is None or process_of(focused) == process
    except NoAnswer:
        return True


def span(start: int, end: int) -> Any:
    return Services.AXValueCreate(Services.kAXValueCFRangeType, (start, end - start))


def ends_of(value: Any) -> tuple[int, int]:
    start, length = _unwrapped(value, Services.kAXValueCFRangeType)
    return start, start + length


def rectangle_of(value: Any) -> Rect:
    """In points, from the top left of the main screen."""
    corner, size = _unwrapped(value, Services.kAXValueCGRectType)
    return _rectangle(corner, size)


def bounds(element: Any) -> Rect:
    corner = _unwrapped(get(element, "AXPosition"), Services.kAXValueCGPointType)
    size = _unwrapped(get(element, "AXSize"), Services.kAXValueCGSizeType)
    return _rectangle(corner, size)


def _rectangle(corner: Sequence[float], size: Sequence[float]) -> Rect:
    if not all(map(math.isfinite, (*corner, *size))):  # Chromium gives NaN for text that is not laid out.
        raise NoAnswer
    return Rect(*(round(number) for number in (*corner, *size)))


def _unwrapped(value: Any, kind: int) -> Any:
    is_that_kind, content = Services.AXValueGetValue(value, kind, None) if value is not None else (False, None)
    if not is_that_kind:
        raise NoAnswer
    return content
