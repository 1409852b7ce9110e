"""The children that a browser's text embeds, each as one EMBEDDED character, and what kind of element each is."""

from bisect import bisect_left
from typing import NamedTuple

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible

# What somebody else has written, as in a reply.
QUOTATION_TAG = "blockquote"
_FIRST_ANCHOR = 0
_INLINE_DISPLAYS = ("inline", "inline-block")
_CODE_TAGS = ("code", "pre", "kbd", "samp")
# Quill's class for a block of code, which it makes of div elements.
_CODE_CLASS = "code-block"
# These hold no text of the writer's, though a browser may call them editable. An input may hold a password.
_OBJECT_TAGS = ("img", "svg", "math", "input", "textarea", "select", "button", "iframe", "object", "embed", "video")
_OBJECT_ROLES = ("img", "image", "math", "textbox", "searchbox", "combobox")


class Element(NamedTuple):
    """What a browser says of an HTML element."""

    tag: str
    # The ARIA roles that it has.
    roles: frozenset[str]
    display: str
    classes: str

    @property
    def is_inline(self) -> bool:
        return self.display in _INLINE_DISPLAYS

    @property
    def is_code(self) -> bool:
        return self.tag in _CODE_TAGS or "code" in self.roles or _CODE_CLASS in self.classes

    @property
    def is_object(self) -> bool:
        return self.tag in _OBJECT_TAGS or not self.roles.isdisjoint(_OBJECT_ROLES)

    @property
    def is_link(self) -> bool:
        return self.tag == "a"


def element_of(bus: AccessibilityBus, target: Accessible) -> Element:
    return element_with(bus.call(target, "Accessible.GetAttributes"))


def element_with(attributes: dict[str, str]) -> Element:
    return Element(
        tag=attributes.get("tag", ""),
        roles=frozenset(attributes.get("xml-roles", "").split()),
        display=attributes.get("display", ""),
        classes=attributes.get("class", ""),
    )


class Hypertext:
    """One look at the embedded children of an object, which AT-SPI calls its links. They are in the text's order."""

    def __init__(self, bus: AccessibilityBus, target: Accessible) -> None:
        self._bus = bus
        self._target = target
        self._links: dict[int, Accessible] = {}
        try:
            self.count = int(bus.call(target, "Hypertext.GetNLinks"))
        except NoAnswer:
            self.count = 0  # A plain field may lack the interface. One that has stalled fails the next call too.

    def child(self, index: int) -> Accessible:
        return Accessible(*self._bus.call(self._link(index), "Hyperlink.GetObject", "i", _FIRST_ANCHOR))

    def offset_of(self, index: int) -> int:
        """Returns where that child's EMBEDDED character is."""
        return int(self._bus.get(self._link(index), "Hyperlink.StartIndex"))

    def count_before(self, offset: int) -> int:
        """Returns how many children stand before the offset. After an emoji, Chromium's GetLinkIndex is wrong."""
        return bisect_left(range(self.count), offset, key=self.offset_of)

    def _link(self, index: int) -> Accessible:
        if index not in self._links:
            self._links[index] = Accessible(*self._bus.call(self._target, "Hypertext.GetLink", "i", index))
        return self._links[index]
