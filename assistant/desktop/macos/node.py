"""An accessibility element, as a node in a walk through its window."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any

from assistant.desktop.core.hooked.reading import as_typed
from assistant.desktop.core.node import Description, Direction, Node, Role
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.macos import ax
from assistant.desktop.macos.element_text import ElementText
from assistant.protocol.snapshot import NOWHERE, Rect
from assistant.protocol.surroundings import MOST_MESSAGE_CHARACTERS

WEB_AREA = "AXWebArea"
_NAMING_ATTRIBUTES = ("AXTitle", "AXDescription", "AXPlaceholderValue", "AXDOMIdentifier")
_BOUNDARY_ROLES = ("AXWindow", "AXSheet", "AXPopover", WEB_AREA)
_BOUNDARY_SUBROLES = ("AXApplicationDialog", "AXApplicationAlertDialog")
_BLOCK_ROLES = (
    "AXGroup",
    "AXList",
    "AXHeading",
    "AXScrollArea",
    "AXSplitGroup",
    "AXTable",
    "AXRow",
    "AXCell",
    "AXTextArea",
)
# They run on in the line in a web page, and stand alone in a window.
_TEXT_ROLES = ("AXStaticText", "AXLink")
_UNREAD_SUBROLES = (
    "AXSecureTextField",
    "AXLandmarkBanner",
    "AXLandmarkComplementary",
    "AXLandmarkContentInfo",
    "AXLandmarkNavigation",
    "AXLandmarkSearch",
    "AXApplicationStatus",
    "AXTimeGroup",
)
# The subroles of WebKit's groups for bold, italic and other formatting end with this.
_INLINE_SUBROLE_ENDING = "StyleGroup"


@dataclass(frozen=True)
class ElementNode:
    """The `Node` of an element."""

    element: Any
    is_in_page: bool

    def describe(self) -> Description:
        role = ax.get(self.element, "AXRole", strictly=True)
        if role == "AXApplication":
            return Description(Role.ROOT)
        # Only the subrole shows that a text field is a password's.
        subrole = ax.get(self.element, "AXSubrole", strictly=role == "AXTextField") or ""
        if role in _BOUNDARY_ROLES or subrole in _BOUNDARY_SUBROLES:
            return Description(Role.BOUNDARY)
        if subrole in _UNREAD_SUBROLES or reason_to_stay_off(Facts(attributes=attributes_of(self.element))):
            return Description(Role.UNREAD)
        if role == "AXTextField":
            return Description(Role.ONE_LINE_FIELD)
        if role not in (*_BLOCK_ROLES, *_TEXT_ROLES):
            return Description(Role.UNREAD)
        if self.is_in_page and (role in _TEXT_ROLES or subrole.endswith(_INLINE_SUBROLE_ENDING)):
            return Description(Role.INLINE)
        return Description(Role.QUOTATION if self._begins_quotation() else Role.BLOCK, is_editable(self.element))

    def label(self) -> str:
        return next(iter(labels_of(self.element)), "")

    def box(self) -> Rect:
        try:
            return ax.bounds(self.element)
        except NoAnswer:  # It is not laid out. If the application has stalled, the next call fails too.
            return NOWHERE

    def parent(self) -> "ElementNode | None":
        parent = ax.get(self.element, "AXParent")
        # The parent of a page that is itself the field, as in Mail, is in the window.
        is_in_page = self.is_in_page and ax.get(self.element, "AXRole") != WEB_AREA
        return None if parent is None else ElementNode(parent, is_in_page)

    def parts(self, direction: Direction, beyond: Node | None = None) -> Iterator[Node | str]:
        assert beyond is None or isinstance(beyond, ElementNode)
        role = ax.get(self.element, "AXRole")
        if role == "AXStaticText":
            yield as_typed(ax.get(self.element, "AXValue"))
        elif role in ("AXTextField", "AXTextArea") and not beyond:
            text = ElementText(self.element)
            length = text.length()
            yield text.between(max(0, length - MOST_MESSAGE_CHARACTERS), length)
        else:
            children = direction.ordered(list(ax.get(self.element, "AXChildren") or ()))
            if beyond:
                children = list(dropwhile(lambda child: child != beyond.element, children))[1:]
            yield from (replace(self, element=child) for child in children)

    def _begins_quotation(self) -> bool:
        level = _quotation_level(self.element) if self.is_in_page else 0
        return level > 0 and level > _quotation_level(ax.get(self.element, "AXParent"))


def _quotation_level(element: Any) -> int:
    return int(ax.get(element, "AXBlockQuoteLevel") or 0)


def is_editable(element: Any) -> bool:
    return ax.can_put(element, "AXValue")


def labels_of(element: Any) -> list[str]:
    title_element = ax.get(element, "AXTitleUIElement")
    labels = [ax.get(element, attribute) for attribute in _NAMING_ATTRIBUTES]
    if title_element is not None:
        labels.insert(0, ax.get(title_element, "AXValue"))
    return [str(label) for label in labels if label]


def attributes_of(element: Any) -> dict[str, str]:
    """Returns what it has of the HTML attributes by which applications.toml knows a field."""
    return {
        "class": " ".join(ax.get(element, "AXDOMClassList") or ()),
        "id": str(ax.get(element, "AXDOMIdentifier") or ax.get(element, "AXIdentifier") or ""),
        "autocomplete": str(ax.get(element, "AXAutocompleteValue") or ""),
    }
