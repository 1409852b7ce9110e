"""What stands above a field: its containers, its window, and the web pages that hold it."""

from typing import NamedTuple

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.web import MOST_ANCESTORS
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible

APPLICATION_ROLE = 75
_WEB_PAGE_ROLE = 95
# The parent of an object that has none.
NULL_PATH = "/org/a11y/atspi/null"
# Chromium's name for a page's address, and Gecko's.
_ADDRESS_NAMES = ("URI", "DocURL")


class Ancestry(NamedTuple):
    """The objects from a field's parent up to its window."""

    # Each one's role, from the parent upwards.
    roles: dict[Accessible, int]
    # The address of every page that holds the field, from the field outwards. A page in a frame has its own.
    addresses: list[str]

    @property
    def window(self) -> Accessible | None:
        return next(reversed(self.roles), None)


def ancestry_of(bus: AccessibilityBus, field: Accessible, is_in_browser: bool) -> Ancestry:
    """Walks up from the field.

    Raises NoAnswer unless every page was seen, since the one that was missed may be a password manager's.
    """
    roles: dict[Accessible, int] = {}
    addresses = _own_address(bus, field, bus.call(field, "Accessible.GetRole"), is_in_browser)
    ancestor = field
    for _ in range(MOST_ANCESTORS):
        ancestor = parent_of(bus, ancestor)
        if not ancestor.bus_name or ancestor.path == NULL_PATH:
            if is_in_browser or addresses:  # A frame that is not yet joined to the page around it.
                raise NoAnswer
            return Ancestry(roles, addresses)
        role = bus.call(ancestor, "Accessible.GetRole")
        if role == APPLICATION_ROLE:
            return Ancestry(roles, addresses)
        roles[ancestor] = role
        addresses += _own_address(bus, ancestor, role, is_in_browser)
    raise NoAnswer


def parent_of(bus: AccessibilityBus, target: Accessible) -> Accessible:
    return Accessible(*bus.get(target, "Accessible.Parent"))


def children_of(bus: AccessibilityBus, target: Accessible) -> list[Accessible]:
    return [Accessible(*child) for child in bus.call(target, "Accessible.GetChildren")]


def has_interface(bus: AccessibilityBus, target: Accessible, interface: str) -> bool:
    return any(name.endswith(f".{interface}") for name in bus.call(target, "Accessible.GetInterfaces"))


def _own_address(bus: AccessibilityBus, target: Accessible, role: int, is_in_browser: bool) -> list[str]:
    """Returns the object's address if it is a page, and else an empty list."""
    # A page may give itself another role, as with <body role="dialog">.
    if role != _WEB_PAGE_ROLE and not (is_in_browser and has_interface(bus, target, "Document")):
        return []
    for name in _ADDRESS_NAMES:
        if address := bus.call(target, "Document.GetAttributeValue", "s", name):
            return [address]
    if role == _WEB_PAGE_ROLE:
        raise NoAnswer
    return []
