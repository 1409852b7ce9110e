"""Finds the web pages that hold a field, through UI Automation."""

from typing import Any

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.web import MOST_ANCESTORS
from assistant.desktop.windows.uia import BROWSERS, DOCUMENT, FIREFOX, VALUE, VALUE_IS_READ_ONLY, WINDOW

# Chromium's id for each page's root.
_PAGE_ID = "RootWebArea"


def page_addresses(walker: Any, field: Any) -> list[str] | None:
    """Returns the address of each page from the field outwards, or None if the field lies too deep.

    Raises NoAnswer if an address is missing.

    Both Chromium and Firefox give a page's address as its value. Control types do not tell where pages begin or end:
    a web dialog is a Window, a presentational frame's page is a Group, and Firefox's takes the role of its body.
    """
    addresses: list[str] = []
    element = field
    for _ in range(MOST_ANCESTORS):
        is_native = bool(element.CurrentNativeWindowHandle)
        if is_native and element.CurrentControlType == WINDOW:
            return _unless_missing(addresses, field)
        if address := address_of(element, is_field=element is field):
            addresses.append(address)
        element = walker.GetParentElement(element)
        if not element:
            if not is_native:  # The way up ends at the desktop, unless the tree has changed under us.
                raise NoAnswer
            return _unless_missing(addresses, field)
    return None


def _unless_missing(addresses: list[str], field: Any) -> list[str]:
    """Firefox marks no page's root, so there a missing address shows only where none was found."""
    if not addresses and field.CurrentFrameworkId == FIREFOX:
        raise NoAnswer
    return addresses


def address_of(element: Any, is_field: bool) -> str:
    """Returns what may be the element's address as a page, or "" if it is none."""
    if element.CurrentAutomationId == _PAGE_ID:
        address = element.GetCurrentPropertyValue(VALUE)
        if not address:
            raise NoAnswer
        return str(address)
    is_page = element.CurrentControlType == DOCUMENT and element.CurrentFrameworkId in BROWSERS
    # The value of any other field is its whole text, which is not to be read.
    if not is_page and (is_field or element.GetCurrentPropertyValue(VALUE_IS_READ_ONLY) is False):
        return ""
    return str(element.GetCurrentPropertyValue(VALUE) or "")
